package worker

import (
	"errors"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/hook"
)

// A request names a hook by its key. These two reveal a winning move.
const solveHook, formulaHook = "solver", "formula"

// A request goes from a worker to the parent, in the middle of a job.
type request struct {
	// Inner leads to the side or the part whose hook is meant, by the indexes into Ruleset.Inner.
	Inner     []int
	Hook      string
	Position  game.Position
	Question  solve.Question
	Arguments hook.Arguments
}

// An answer has the fields that suit its request.
type answer struct {
	Solved solve.Answer
	Reply  hook.Reply

	Read     game.Fields
	Failure  string
	Blamed   bool // Failure is the rules' own
	TooLarge bool // Failure is arena.ErrTooLargeToSolve
	// Charge is the time that the parent spent on it, so far as the script must pay for that.
	Charge time.Duration
}

// withFailure puts an error, which may be nil, in a form that can be sent.
func (a *answer) withFailure(err error) *answer {
	if err != nil {
		a.Failure, a.Blamed, a.TooLarge = err.Error(), game.IsRulesError(err), errors.Is(err, arena.ErrTooLargeToSolve)
	}
	return a
}

// failure is the reverse of withFailure.
func (a *answer) failure() error {
	switch {
	case a.TooLarge:
		return arena.ErrTooLargeToSolve
	case a.Blamed:
		return &game.RulesError{Err: errors.New(a.Failure)}
	case a.Failure != "":
		return errors.New(a.Failure)
	}
	return nil
}

// answer serves one request. Solving is free. The rules' hooks cost the script very little.
func (r *remotePlayer) answer(job *limits.Job, q *request) *answer {
	a, rules := new(answer), r.process.analyzer.Rules
	if q.Hook == solveHook || q.Hook == formulaHook {
		if err := job.Restricted(r.access).CheckSolver(); err != nil {
			return a.withFailure(err)
		}
	}
	if q.Hook == solveHook {
		solved, err := arena.AskSolver(job, r.process.analyzer, &game.Game{Rules: rules, Position: q.Position}, q.Question, r.limit)
		a.Solved = solved
		return a.withFailure(err)
	}
	for _, i := range q.Inner {
		rules = rules.Inner()[i]
	}
	stopwatch := limits.StartStopwatch()
	_ = job.Timed(limits.Backstop(r.limit), func(job *limits.Job) (err error) { // the answer carries any failure
		a.Reply, a.Read, err = hook.Answer(job, rules, q.Hook, hook.Call{Position: q.Position, Arguments: q.Arguments})
		a.withFailure(err)
		return nil
	})
	a.Charge = limits.RulesCharge(stopwatch.Elapsed(), r.limit)
	return a
}
