// Package graph solves any rules, by searching the positions that can follow.
package graph

import (
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package. It applies to every position, so it comes last.
var Kind = method.Kind{
	Name:  "search",
	Suits: "all else",
	How:   "a search with a memo, keyed on the heaps and on the fields that the hooks read",
	Reach: "10^7 positions; 10^6 calls of a hook",
	New:   func(rules *game.Ruleset, _ method.List) method.Method { return newSolver(rules) },
}

type solver struct {
	*game.Ruleset
	Read     game.Fields
	searches [2]*search // for outcomes and for values
	packed   *packedSearch
}

func newSolver(rules *game.Ruleset) *solver {
	s := new(solver)
	s.Ruleset = rules.Noting(&s.Read)
	return s
}

func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (s *solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	if s.Octal.Splits() && p.Heaps.Tokens() > 30 {
		return method.Slow
	}
	return method.EffortOf(job, p.Heaps.Positions(), 200, limits.Bytes(24*p.Heaps.Positions()))
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	if s.packs(p.Heaps) {
		return s.packedOutcome(job, p.Heaps)
	}
	value, err := s.search(false).solve(job, p)
	return game.Outcome(value), err
}

func (s *solver) Grundy(job *limits.Job, p *game.Position) (int, error) {
	return s.search(true).solve(job, p)
}

func (s *solver) hasValues() error {
	if s.Read&game.Turn != 0 {
		return fmt.Errorf("%w where hooks read turn or taken; ask for outcomes", method.ErrNoValues)
	}
	return nil
}

func (s *solver) Prepare(job *limits.Job, bounds game.Heaps, _ method.Quantity) error {
	return job.Reserve("this table", limits.Bytes(24*bounds.Positions()))
}

func (s *solver) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	var searched int
	if s.packs(p.Heaps) {
		searched = s.packed.count
	} else {
		searched = s.search(false).memo.count
	}
	return []string{fmt.Sprintf("A search went through %s.", text.Count(searched, "position")), method.OneMoveOn(outcome)}, nil
}
