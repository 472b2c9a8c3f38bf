// Package solve decides positions exactly, by a method chosen from the shape of the rules.
//
// It may not import Lua, print, recognise a game by name, or recurse once per move.
// When it cannot be sure it returns an error: a period merely observed is never used.
// What it computes stays with the rules, also when it is interrupted.
package solve

import (
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Outcome is the result for the player to move, under best play.
type Outcome int

// The outcomes, from worst to best.
const (
	Loss Outcome = iota
	Draw
	Win
)

// OutcomeNames has the name of each Outcome. Saved tournaments hold these.
var OutcomeNames = []string{Loss: "loss", Draw: "draw", Win: "win"}

func (o Outcome) String() string { return OutcomeNames[o] }

// Opposite is the same result as the other player sees it.
func (o Outcome) Opposite() Outcome { return Win - o }

func winIf(won bool) Outcome {
	if won {
		return Win
	}
	return Loss
}

// outcomeOf turns a verdict into the outcome for a seat.
func outcomeOf(winner game.Winner, seat int) Outcome {
	if winner == game.Draw {
		return Draw
	}
	return winIf(int(winner) == seat)
}

// ErrNoValues is wrapped by the errors that say why rules have no Grundy values.
var ErrNoValues = errors.New("there are no Grundy values")

// A solver holds what has been computed for some rules.
type solver struct {
	*game.Rules
	busy bool

	heaps    *heapTable
	sparse   map[int]int // the values of heaps too large for the table
	splits   bool        // the moves function has been seen to split a heap
	lost     boxed[lostSet]
	values   boxed[valueGrid]
	searches [2]*search // for outcomes and for values
	packed   *packedSearch
	formulas map[int]error
}

// A method is a way to solve rules of some shape.
type method int

const (
	bySearch    method = iota
	byNimSum           // any amount from one heap, and nothing else
	byHeapSum          // one-heap moves in normal play
	byHeapTable        // one heap that cannot split, where sums do not follow XOR
	byGrid             // vectors or rays
)

func (s *solver) method(heaps game.Heaps) method {
	switch {
	case s.HasHooks():
		return bySearch
	case s.HasVectors():
		return byGrid
	case s.Any && (!s.Largest || loneHeap(heaps) >= 0):
		return byNimSum
	case !s.Misere && !s.Largest:
		return byHeapSum
	case s.Octal.Splits() || s.splits || loneHeap(heaps) < 0:
		return bySearch
	}
	return byHeapTable
}

// loneHeap returns the size of the only heap that is not empty, or -1 if there are several.
func loneHeap(heaps game.Heaps) (size int) {
	for _, heap := range heaps {
		if heap > 0 && size > 0 {
			return -1
		}
		size += heap
	}
	return size
}

// with runs a job on the solver of some rules.
func with[T any](r *game.Rules, heaps game.Heaps, run func(*solver) (T, error)) (result T, err error) {
	if err := r.Fits(heaps); err != nil {
		return result, err
	}
	s, ok := r.Solver.(*solver)
	if !ok {
		s = &solver{Rules: r}
		r.Solver = s
	}
	if s.busy {
		return result, errors.New("a hook cannot ask the solver about its own rules")
	}
	s.Rules, s.busy = r, true
	defer func() { s.busy = false }()
	return run(s)
}

// outcome solves p without the formula.
func (s *solver) outcome(job *limits.Job, p *game.Position) (Outcome, error) {
	switch s.method(p.Heaps) {
	case byNimSum:
		return winIf(nimWins(p.Heaps, s.Misere)), nil
	case byHeapSum:
		value, err := s.heapSum(job, p.Heaps)
		return winIf(value != 0), err
	case byHeapTable:
		value, err := s.heapValue(job, loneHeap(p.Heaps))
		if errors.Is(err, errSplits) {
			return s.outcome(job, p)
		}
		return winIf(value != 0), err
	case byGrid:
		set, err := s.lostWithin(job, p.Heaps)
		if err != nil {
			return Loss, err
		}
		return winIf(!set.has(p.Heaps)), nil
	}
	if s.packs(p.Heaps) {
		return s.packedOutcome(job, p.Heaps)
	}
	value, err := s.search(false).solve(job, p)
	return Outcome(value), err
}

// hasValues reports why the rules have no Grundy values, so far as that is known yet.
func (s *solver) hasValues() error {
	switch {
	case s.Misere:
		return fmt.Errorf("%w in misère play; ask for outcomes", ErrNoValues)
	case s.Judge != nil:
		return fmt.Errorf("%w under a judge; ask for outcomes", ErrNoValues)
	case s.Read&game.Turn != 0:
		return fmt.Errorf("%w where hooks read turn or taken; ask for outcomes", ErrNoValues)
	}
	return nil
}

func (s *solver) grundy(job *limits.Job, p *game.Position) (int, error) {
	if err := s.hasValues(); err != nil {
		return 0, err
	}
	switch s.method(p.Heaps) {
	case byNimSum:
		return nimSum(p.Heaps), nil
	case byHeapSum:
		return s.heapSum(job, p.Heaps)
	case byHeapTable:
		value, err := s.heapValue(job, loneHeap(p.Heaps))
		if errors.Is(err, errSplits) {
			return s.grundy(job, p)
		}
		return value, err
	case byGrid:
		grid, err := s.valuesWithin(job, p.Heaps)
		if err != nil {
			return 0, err
		}
		return grid.at(p.Heaps), nil
	}
	return s.search(true).solve(job, p)
}

// eachLeaving visits, in order, the moves from p that leave the other player a given outcome.
func (s *solver) eachLeaving(job *limits.Job, p *game.Position, left Outcome, visit func(game.Move) bool) error {
	switch method := s.method(p.Heaps); {
	case method == byNimSum && left == Loss:
		eachNimWin(p, s.Misere, visit)
		return nil
	case method == byHeapSum && left == Loss:
		return s.eachHeapWin(job, p, visit)
	}
	var failure error
	err := s.EachMove(job, p, func(m game.Move) bool {
		next := p.After(m)
		var outcome Outcome
		outcome, failure = s.outcome(job, &next)
		return failure == nil && (outcome != left || visit(m))
	})
	if failure != nil {
		return failure
	}
	return err
}
