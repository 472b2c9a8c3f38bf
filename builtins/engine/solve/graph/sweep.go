package graph

import (
	"nimlab/builtins/base/limits"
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
