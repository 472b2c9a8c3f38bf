package worker

import (
	"errors"

	"nimlab/builtins/base/limits"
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

	Read    game.Fields
	Failure string
	Blamed  bool // Failure is the rules' own
}

// serve answers a worker's request from the real rules.
func serve(job *limits.Job, analyzer *solve.Analyzer, q *request) *answer {
	var err error
	a := new(answer)
	r := analyzer.Rules
	for _, i := range q.Inner {
		r = r.Inner()[i]
	}
	if q.Hook == solveHook {
		a.Solved, err = analyzer.Answer(job, &game.Game{Rules: r, Position: q.Position}, q.Question)
	} else {
		a.Reply, a.Read, err = hook.Answer(job, r, q.Hook, hook.Call{Position: q.Position, Arguments: q.Arguments})
	}
	if err != nil {
		a.Failure = err.Error()
		_, a.Blamed = errors.AsType[*game.RulesError](err)
	}
	return a
}
