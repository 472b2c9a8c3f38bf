package solve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// needsFormula reports whether a position is too large to solve at once without the formula.
func (s *solver) needsFormula(heaps game.Heaps) bool {
	switch method := s.method(heaps); {
	case s.Formula == nil || method == byNimSum:
		return false
	case method == bySearch:
		return cells(heaps) > 200 || s.Octal.Splits() && heaps.Tokens() > 30
	case s.Moves != nil || s.Octal.Splits():
		return slices.Max(heaps) > 1000
	case method != byGrid || s.onlyRays(heaps):
		return slices.Max(heaps) > 100_000
	case s.Test != nil:
		return cells(heaps) > 20_000
	}
	return cells(heaps) > 1_000_000
}

// askFormula returns the move that the formula gives at p, if any.
func (s *solver) askFormula(job *limits.Job, p *game.Position) ([]game.Move, error) {
	wanted, err := s.Formula.Run(&game.View{Job: job, Position: p, Rules: s.Rules, Aside: true})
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
func (s *solver) byFormula(job *limits.Job, p *game.Position) (Answer, error) {
	moves, err := s.askFormula(job, p)
	if err != nil || moves == nil {
		return Answer{Outcome: Loss}, err
	}
	next := p.After(moves[0])
	verdict, err := s.Verdict(job, &next)
	lost := outcomeOf(verdict.Winner, next.Turn) == Loss
	if err == nil && verdict.Winner == game.Nobody {
		var reply []game.Move
		reply, err = s.askFormula(job, &next)
		lost = reply == nil
	}
	if err == nil && !lost {
		err = wrongFormula(p, "it moves to %s, which it does not call lost", next.Phrase())
	}
	return Answer{Outcome: Win, Moves: moves}, err
}

// trustFormula checks the formula against search, once for each number of heaps.
func (s *solver) trustFormula(job *limits.Job, heaps int) error {
	if err, checked := s.formulas[heaps]; checked {
		return err
	}
	err := s.checkFormula(job, heaps)
	if _, wrong := errors.AsType[*game.RulesError](err); wrong || err == nil {
		if s.formulas == nil {
			s.formulas = map[int]error{}
		}
		s.formulas[heaps] = err
	}
	return err
}

// checkFormula tries the small starts and, where hooks may read how a position
// was reached, the positions that follow from them.
func (s *solver) checkFormula(job *limits.Job, heaps int) error {
	const starts, mostVaried, most = 700, 6, 4000
	varied := min(heaps, mostVaried)
	bound := max(2, min(64, int(math.Pow(starts, 1/float64(varied)))-1))
	if s.method(slices.Repeat(game.Heaps{bound}, heaps)) == bySearch && (s.Octal.Splits() || s.Moves != nil) {
		bound = min(bound, 24/varied) // splits make a search grow like the partitions of its tokens
	}
	bounds := append(make(game.Heaps, heaps-varied), slices.Repeat(game.Heaps{bound}, varied)...)
	if err := s.prepare(job, bounds, false); err != nil {
		return err
	}
	var queue []game.Position
	for v, more := make(game.Heaps, heaps), true; more; more = game.Next(v, bounds) {
		queue = append(queue, s.At(slices.Clone(v)))
	}
	seen := map[string]bool{}
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		over, err := s.checkFormulaAt(job, &p)
		if err == nil && !over && (s.Read != 0 || s.Options != nil) && len(queue) < most {
			err = s.EachMove(job, &p, func(m game.Move) bool {
				next := p.After(m.Clone())
				if key := string(next.AppendKey(nil, s.Read)); !seen[key] {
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
	if verdict, err := s.Verdict(job, p); err != nil || verdict.Winner != game.Nobody {
		return true, err
	}
	moves, err := s.askFormula(job, p)
	if err != nil {
		return false, err
	}
	if moves == nil {
		outcome, err := s.outcome(job, p)
		if err == nil && outcome != Loss {
			err = wrongFormula(p, "it calls the position lost, but search finds a %v", outcome)
		}
		return false, err
	}
	next := p.After(moves[0])
	outcome, err := s.outcome(job, &next)
	if err == nil && outcome != Loss {
		err = wrongFormula(p, "it moves to %s, but search finds a %v there for the other player", next.Phrase(), outcome)
	}
	return false, err
}
