package solve

import (
	"cmp"
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// keeping returns the first few moves that keep the outcome that was just found
// for p. Any move keeps a loss.
func (a *Analyzer) keeping(job *limits.Job, p *game.Position, outcome game.Outcome, most int) (moves []game.Move, err error) {
	if knower, ok := a.used.Method.(method.WinKnower); ok && outcome == game.Won {
		return knower.OneWin(job, p)
	}
	err = a.eachKeeping(job, p, outcome, func(m game.Move) bool {
		moves = append(moves, m.Clone())
		return len(moves) < most
	})
	if err == nil && moves == nil {
		err = &game.RulesError{Err: errors.New("the rules gave two answers for " + p.Phrase() +
			": hooks must depend on their arguments alone")}
	}
	return moves, err
}

// allWins lists the winning moves from a won position, unless they are too many to hold.
func (a *Analyzer) allWins(job *limits.Job, p *game.Position) ([]game.Move, error) {
	if _, err := a.decide(job, a.exact, p); err != nil { // which sizes the tables once, and not move by move
		return nil, err
	}
	if counter, ok := a.used.Method.(method.WinCounter); ok {
		wins, err := counter.LeastWins(job, p)
		if err == nil {
			err = job.Reserve("this list of moves", limits.Bytes(wins)*game.MoveBytes)
		}
		if err != nil {
			return nil, err
		}
	}
	return game.Collect(job, func(visit func(game.Move) bool) error { return a.eachKeeping(job, p, game.Won, visit) })
}

// eachKeeping visits, in order, the moves that keep the outcome that was just found for p.
func (a *Analyzer) eachKeeping(job *limits.Job, p *game.Position, outcome game.Outcome, visit func(game.Move) bool) error {
	if outcome == game.Lost {
		return a.Rules.EachMove(job, p, visit)
	}
	if finder, ok := a.used.Method.(method.WinFinder); ok && outcome == game.Won {
		return finder.EachWin(job, p, visit)
	}
	var failure error
	err := a.Rules.EachMove(job, p, func(m game.Move) bool {
		var left game.Outcome
		left, failure = a.exact.Outcome(job, new(p.After(m)))
		return failure == nil && (left != outcome.Opposite() || visit(m))
	})
	return cmp.Or(failure, err)
}
