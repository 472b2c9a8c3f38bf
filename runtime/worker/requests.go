package worker

import (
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

	Read    game.Fields
	Failure string
	Blamed  bool // Failure is the rules' own
}

// serve answers a worker's call of a hook from the real rules.
func serve(job *limits.Job, r *game.Ruleset, q *request) *answer {
	for _, i := range q.Inner {
		r = r.Inner()[i]
	}
	reply, read, err := hook.Answer(job, r, q.Hook, hook.Call{Position: q.Position, Arguments: q.Arguments})
	a := &answer{Reply: reply, Read: read}
	if err != nil {
		a.Failure, a.Blamed = err.Error(), arena.IsRulesError(err)
	}
	return a
}
