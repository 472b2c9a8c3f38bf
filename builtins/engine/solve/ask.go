package solve

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Question is something to ask about a position.
type Question int

// The questions, and the part of an Answer that each fills.
const (
	AskOutcome Question = iota // Outcome
	AskBest                    // Outcome, and in Moves one that keeps it
	AskWinning                 // Moves: all that keep a win
	AskGrundy                  // Value
)

// Answer answers a Question.
type Answer struct {
	Outcome Outcome
	Value   int
	Moves   []game.Move
}

// Ask answers a question about a game. A finished game has no moves, and its
// outcome follows its winner.
func Ask(job *limits.Job, g *game.Game, q Question) (Answer, error) {
	if g.Over() && q != AskGrundy {
		return Answer{Outcome: outcomeOf(g.Winner, g.Turn)}, nil
	}
	return with(g.Rules, g.Heaps, func(s *solver) (a Answer, err error) {
		p := &g.Position
		if q == AskGrundy {
			a.Value, err = s.grundy(job, p)
			return a, err
		}
		a, err = s.decide(job, p)
		if err != nil || q == AskOutcome {
			return Answer{Outcome: a.Outcome}, err
		}
		switch {
		case q == AskBest && a.Moves == nil:
			a.Moves, err = s.keeping(job, p, a.Outcome, 1)
		case q == AskWinning && a.Outcome == Win:
			a.Moves, err = game.Collect(job, func(visit func(game.Move) bool) error { return s.eachWin(job, p, visit) })
		}
		return a, err
	})
}

// Decide returns the outcome of a game for the player to move.
func Decide(job *limits.Job, g *game.Game) (Outcome, error) {
	a, err := Ask(job, g, AskOutcome)
	return a.Outcome, err
}

// Best returns the outcome of a game that is not over, and a move that keeps it.
func Best(job *limits.Job, g *game.Game) (game.Move, Outcome, error) {
	a, err := Ask(job, g, AskBest)
	if err == nil && len(a.Moves) == 0 {
		err = errors.New("the game is over")
	}
	if err != nil {
		return game.Move{}, Loss, err
	}
	return a.Moves[0], a.Outcome, nil
}

// Keeping returns up to most moves that keep a win or a draw in a game that is
// not over. The formula knows only one.
func Keeping(job *limits.Job, g *game.Game, most int) ([]game.Move, error) {
	return with(g.Rules, g.Heaps, func(s *solver) ([]game.Move, error) {
		a, err := s.decide(job, &g.Position)
		if err != nil || a.Outcome == Loss || a.Moves != nil {
			return a.Moves, err
		}
		return s.keeping(job, &g.Position, a.Outcome, most)
	})
}

// decide finds the outcome of p. If the formula found it, a winning move comes too.
func (s *solver) decide(job *limits.Job, p *game.Position) (a Answer, err error) {
	if s.Formula != nil {
		if err := s.trustFormula(job, len(p.Heaps)); err != nil {
			return a, err
		}
		if s.needsFormula(p.Heaps) {
			return s.byFormula(job, p)
		}
	}
	a.Outcome, err = s.outcome(job, p)
	return a, err
}

// eachWin visits all winning moves, after making sure that a list could hold them.
func (s *solver) eachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	if _, err := s.outcome(job, p); err != nil { // which sizes the tables once, and not move by move
		return err
	}
	if err := s.reserveSplitWins(job, p); err != nil {
		return err
	}
	return s.eachLeaving(job, p, Loss, visit)
}

// keeping returns the first few moves that keep an outcome. Any move keeps a loss.
func (s *solver) keeping(job *limits.Job, p *game.Position, outcome Outcome, most int) (moves []game.Move, err error) {
	keep := func(m game.Move) bool {
		moves = append(moves, m.Clone())
		return len(moves) < most
	}
	if outcome == Loss {
		err = s.EachMove(job, p, keep)
	} else {
		err = s.eachLeaving(job, p, outcome.Opposite(), keep)
	}
	if err == nil && moves == nil {
		err = &game.RulesError{Err: errors.New("the rules gave two answers for " + p.Phrase() +
			": hooks must depend on their arguments alone")}
	}
	return moves, err
}
