package solve

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// This file finds the moves that keep an outcome. Each function is called just
// after decide, and asks the method that found the outcome for what help it offers.

// best returns the move to make from p. It is the same whatever was asked before.
func (a *Analyzer) best(job *limits.Job, p *game.Position, outcome game.Outcome) ([]game.Move, error) {
	if chooser, ok := a.used.Method.(method.Chooser); ok {
		m, err := chooser.Choose(job, p, outcome)
		if !errors.Is(err, method.ErrDeclined) {
			return []game.Move{m}, err
		}
	}
	if outcome == game.Won && (!a.Rules.Misere || a.Rules.Judge != nil) { // in misère play the last move loses
		if moves, err := a.winAtOnce(job, p); moves != nil || err != nil {
			return moves, err
		}
	}
	return a.keeping(job, p, outcome, 1)
}

// winAtOnce returns a move that wins and ends the game, or nil. Where the moves are
// too many to try, it tries the first of them and those that leave next to nothing.
func (a *Analyzer) winAtOnce(job *limits.Job, p *game.Position) (found []game.Move, err error) {
	const mostSmall = 256
	tried, mostTried := 0, 2000
	if len(p.Heaps) > game.MaxHeaps { // each try goes through all the heaps
		mostTried = 8
	}
	try := func(m game.Move) bool {
		var verdict game.Verdict
		verdict, err = a.Rules.Verdict(job, new(p.After(m)))
		if int(verdict.Winner) == p.Turn {
			found = []game.Move{m.Clone()}
		}
		tried++
		return found == nil && err == nil && tried <= mostTried
	}
	var all bool
	if finder, ok := a.used.Method.(method.WinFinder); ok {
		failure := finder.EachWin(job, p, try)
		err, all = cmp.Or(failure, err), tried <= mostTried
	} else {
		var moves []game.Move
		moves, all, err = a.Rules.Sample(job, p, mostTried)
		for i := 0; i < len(moves) && err == nil && found == nil; i++ {
			try(moves[i])
		}
	}
	if all || a.Rules.Options != nil { // an options hook would list all its moves for each target
		return found, err
	}
	bound := int(math.Pow(mostSmall, 1/float64(len(p.Heaps)))) - 1
	small, bounds := make(game.Heaps, len(p.Heaps)), slices.Repeat(game.Heaps{bound}, len(p.Heaps))
	for more := true; more && found == nil && err == nil; more = game.Next(small, bounds) {
		failure := a.Rules.EachMoveTo(job, p, small, try)
		err = cmp.Or(failure, err)
	}
	return found, err
}

// keeping returns the first few moves that keep an outcome. Any move keeps a loss.
func (a *Analyzer) keeping(job *limits.Job, p *game.Position, outcome game.Outcome, most int) (moves []game.Move, err error) {
	if knower, ok := a.used.Method.(method.WinKnower); ok && outcome == game.Won {
		return knower.OneWin(job, p)
	}
	err = a.eachKeeping(job, p, outcome, func(m game.Move) bool {
		moves = append(moves, m.Clone())
		return len(moves) < most
	})
	if err == nil && moves == nil {
		err = game.ImpureError(p)
	}
	return moves, err
}

// Once a solution has the best move, it looks for others among at most mostCompared, and for at most listTime.
const mostCompared, listTime = 100_000, 2 * time.Second

// listKeeping returns up to most moves that keep an outcome, for a person to read.
// mayBeMore says that others could not be ruled out.
func (a *Analyzer) listKeeping(job *limits.Job, p *game.Position, outcome game.Outcome, most int) (moves []game.Move, mayBeMore bool, err error) {
	var best game.Move
	err = method.ErrDeclined
	if chooser, ok := a.used.Method.(method.Chooser); ok {
		best, err = chooser.Choose(job, p, outcome)
	}
	if errors.Is(err, method.ErrDeclined) {
		_, knowsOne := a.used.Method.(method.WinKnower)
		moves, err = a.keeping(job, p, outcome, most)
		return moves, knowsOne, err
	}
	if err != nil {
		return nil, false, err
	}
	if _, all, err := a.Rules.Sample(job, p, mostCompared); err != nil || !all {
		return []game.Move{best}, true, err
	}
	err = job.Timed(listTime, func(job *limits.Job) (err error) {
		moves, err = a.keeping(job, p, outcome, most)
		return err
	})
	if job.Refused(err) {
		return []game.Move{best}, true, nil
	}
	if a.Rules.Loopy || a.Rules.HasPoints() { // there the best is better than the others
		moves = append([]game.Move{best}, slices.DeleteFunc(moves, best.Equals)...)
	}
	return moves, false, err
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
	methods := a.exact
	if !a.used.Trusting { // it has most of the positions one move on already, even where another is preferred for them
		methods = append(method.List{a.used}, methods...)
	}
	var failure error
	err := a.Rules.EachMove(job, p, func(m game.Move) bool {
		var left game.Outcome
		m.Earned, failure = a.Rules.Earns(job, p, m)
		if failure == nil {
			left, failure = methods.Outcome(job, new(p.After(m)))
		}
		return failure == nil && (left != outcome.Opposite() || visit(m))
	})
	return cmp.Or(failure, err)
}
