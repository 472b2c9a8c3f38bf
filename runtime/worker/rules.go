package worker

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

func describe(r *game.Ruleset) *rulesOrder {
	o := &rulesOrder{
		Name: r.Name, About: r.About, Start: r.Start, State: r.State, Shape: r.Shape,
		NoAmounts: r.Amounts != nil && len(r.Amounts) == 0, HookIDs: map[hookKind]string{},
	}
	noteHook(o, movesHook, r.Moves)
	noteHook(o, optionsHook, r.Options)
	noteHook(o, allowHook, r.Allow)
	noteHook(o, judgeHook, r.Judge)
	noteHook(o, formulaHook, r.Formula)
	if r.Test != nil {
		o.HookIDs[testHook], o.Arity = r.Test.ID, r.Test.Arity
	}
	return o
}

func noteHook[F any](o *rulesOrder, kind hookKind, hook *game.Hook[F]) {
	if hook != nil {
		o.HookIDs[kind] = hook.ID
	}
}

// remote returns a hook that runs in the parent, if the rules have one of that kind.
func remote[F any](o *rulesOrder, kind hookKind, run F) *game.Hook[F] {
	if id, ok := o.HookIDs[kind]; ok {
		return &game.Hook[F]{Run: run, ID: id}
	}
	return nil
}

// rules rebuilds the parent's rules, with hooks that ask it.
func (o *rulesOrder) rules(ask func(*limits.Job, *request) (*answer, error)) (*game.Ruleset, error) {
	look := func(v *game.View, r request) (*answer, error) {
		r.Position = *v.Position
		a, err := ask(v.Job, &r)
		v.Note(a.Read)
		return a, err
	}
	s := game.Spec{Name: o.Name, About: o.About, Start: o.Start, State: o.State, Shape: o.Shape}
	if o.NoAmounts {
		s.Amounts = []int{}
	}
	s.Moves = remote(o, movesHook, game.Remembered(func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		a, err := ask(job, &request{Hook: movesHook, Heap: heap})
		return a.HeapMoves, err
	}))
	s.Options = remote(o, optionsHook, func(v *game.View, offer func(game.MoveRequest) bool) error {
		a, err := look(v, request{Hook: optionsHook})
		game.OfferAll(a.Requests, offer)
		return err
	})
	s.Allow = remote(o, allowHook, func(v *game.View, m game.Move) (bool, error) {
		a, err := look(v, request{Hook: allowHook, Move: m})
		return err == nil && a.Allowed[0], err
	})
	s.Judge = remote(o, judgeHook, func(v *game.View) (game.Verdict, error) {
		a, err := look(v, request{Hook: judgeHook})
		return a.Verdict, err
	})
	s.Formula = remote(o, formulaHook, func(v *game.View) (*game.MoveRequest, error) {
		a, err := look(v, request{Hook: formulaHook})
		if len(a.Requests) == 0 {
			return nil, err
		}
		return &a.Requests[0], err
	})
	if id, ok := o.HookIDs[testHook]; ok {
		s.Test = &game.VectorTest{ID: id, Arity: o.Arity, Run: func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
			a, err := ask(job, &request{Hook: testHook, Prefix: prefix, Lasts: lasts})
			return a.Allowed, err
		}}
	}
	return game.NewRuleset(s)
}

// serve answers a worker's request from the real rules.
func serve(job *limits.Job, analyzer *solve.Analyzer, q *request) *answer {
	var err error
	a := new(answer)
	r := analyzer.Rules.Noting(&a.Read)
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
		err = r.Options.Run(view, func(w game.MoveRequest) bool {
			w.To = slices.Clone(w.To)
			a.Requests = append(a.Requests, w)
			return true
		})
	case allowHook:
		a.Allowed = make([]bool, 1)
		a.Allowed[0], err = r.Allow.Run(view, q.Move)
	case judgeHook:
		a.Verdict, err = r.Judge.Run(view)
	case formulaHook:
		var wanted *game.MoveRequest
		wanted, err = r.Formula.Run(view)
		if wanted != nil {
			a.Requests = []game.MoveRequest{*wanted}
		}
	}
	if err != nil {
		a.Failure = err.Error()
		_, a.Blamed = errors.AsType[*game.RulesError](err)
	}
	return a
}
