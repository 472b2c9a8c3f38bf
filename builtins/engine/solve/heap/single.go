package heap

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/mex"
	"nimlab/builtins/engine/solve/octal"
	"nimlab/builtins/engine/solve/period"
)

const (
	// unaskedEffort and unaskedHeaps bound a search for a period that has no limit of its own: a few seconds' work.
	unaskedEffort = 4e9
	unaskedHeaps  = 1 << 26
	// mostHexadecimal is the largest heap worked out under a hexadecimal code, whose time
	// grows at least as the square of the heap. With unequal it grows as the cube.
	mostHexadecimal, mostUnequalHexadecimal = 100_000, 10_000
)

// singleHeaps works out one entry for each size of heap, and keeps them. All methods
// of this package but Nim are built on it.
type singleHeaps struct {
	*game.Ruleset
	table
	theorem period.Theorem
	// fill appends the entries up to heap last, for which the table has room.
	fill func(job *limits.Job, task *limits.Task, last int) error
	// placed is nil unless, as for AllBut, the table is not filled but made anew from ever longer placements.
	placed *placement

	sparse  map[int]int // the entries of heaps too large for the table
	spoiled bool        // the moves function has been seen to split a heap, where that spoils the table
}

// newSingleHeaps is for impartial rules. In misère play an entry is 0 for a loss and 1 for a win.
func newSingleHeaps(rules *game.Ruleset) *singleHeaps {
	s := &singleHeaps{Ruleset: rules, theorem: period.TheoremFor(rules)}
	s.isWide = s.Moves != nil || len(s.Amounts) >= math.MaxUint16 || s.Octal.IsHexadecimal()
	switch {
	case s.Octal.IsHexadecimal() && !s.Unequal:
		engine := octal.NewHexEngine(&s.Shape)
		s.fill = func(job *limits.Job, task *limits.Task, last int) (err error) {
			s.wide, err = engine.Extend(job, task, s.wide, last)
			s.effort = engine.Effort
			return err
		}
	case s.Octal.Splits() && !s.Octal.IsHexadecimal():
		engine := octal.NewEngine(&s.Shape)
		s.fill = func(_ *limits.Job, task *limits.Task, last int) (err error) {
			s.narrow, err = engine.Extend(task, s.narrow, last)
			s.effort = engine.Effort
			return err
		}
	case s.Octal != nil:
		s.fill = s.fillFromMoves
	case s.isWide:
		s.fill = amountsFiller(s, &s.wide)
	default:
		s.fill = amountsFiller(s, &s.narrow)
	}
	return s
}

// hasFunction reports whether a script lists the moves, of both players or of one.
func (s *singleHeaps) hasFunction() bool { return s.Side(1).Moves != nil || s.Side(2).Moves != nil }

// Applies holds for a position of one heap. The methods that can add heaps have their own.
func (s *singleHeaps) Applies(_ *limits.Job, p *game.Position) bool {
	_, lone := p.Heaps.Lone()
	return lone && !s.spoiled
}

func (s *singleHeaps) Effort(job *limits.Job, p *game.Position) method.Effort {
	largest, quick := slices.Max(p.Heaps), 100_000.0
	if s.hasFunction() || s.Octal.Splits() {
		quick = 1000
	}
	if s.pastItsLimit(largest) != nil {
		return method.Hopeless
	}
	return method.EffortOf(job, float64(largest), quick, s.bytes(largest))
}

func (s *singleHeaps) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if err := method.ReserveTable(job, bounds, what); err != nil {
		return err
	}
	return s.cover(job, slices.Max(bounds))
}

func (s *singleHeaps) ValuesWithin(job *limits.Job, bounds game.Heaps) (func(game.Heaps) (int, bool), error) {
	err := s.cover(job, slices.Max(bounds))
	known := s.table // a copy, whose entries stay as they are while the table grows
	return func(heaps game.Heaps) (int, bool) { return known.xorOf(heaps), true }, err
}

func (s *singleHeaps) Visited() int { return s.length() + len(s.sparse) }

// heapValue returns the entry for a heap under impartial rules.
func (s *singleHeaps) heapValue(job *limits.Job, heap int) (int, error) {
	if s.covers(heap) {
		return s.at(heap), nil
	}
	const denseHeaps = 1 << 16 // how far the table is extended without first trying sparseValue
	mayBeSparse := s.Moves != nil && heap > denseHeaps
	if mayBeSparse && heap > s.length()+denseHeaps {
		if value, err := s.sparseValue(job, heap); !errors.Is(err, errDense) {
			return value, err
		}
	}
	err := s.cover(job, heap)
	if err == nil {
		return s.at(heap), nil
	}
	// The function may have failed at a heap that this one never comes to. The answer
	// must be the same as if no earlier question had brought the table this near.
	if mayBeSparse && job.Stopped() == nil {
		if value, sparseErr := s.sparseValue(job, heap); sparseErr == nil {
			return value, nil
		}
	}
	return 0, err
}

