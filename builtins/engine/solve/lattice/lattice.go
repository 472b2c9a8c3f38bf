// Package lattice solves games whose moves subtract vectors from a fixed number
// of heaps, such as Wythoff's game. Every move leads to a position that comes
// earlier in lexicographic order, so one pass through a box of positions decides them all.
//
// A row is the positions that differ in their last heap only, and its prefix is the
// other heaps. A line is the positions that differ by multiples of one ray.
//
// A sieve finds the P-positions of any such rules, and a grid their Grundy values. Where they apply, a
// rowSweep is much faster than the one, and a stripTable or a planeTable than the other. choice.go picks among them.
package lattice

import (
	"fmt"
	"iter"
	"math"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package.
var Kind = method.Kind{
	Name:  "a sweep of all smaller positions",
	Suits: "`vectors` or `rays`; `valid` with rays or with any amount from a heap",
	How: "P-positions row by row, leaping over the lines and cones that earlier P-positions have made winning. " +
		"That needs a ray, or two heaps and a test of linear conditions; other rules get a sieve of one bit a position. " +
		"Values keep a bitset of those seen on each line",
	Reach: "P-positions: two heaps of 10^7, or three of 10^4; by the sieve 10^9 positions, or 10^7 with a test. " +
		"Values: 10^8 positions, or 10^5 with a test that allows much",
	Accepts: game.PlainKeys.With("valid"),
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		hasLines := rules.Any || len(rules.Rays) > 0
		if rules.Valid == nil && !rules.HasVectors() || rules.Valid != nil && !hasLines {
			return nil
		}
		return newSolver(rules)
	},
}

// A solver keeps the latest table of P-positions and the latest of values.
type solver struct {
	*game.Ruleset
	lost   latest[lostTable]
	values latest[valueTable]
	// tests has, by number of heaps, what is known of the vectors test without calling it.
	tests map[int]*linear.Condition
	// amounts has what a moves function lists for each heap from 0 up, in so many bytes.
	amounts     [][]int32
	amountBytes limits.Bytes
	// validFailed says that the valid hook has failed somewhere in a box.
	validFailed bool
}

func newSolver(rules *game.Ruleset) *solver {
	return &solver{Ruleset: rules, tests: map[int]*linear.Condition{}}
}

// Applies leaves to a search the many heaps that it would sort, and so meet in one order of very many.
func (s *solver) Applies(_ *limits.Job, p *game.Position) bool {
	const searchCost = 4 // of one move, in positions of a box
	if s.Valid == nil {
		return true
	}
	orders := math.Gamma(float64(len(p.Heaps) + 1))
	return !s.validFailed && (!s.Symmetric || orders <= searchCost*float64(p.Heaps.Tokens()+1))
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	set, err := s.lostWithin(job, p.Heaps)
	if err != nil {
		return game.Lost, err
	}
	return game.WonIf(!set.has(p.Heaps)), nil
}

func (s *solver) Grundy(job *limits.Job, p *game.Position) (int, error) {
	values, err := s.valuesWithin(job, p.Heaps)
	if err != nil {
		return 0, err
	}
	return values.at(p.Heaps), nil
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

func (s *solver) ValuesWithin(job *limits.Job, bounds game.Heaps) (func(game.Heaps) (int, bool), error) {
	values, err := s.valuesWithin(job, bounds)
	return func(heaps game.Heaps) (int, bool) {
		value := values.at(heaps)
		return value, value != noValue
	}, err
}

// Visited counts the positions that were looked at one by one. Those that a sweep leaps over are not among them.
func (s *solver) Visited() int { return s.lost.visited() + s.values.visited() }
