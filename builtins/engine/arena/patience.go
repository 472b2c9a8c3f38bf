package arena

import (
	"context"
	"errors"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// This file keeps a script's questions to the solver from holding up the other players' games.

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
