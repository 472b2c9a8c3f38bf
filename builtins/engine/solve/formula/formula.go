// Package formula answers from a theorem that the rules state in their formula
// hook. It tests the theorem on small positions, and beyond them takes it on trust.
package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package. It comes first, and applies wherever the others would be slow.
var Kind = method.Kind{
	Name:     "the rules' formula",
	Suits:    "any rules with a `formula`, beyond small positions",
	How:      "the formula, once it has agreed with the other methods on small positions",
	Reach:    "any size",
	Trusting: true,
	New: func(rules *game.Ruleset, rest method.List) method.Method {
		if rules.Formula == nil {
			return nil
		}
		return &solver{Ruleset: rules, rest: rest, checked: map[int]error{}}
	},
}

type solver struct {
	*game.Ruleset
	rest method.List
	// checked holds, by the number of heaps, nil or what is wrong with the formula.
	checked map[int]error
}

// Applies holds for small positions too, so that a wrong formula is found at its first use.
func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (*solver) Effort(*limits.Job, *game.Position) method.Effort { return method.Quick }

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	err := s.trustFormula(job, s.startingHeaps(p))
	if _, wrong := errors.AsType[*game.RulesError](err); wrong && !s.FormulaIsMeantFor(s.startingHeaps(p)) {
		err = method.ErrDeclined // its author made no claim about such games
	}
	if err != nil {
		return game.Lost, err
	}
	if s.rest.Effort(job, p) == method.Quick {
		return game.Lost, method.ErrDeclined
	}
	moves, err := s.byFormula(job, p)
	return game.WonIf(moves != nil), err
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

func (*solver) Explain(*limits.Job, *game.Position, game.Outcome) ([]string, error) {
	return []string{"This comes from the rules' formula, which agrees with search on small positions."}, nil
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

// trustFormula checks the formula against search, once for each number of heaps.
func (s *solver) trustFormula(job *limits.Job, heaps int) error {
	if err, checked := s.checked[heaps]; checked {
		return err
	}
	err := s.checkFormula(job, heaps)
	if _, wrong := errors.AsType[*game.RulesError](err); wrong || err == nil {
		s.checked[heaps] = err
	}
	return err
}

// checkFormula tries the small starts and, where hooks may read how a position
// was reached, the positions that follow from them.
func (s *solver) checkFormula(job *limits.Job, heaps int) error {
	const starts, mostVaried, most = 700, 6, 4000
	varied := min(heaps, mostVaried)
	bound := max(2, min(64, int(math.Pow(starts, 1/float64(varied)))-1))
	if !s.UsesOnly(game.Keys{"moves", "octal", "unequal"}) && (s.Octal.Splits() || s.Moves != nil) {
		bound = min(bound, 24/varied) // splits make a search grow like the partitions of its tokens
	}
	bounds := append(make(game.Heaps, heaps-varied), slices.Repeat(game.Heaps{bound}, varied)...)
	if _, err := s.rest.Prepare(job, new(s.At(bounds)), method.Outcomes); err != nil {
		return err
	}
	var queue []game.Position
	for v, more := make(game.Heaps, heaps), true; more; more = game.Next(v, bounds) {
		queue = append(queue, s.At(slices.Clone(v)))
	}
	var read game.Fields
	noting, seen := s.Noting(&read), map[string]bool{}
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		over, err := s.checkFormulaAt(job, &p)
		if err == nil && !over && s.HasHooks() && len(queue) < most {
			err = noting.EachMove(job, &p, func(m game.Move) bool {
				next := p.After(m.Clone())
				if key := string(next.AppendKey(nil, read)); !seen[key] {
					seen[key], queue = true, append(queue, next)
				}
				return true
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) checkFormulaAt(job *limits.Job, p *game.Position) (over bool, err error) {
	if valid, err := s.IsValid(job, p); err != nil || !valid {
		return true, err
	}
	if verdict, err := s.Verdict(job, p); err != nil || verdict.Winner != game.Nobody {
		return true, err
	}
	moves, err := s.askFormula(job, p)
	if err != nil {
		return false, err
	}
	if moves == nil {
		outcome, err := s.rest.Outcome(job, p)
		if err == nil && outcome != game.Lost {
			err = wrongFormula(p, "it calls the position lost, but search finds a %v", outcome)
		}
		return false, err
	}
	next := p.After(moves[0])
	outcome, err := s.rest.Outcome(job, &next)
	if err == nil && outcome != game.Lost {
		err = wrongFormula(p, "it moves to %s, but search finds a %v there for the other player", next.Phrase(), outcome)
	}
	return false, err
}
