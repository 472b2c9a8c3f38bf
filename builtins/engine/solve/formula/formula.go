// Package formula answers from a theorem that the rules state in their formula hook. Nothing
// proves that theorem, so it is a last resort, and is first compared with the exact methods.
package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package. It comes first, so that it can bound the time of the others.
var Kind = method.Kind{
	Name:     "the rules' formula",
	Suits:    "any rules with a `formula`, where no other method answers in about a second",
	How:      "the formula, once it has agreed with the other methods as far as a second's work reaches",
	Reach:    "any size, but unproved",
	Trusting: true,
	New: func(rules *game.Ruleset, rest method.List) method.Method {
		if rules.Formula == nil {
			return nil
		}
		return &solver{Ruleset: rules, rest: rest, records: map[int]*record{}}
	},
}

// patience is the processor time that the exact methods get for a position, and for the
// comparison. It is a variable so that tests need not wait.
var patience = time.Second

type solver struct {
	*game.Ruleset
	rest    method.List
	records map[int]*record // by the number of heaps
}

// A record is what is known of the formula, and of the exact methods, on one number of heaps.
type record struct {
	// wrong, if not nil, is the formula's counter-example.
	wrong error
	// agreed is the bound on the heaps of the last comparison that was finished, or 0.
	// thorough says that the comparisons have had all their time.
	agreed   int
	thorough bool
	// tooSlow is the fewest tokens for which the exact methods ran out of time, or 0.
	tooSlow int
}

// Applies holds for small positions too, so that a plainly wrong formula is found at its first use.
func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (*solver) Effort(*limits.Job, *game.Position) method.Effort { return method.Quick }

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	heaps := s.startingHeaps(p)
	if s.records[heaps] == nil {
		s.records[heaps] = new(record)
	}
	r := s.records[heaps]
	err := s.compare(job, r, heaps, false)
	if err == nil {
		err = s.preferExact(job, r, p)
	}
	if err == nil {
		err = s.compare(job, r, heaps, true)
	}
	if r.wrong != nil && !s.FormulaIsMeantFor(heaps) {
		err = method.ErrDeclined // its author made no claim about such games
	}
	if err != nil {
		return game.Lost, err
	}
	moves, err := s.byFormula(job, p)
	return game.WonIf(moves != nil), err
}

// preferExact returns ErrDeclined if the exact methods can solve p in time. They keep their result.
//
// Once they have failed, they get another try only where they have a chance: else every move
// of a game from a huge start would cost a second.
func (s *solver) preferExact(job *limits.Job, r *record, p *game.Position) error {
	const muchSmaller = 8
	tokens := p.Heaps.Tokens()
	switch effort := s.rest.Effort(job, p); {
	case effort == method.Quick || slices.Max(p.Heaps) <= r.agreed && len(p.Heaps) <= mostExhaustive:
		return method.ErrDeclined
	case r.tooSlow > 0 && (effort == method.Hopeless || tokens > r.tooSlow/muchSmaller):
		return nil
	}
	err := job.Timed(patience, func(job *limits.Job) error {
		_, err := s.rest.Outcome(job, p)
		return err
	})
	if job.Refused(err) {
		r.tooSlow = tokens
		return nil
	}
	return cmp.Or(err, method.ErrDeclined)
}

// startingHeaps is the number of heaps of the starts on which the formula is tested for p.
func (s *solver) startingHeaps(p *game.Position) int {
	if s.Sum != nil { // whose parts may have split theirs since
		return len(s.Start)
	}
	return len(p.Heaps)
}

// OneWin returns the formula's move from a position that it has just called won.
func (s *solver) OneWin(job *limits.Job, p *game.Position) ([]game.Move, error) {
	return s.askFormula(job, p)
}

func (s *solver) Explain(_ *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	return []string{fmt.Sprintf("This is not proved: it comes from the rules' formula, which was compared with search on heaps up to %d.",
		s.records[s.startingHeaps(p)].agreed)}, nil
}

func (*solver) WhyLost(*game.Position) string { return "the rules' formula calls it lost" }

// askFormula returns the move that the formula gives at p, if any.
func (s *solver) askFormula(job *limits.Job, p *game.Position) ([]game.Move, error) {
	wanted, err := s.Formula.Run(&game.View{Job: job, Position: p, Rules: s.Ruleset, Aside: true})
	if err != nil || wanted == nil {
		return nil, game.Blame(job, "formula", err)
	}
	m, err := s.Resolve(job, p, *wanted)
	if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
		return nil, wrongFormula(p, "its move is illegal: %v", illegal.Why)
	}
	return []game.Move{m}, err
}

func wrongFormula(p *game.Position, format string, values ...any) error {
	where := p.Phrase()
	if p.Moved {
		where += fmt.Sprintf(", after a move that took %d", p.LastCount)
	}
	return &game.RulesError{Err: fmt.Errorf("the rules' formula is wrong at %s: %s", where, fmt.Sprintf(format, values...))}
}

// byFormula answers from the formula, which must at least agree with itself one move later.
func (s *solver) byFormula(job *limits.Job, p *game.Position) ([]game.Move, error) {
	moves, err := s.askFormula(job, p)
	if err != nil || moves == nil {
		return nil, err
	}
	next := p.After(moves[0])
	verdict, err := s.Verdict(job, &next)
	lost := verdict.Winner.OutcomeFor(next.Turn) == game.Lost
	if err == nil && verdict.Winner == game.Nobody {
		var reply []game.Move
		reply, err = s.askFormula(job, &next)
		lost = reply == nil
	}
	if err == nil && !lost {
		err = wrongFormula(p, "it moves to %s, which it does not call lost", next.Phrase())
	}
	return moves, err
}
