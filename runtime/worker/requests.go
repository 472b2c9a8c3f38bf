package worker

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// hookKind says what a worker asks the parent for: the answer of a hook, or of the solver.
type hookKind int

const (
	solveHook hookKind = iota + 1
	movesHook
	testHook
	optionsHook
	allowHook
	validHook
	pointsHook
	judgeHook
	formulaHook
)

// A request goes from a worker to the parent, in the middle of a job.
type request struct {
	// Inner leads to the side or the part whose hook is meant, by the indexes into Ruleset.Inner.
	Inner         []int
	Hook          hookKind
	Position      game.Position
	Question      solve.Question
	Move          game.Move
	Heap          int
	Prefix, Lasts []int
}

// An answer has the fields that suit its request.
type answer struct {
	Solved    solve.Answer
	HeapMoves []game.HeapMove
	Allowed   []bool
	Requests  []game.MoveRequest
	Verdict   game.Verdict
	Points    int

	Read    game.Fields
	Failure string
	Blamed  bool // Failure is the rules' own
}

// serve answers a worker's request from the real rules.
func serve(job *limits.Job, analyzer *solve.Analyzer, q *request) *answer {
	var err error
	a := new(answer)
	r := analyzer.Rules.Noting(&a.Read)
	for _, i := range q.Inner {
		r = r.Inner()[i]
	}
	view := &game.View{Job: job, Position: &q.Position, Rules: r, Aside: q.Hook == formulaHook}
	switch q.Hook {
	case solveHook:
		a.Solved, err = analyzer.Answer(job, &game.Game{Rules: analyzer.Rules, Position: q.Position}, q.Question)
	case movesHook:
		a.HeapMoves, err = r.ListedMoves(job, q.Heap)
	case testHook:
		for i := 0; i < len(q.Lasts) && err == nil; i++ {
			var allowed bool
			allowed, err = r.Test.Allows(job, append(q.Prefix, q.Lasts[i]))
			if err == nil {
				a.Allowed = append(a.Allowed, allowed)
			}
		}
	case optionsHook:
		err = r.Options.Run(view, func(w *game.MoveRequest) bool {
			kept := *w
			kept.To = slices.Clone(w.To)
			a.Requests = append(a.Requests, kept)
			return true
		})
	case allowHook:
		a.Allowed = make([]bool, 1)
		a.Allowed[0], err = r.Allow.Run(view, q.Move)
	case validHook:
		a.Allowed = make([]bool, 1)
		a.Allowed[0], err = r.Valid.Run(job, q.Position.Heaps)
	case pointsHook:
		a.Points, err = r.Points.Run(view, q.Move)
	case judgeHook:
		a.Verdict, err = r.Judge.Run(view)
	case formulaHook:
		var move *game.MoveRequest
		move, err = r.Formula.Run(view)
		if move != nil {
			a.Requests = []game.MoveRequest{*move}
		}
	}
	if err != nil {
		a.Failure = err.Error()
		_, a.Blamed = errors.AsType[*game.RulesError](err)
	}
	return a
}