// pastItsLimit refuses a heap that would take too long to reach under a hexadecimal code.
func (s *singleHeaps) pastItsLimit(heap int) error {
	most := mostHexadecimal
	if s.Unequal {
		most = mostUnequalHexadecimal
	}
	if !s.Octal.IsHexadecimal() || heap <= most {
		return nil
	}
	return &limits.LimitError{Message: fmt.Sprintf("heap %d is past the limit of %d for this hexadecimal code", heap, most)}
}

// cover makes the table answer for a heap, by reaching it or by proving a period.
func (s *singleHeaps) cover(job *limits.Job, heap int) error {
	if s.covers(heap) {
		return nil
	}
	need := s.bytes(heap + 1)
	if s.placed != nil {
		need = 2 * placementBytes(heap) // the last two placements
	} else if s.theorem.Applies() { // the table then grows by steps, in the hope of an early period
		need += need / growth
	}
	tooLarge := cmp.Or(s.pastItsLimit(heap), job.Reserve("this table", need))
	if tooLarge == nil {
		return s.extend(job, heap, math.Inf(1))
	}
	if !s.theorem.Applies() {
		return tooLarge
	}
	if s.theorem.Reach > unaskedHeaps {
		return fmt.Errorf("an amount of %d is above the limit of %d for finding a period unasked, and %w", s.theorem.Reach, unaskedHeaps, tooLarge)
	}
	err := s.extend(job, min(heap, unaskedHeaps), unaskedEffort)
	if s.covers(heap) {
		return err
	}
	if err = cmp.Or(err, job.Stopped()); err != nil && !job.Refused(err) {
		return err
	}
	return fmt.Errorf("no period is proved by heap %d (r:period can look further), and %w", s.length()-1, tooLarge)
}

// extend computes up to heap last, but stops once it has proved a period or spent some effort.
func (s *singleHeaps) extend(job *limits.Job, last int, effort float64) error {
	if s.placed != nil {
		return s.placeMore(job, last, effort)
	}
	task := job.Begin("heap values", last)
	defer task.End()
	for !s.covers(last) && s.effort < effort {
		next := last
		if s.theorem.Applies() || !math.IsInf(effort, 1) {
			next = min(last, s.length()+s.length()/8+32)
		}
		err := cmp.Or(s.pastItsLimit(next), s.reserve(job, next+1, last+1))
		if err == nil {
			err = s.fill(job, task, next)
		}
		if err != nil {
			return err
		}
		s.prove()
	}
	return nil
}

// moveEffort is the effort of looking at one move.
func (s *singleHeaps) moveEffort() float64 {
	if s.hasFunction() {
		return 1000
	}
	return 8
}

// fillFromMoves takes each heap's entry from the entries that its moves lead to.
func (s *singleHeaps) fillFromMoves(job *limits.Job, task *limits.Task, last int) error {
	var seen mex.Set
	var heap, moves int
	visit := func(m game.HeapMove) bool {
		moves++
		seen.Add(s.xorOf(m.Left(heap))) // each part is smaller than the heap, even where together they are not
		return !s.spoils(m)
	}
	for heap = s.length(); heap <= last; heap++ {
		if heap%256 == 0 || s.Moves != nil || moves > 1000 {
			if err := task.Step(heap); err != nil {
				return err
			}
		}
		moves = 0
		if err := s.EachHeapMove(job, heap, game.AnyCount, visit); err != nil {
			return err
		}
		if s.spoiled {
			return method.ErrDeclined
		}
		s.effort += s.moveEffort() * float64(moves+4)
		s.add(s.entry(seen.Take(), moves))
	}
	return nil
}

// spoils reports, and notes, that a move splits a heap where sums do not follow XOR.
func (s *singleHeaps) spoils(m game.HeapMove) bool {
	s.spoiled = s.spoiled || m.Parts != nil && (s.Misere || s.Largest || s.IsPartizan())
	return s.spoiled
}

// entry is what the table holds for a heap with so many moves, whose entries have some mex.
func (s *singleHeaps) entry(least, moves int) int {
	if s.Misere && (least > 0 || moves == 0) {
		return 1
	}
	return least
}
