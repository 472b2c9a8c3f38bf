package graph

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
)

// This file solves many small starts ahead of a question, where that is cheaper than to come on them one by one.

// answer is solve, after any sweep that will help.
func (s *search[V, E]) answer(job *limits.Job, p *game.Position) (V, error) {
	if !s.memo.outgrown(s.read) {
		if stored := *s.memo.cell(s.memo.locate(p)); stored&1 == 1 {
			return stored >> 1, nil
		}
	}
	const long = 4096 // moves
	var err error
	switch {
	case len(s.table) > 1 && len(p.Heaps) == len(s.table) && p.Heaps[0] >= s.swept && p.Heaps[0] <= s.table[0]:
		err = s.sweepTable(job, p)
	case s.stride == 0 || p.Heaps.Tokens()/s.stride < long:
	case len(p.Heaps) == 1 && s.stride <= long:
		err = s.sweepHeap(job, p)
	default: // every game lasts at least this many moves, and the search must see one to its end
		err = job.Reserve("this search", frameBytes*limits.Bytes(p.Heaps.Tokens()/s.stride))
	}
	if err != nil {
		return 0, err
	}
	return s.solve(job, p)
}

// planSweep decides when a search with a new memo is to give way to a sweep of its whole box.
//
// A sweep takes far less time for each position, but also solves those that the question does not
// need. So it waits until the search has met a fair share of them. That share is smaller for
// rules that take batches, unless the search is for outcomes, which often need very few.
func (s *search[V, E]) planSweep() {
	const share, shareWithBatches = 8, 256
	s.sweepAt = math.MaxInt
	m, bounds := s.memo, s.memo.bounds
	if m.awaited != nil {
		bounds = m.awaited
	}
	if s.table != nil || !s.canSweep(bounds) {
		return
	}
	_, prunes := any(s.eval).(byOutcome)
	switch soon := !prunes && s.rules.Reads() == 0 && batch.For(s.rules, len(bounds)) != nil; {
	case m.awaited == nil && soon:
		s.sweepAt = 0
	case m.awaited == nil:
		s.sweepAt = m.planeSize / share
	case soon:
		m.crowd = int(bounds.Positions()) / shareWithBatches
	}
}

// deepStack is the number of frames from which a search turns to a midpoint.
const deepStack = 1 << 13

// reconsider ends a run if it is time for a sweep, or if its stack is deep. A frame takes
// hundreds of times the memory of a cell in the box, so of a deep stack only the middle
// is kept. That is solved first, and the way there is then gone again.
func (s *search[V, E]) reconsider() {
	if s.solved >= s.sweepAt {
		s.fail(errRestart)
	}
	if len(s.frames) < deepStack || s.memo.mostPlanes == 0 && s.memo.awaited == nil {
		return
	}
	middle := s.frames[len(s.frames)/2].Position
	if middle.Heaps.Tokens() < s.frames[0].Heaps.Tokens() { // so midpoints cannot go round a cycle
		middle.Heaps = slices.Clone(middle.Heaps)
		s.midpoints = append(s.midpoints, middle)
		s.fail(errRestart)
	}
}

// longestStride returns the most tokens that a move takes, if the rules have only
// lists of amounts and no hooks. Else it returns 0.
func longestStride(rules *game.Ruleset) (stride int) {
	keys := game.Keys{"moves", "from", "misere", "loopy", "points", "left", "right"}
	for seat := 1; seat <= 2; seat++ {
		side := rules.Side(seat)
		if len(side.Amounts) == 0 || !side.UsesOnly(keys) || !rules.UsesOnly(keys) || rules.Points != nil {
			return 0
		}
		stride = max(stride, side.Amounts[len(side.Amounts)-1])
	}
	return stride
}

// sweepHeap solves the heaps below p's one heap in ascending order. Each then finds
// all its moves in the memo, so it takes one cell for a heap and no stack.
func (s *search[V, E]) sweepHeap(job *limits.Job, p *game.Position) error {
	last := p.Heaps[0]
	if s.memo == nil || !s.memo.covers(p) {
		// Room to spare keeps a run of ever larger questions from starting again for each.
		roomy := game.Position{Heaps: game.Heaps{last + last/4}}
		if s.memo == nil || s.prepare(job, &roomy) != nil {
			if err := s.prepare(job, p); err != nil {
				return err
			}
		}
		s.renew(job, p)
	}
	task := job.Begin("heaps searched", last)
	defer task.End()
	smaller := *p
	smaller.Heaps = game.Heaps{0}
	for ; s.swept < last; s.swept++ {
		smaller.Heaps[0] = s.swept
		for smaller.Turn = 1; smaller.Turn <= 2; smaller.Turn++ {
			if _, err := s.solve(job, &smaller); err != nil {
				return err
			}
		}
		if s.swept%4096 == 0 {
			if err := task.Step(s.swept); err != nil {
				return err
			}
		}
	}
	return nil
}
