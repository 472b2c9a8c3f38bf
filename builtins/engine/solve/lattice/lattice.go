// Package lattice solves games whose moves subtract vectors from a fixed number
// of heaps, such as Wythoff's game. Every move leads to a position that comes
// earlier in lexicographic order, so one pass through a box of positions decides them all.
//
// A row is the positions that differ in their last heap only, and its prefix is the
// other heaps. A line is the positions that differ by multiples of one ray.
//
// There are two ways to find P-positions and two to find Grundy values. The first
// of each pair suits any rules, and the second is much faster where it applies:
// sieve and rowSweep, grid and stripTable. choice.go picks among them.
package lattice

import (
	"fmt"
	"iter"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package.
var Kind = method.Kind{
	Name:  "a sweep of all smaller positions",
	Suits: "`vectors` or `rays`",
	How: "P-positions row by row, leaping over the lines and cones that earlier P-positions have made winning. " +
		"That needs a ray, or two heaps and a test of linear conditions; other rules get a sieve of one bit a position. " +
		"Values keep a bitset of those seen on each line",
	Reach: "P-positions: two heaps of 10^7, or three of 10^4; by the sieve 10^9 positions, or 10^7 with a test. " +
		"Values: 10^8 positions, or 10^5 with a test that allows much",
	Accepts: game.PlainKeys,
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !rules.HasVectors() {
			return nil
		}
		return newSolver(rules)
	},
}

// A solver keeps the latest table of P-positions and the latest of values.
type solver struct {
	*game.Ruleset
	lost   latest[lostSet]
	values latest[valueGrid]
	// tests has, by number of heaps, what is known of the vectors test without calling it.
	tests map[int]*linear.Condition
}

func newSolver(rules *game.Ruleset) *solver {
	return &solver{Ruleset: rules, tests: map[int]*linear.Condition{}}
}

func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	set, err := s.lostWithin(job, p.Heaps)
	if err != nil {
		return game.Lost, err
	}
	return game.WonIf(!set.has(p.Heaps)), nil
}

func (s *solver) Grundy(job *limits.Job, p *game.Position) (int, error) {
	grid, err := s.valuesWithin(job, p.Heaps)
	if err != nil {
		return 0, err
	}
	return grid.at(p.Heaps), nil
}

func (*solver) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	return []string{
		fmt.Sprintf("Every position up to %s was decided, from the smallest up.", p.Heaps.Phrase()),
		method.OneMoveOn(outcome),
	}, nil
}

func (s *solver) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) (err error) {
	if what == method.Values {
		_, err = s.valuesWithin(job, bounds)
	} else {
		_, err = s.lostWithin(job, bounds)
	}
	return err
}

func (s *solver) LostWithin(job *limits.Job, bounds game.Heaps) (iter.Seq[game.Heaps], error) {
	set, err := s.lostWithin(job, bounds)
	return func(visit func(game.Heaps) bool) { set.each(bounds, visit) }, err
}

// Visited counts the positions that were looked at one by one. Those that a sweep leaps over are not among them.
func (s *solver) Visited() int { return s.lost.visited() + s.values.visited() }
