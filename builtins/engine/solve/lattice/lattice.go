// Package lattice solves games whose moves subtract vectors from a fixed number
// of heaps, such as Wythoff's game. Every move leads to a position that comes
// earlier in lexicographic order, so one sweep through a box of positions decides them all.
package lattice

import (
	"fmt"
	"iter"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package.
var Kind = method.Kind{
	Name:  "a sweep of all smaller positions",
	Suits: "`vectors` or `rays`",
	How:   "P-positions by a sieve at one bit a position, or for two heaps of rays by a mark for each line. Values by a bitset for each line",
	Reach: "heaps of 10^7 for two heaps of rays; else 10^9 positions, or 10^8 values",
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !rules.IsPlain() || !rules.HasVectors() {
			return nil
		}
		return &solver{Ruleset: rules}
	},
}

// A solver keeps the latest table of P-positions and the latest of values.
type solver struct {
	*game.Ruleset
	lost   boxed[lostSet]
	values boxed[valueGrid]
}

func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (s *solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	positions := p.Heaps.Positions()
	switch {
	case s.onlyRays(p.Heaps):
		return method.EffortOf(job, float64(slices.Max(p.Heaps)), 100_000, limits.Bytes(8*totalLines(s.raysWithin(p.Heaps), p.Heaps)))
	case s.Moves != nil:
		return method.EffortOf(job, float64(slices.Max(p.Heaps)), 1000, limits.Bytes(positions/8))
	case s.Test != nil:
		return method.EffortOf(job, positions, 20_000, limits.Bytes(positions/2))
	}
	return method.EffortOf(job, positions, 1_000_000, limits.Bytes(positions/8))
}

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
