// Package graph solves any rules, by going through the positions that can follow.
//
// One search serves for outcomes, Grundy values, remoteness and margins: each is an
// evaluation, which says how a position's result follows from those one move on.
// Where play need not end, retrograde analysis finds outcomes and remoteness instead.
package graph

import (
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package. It applies to every position, so it comes last.
var Kind = method.Kind{
	Name:  "search",
	Suits: "all else: hooks, `points`, `loopy`, `left` and `right`, misère sums of different games",
	How: "depth first, with a memo that is keyed on the heaps and on the fields that the hooks read. " +
		"A dense game with native hooks is filled in order, on every core. " +
		"With cycles or growing heaps: breadth first, and backwards from the ends",
	Reach: "10^7 positions; 10^8 moves with native hooks, and 10^6 with others",
	New:   func(rules *game.Ruleset, _ method.List) method.Method { return newSolver(rules) },
}

// A solver has a search for each evaluation, and a graph for retrograde analysis.
type solver struct {
	rules      *game.Ruleset
	outcomes   *search[outcome, byOutcome]
	values     *search[grundy, byGrundy]
	remoteness *search[timedOutcome, byRemoteness]
	margins    *search[int32, byMargin[int32]]
	// wideMargins takes the place of margins once a lead has outgrown that.
	wideMargins *search[int64, byMargin[int64]]
	genera      *search[grundy, byGenus] // nil until it is needed
	graph       *gameGraph
	// usedGraph says that the latest outcome came from retrograde analysis.
	usedGraph bool
}

func newSolver(rules *game.Ruleset) *solver {
	s := &solver{
		rules: rules, graph: newGameGraph(rules),
		outcomes: newSearch[outcome, byOutcome](rules), values: newSearch[grundy, byGrundy](rules),
		remoteness: newSearch[timedOutcome, byRemoteness](rules), margins: newSearch[int32, byMargin[int32]](rules),
	}
	s.outcomes.mayGiveUp, s.remoteness.mayGiveUp = rules.CanRecur(), rules.CanRecur()
	// A value exists just if no hook reads the turn in any position that can follow.
	// Were some moves skipped, that would depend on what is in the memo.
	s.values.forbidden, s.values.eager = game.Turn|game.Taken, rules.Reads()&game.Turn != 0
	return s
}

// farAbove is a number of tokens that play from p passes only if heaps keep growing.
func farAbove(p *game.Position) int { return 4*p.Heaps.Tokens() + 64 }

func outOfMemory(err error) bool {
	limit, ok := errors.AsType[*limits.LimitError](err)
	return ok && !limit.Time
}

func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (s *solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	const quick = 200
	positions := p.Heaps.Positions()
	if s.rules.Octal.Splits() && p.Heaps.Tokens() > 30 {
		positions = max(positions, quick+1) // splits multiply the positions
	}
	return method.EffortOf(job, positions, quick, positionBytes*limits.Bytes(positions))
}

// positionBytes is about what a search takes for one position outside its box.
const positionBytes limits.Bytes = 24

func (s *solver) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if err := job.Reserve("this table", positionBytes*limits.Bytes(bounds.Positions())); err != nil {
		return err
	}
	switch corner := new(s.rules.At(bounds)); {
	case s.rules.Loopy:
		return nil
	case what == method.Values:
		return s.values.prepare(job, corner)
	case s.wideMargins != nil:
		return s.wideMargins.prepare(job, corner)
	case s.rules.HasPoints():
		return s.margins.prepare(job, corner)
	default:
		return s.outcomes.prepare(job, corner)
	}
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	if s.rules.HasPoints() {
		toCome, err := s.LeadToCome(job, p)
		return game.OutcomeOfLead(p.Lead() + toCome), err
	}
	s.usedGraph = s.rules.Loopy
	if !s.usedGraph {
		result, err := s.outcomes.answer(job, p)
		if err == nil || !errors.Is(err, errGrows) {
			return game.Outcome(result), err
		}
		s.usedGraph = true
	}
	root, err := s.graph.explore(job, p, nil)
	return game.Outcome(root.outcome), err
}

func (s *solver) Grundy(job *limits.Job, p *game.Position) (int, error) {
	value, err := s.values.answer(job, p)
	if errors.Is(err, errForbiddenField) {
		err = fmt.Errorf("%w where hooks read turn or taken; ask for outcomes", method.ErrNoValues)
	}
	return int(value), err
}

func (s *solver) LeadToCome(job *limits.Job, p *game.Position) (int, error) {
	if s.wideMargins == nil {
		toCome, err := s.margins.answer(job, p)
		if err != nil || int(max(toCome, -toCome)) < tooLarge[int32]() {
			return int(toCome), err
		}
		s.wideMargins, s.margins.memo = newSearch[int64, byMargin[int64]](s.rules), nil
	}
	toCome, err := s.wideMargins.answer(job, p)
	if err == nil && int(max(toCome, -toCome)) >= tooLarge[int64]() {
		err = game.ErrTooManyPoints
	}
	return int(toCome), err
}

func (s *solver) Remoteness(job *limits.Job, p *game.Position) (result game.Outcome, moves int, err error) {
	if !s.rules.Loopy {
		timed, err := s.remoteness.answer(job, p)
		if !errors.Is(err, errGrows) {
			result, moves = timed.split()
			return result, moves, err
		}
	}
	root, err := s.graph.explore(job, p, (*exploration).findRemoteness)
	if root.is(game.Drawn) {
		return game.Drawn, 0, err
	}
	return game.Outcome(root.outcome), int(root.moves), err
}

// Choose picks the move where the first that keeps the outcome would not do.
func (s *solver) Choose(job *limits.Job, p *game.Position, result game.Outcome) (best game.Move, err error) {
	switch {
	case s.rules.HasPoints():
		return method.KeepMargin(job, s.rules, s, p)
	case s.usedGraph:
		_, err = s.graph.explore(job, p, func(x *exploration, root int32) (err error) {
			best, err = x.choose(p, root)
			return err
		})
		return best, err
	case result == game.Won:
		return s.lastWin(job, p)
	}
	return best, method.ErrDeclined
}

func (s *solver) Visited() (positions int) {
	if s.genera != nil {
		positions = s.genera.solved
	}
	return positions + s.outcomes.solved + s.values.solved + s.remoteness.solved + s.margins.solved + max(0, len(s.graph.nodes)-1)
}

func (s *solver) Explain(job *limits.Job, p *game.Position, result game.Outcome) ([]string, error) {
	lines := []string{fmt.Sprintf("A search went through %s.", text.Count(s.Visited(), "position"))}
	switch {
	case s.rules.HasPoints():
		toCome, err := s.LeadToCome(job, p)
		return append(lines, method.ExplainMargin(p.Lead()+toCome)), err
	case s.rules.Loopy && result == game.Drawn:
		return append(lines, method.OneMoveOn(result), "Neither player can force a win, so best play may go on for ever."), nil
	case s.rules.Loopy && result == game.Won:
		return append(lines, method.OneMoveOn(result), "The first move listed makes progress. In a loopy game, other winning moves may go round in a circle."), nil
	}
	return append(lines, method.OneMoveOn(result)), nil
}
