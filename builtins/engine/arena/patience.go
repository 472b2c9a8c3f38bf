package arena

import (
	"context"
	"errors"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// This file keeps the solver from holding up games that can be played without it.

// A reviewer has the solver rate moves, for as long as that costs little beside the games.
type reviewer struct {
	analyzer  *solve.Analyzer
	unhurried bool          // it waits for as long as the solver takes
	allowance time.Duration // of the processor's time, that is left
}

func newReviewer(a *solve.Analyzer) reviewer {
	return reviewer{analyzer: a, allowance: 2 * time.Second}
}

// judge rates an answer. A forfeit has no move, and keeps less than any.
func (r *reviewer) judge(job *limits.Job, a answer) (step Step, err error) {
	if a.forfeit != nil {
		return Step{Had: game.Lost, Kept: game.Lost - 1}, nil
	}
	err = r.spend(job, 1, func(job *limits.Job) error {
		step, err = Judge(job, r.analyzer, a.after)
		return err
	})
	return step, err
}

// spend runs the solver's work on so many positions, which stops with a *limits.LimitError once the allowance is gone.
func (r *reviewer) spend(job *limits.Job, positions int, work func(*limits.Job) error) error {
	const perPosition = time.Millisecond
	if r.unhurried {
		return work(job)
	}
	r.allowance = max(r.allowance, 0) + time.Duration(positions)*perPosition
	stopwatch := limits.StartStopwatch()
	defer func() { r.allowance -= stopwatch.Elapsed() }()
	return job.Timed(r.allowance, work)
}

// ErrTooLargeToSolve is what a script gets from the solver if the answer would hold up other players' games.
var ErrTooLargeToSolve = errors.New("it is too large to solve in time")

// solverPatience is how many times its own time limit a script may keep the solver busy with one question.
// It falls once the game has proved too large, or each move would take that long.
type solverPatience struct{ times float64 }

// withSolverPatience returns a job in which AskSolver does not wait without end.
func withSolverPatience(job *limits.Job) *limits.Job {
	child := job.Child()
	child.Context = context.WithValue(job.Context, solverPatience{}, &solverPatience{times: 10})
	return child
}

// AskSolver answers a player's question about the game in its hand. In a tournament or a
// comparison it may fail with ErrTooLargeToSolve, which is the player's to deal with.
func AskSolver(job *limits.Job, a *solve.Analyzer, g *game.Game, q solve.Question, moveTime time.Duration) (answer solve.Answer, err error) {
	patience, limited := job.Value(solverPatience{}).(*solverPatience)
	if !limited {
		return a.Answer(job, g, q)
	}
	err = job.Timed(time.Duration(patience.times*float64(max(moveTime, time.Second))), func(job *limits.Job) error {
		answer, err = a.Answer(job, g, q)
		return err
	})
	if job.Refused(err) {
		patience.times = 0.05
		return answer, ErrTooLargeToSolve
	}
	return answer, err
}
