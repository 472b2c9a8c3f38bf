package worker

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim"
)

// rulesOrder is rules as they travel to a worker: their data, and a note of each hook.
type rulesOrder struct {
	Name, About string
	Start       game.Heaps
	State       game.State
	Shape       game.Shape
	NoAmounts   bool // Amounts is empty and not nil, which gob cannot tell
	Hooks       map[hookKind]hookNote
	Arity       int
	// Trees has the hooks that run natively. The worker runs those itself.
	Trees nim.HookTrees
	// Inner is the two sides or, if there are PartStarts, the parts of a sum.
	Inner      []*rulesOrder
	PartStarts []game.Position
	// FormulaStart is the start that the formula was written for.
	FormulaStart *game.Position
}

// A hookNote is what a worker knows of a hook that runs in the parent. It is a game.Code.
type hookNote struct {
	ID     string
	Fields game.Fields
}

func (n hookNote) Reads() game.Fields { return n.Fields }

func (hookNote) WhyInterpreted() string { return "it runs in another process" }

func describe(r *game.Ruleset) *rulesOrder {
	o := &rulesOrder{
		Name: r.Name, About: r.About, Start: r.Start, State: r.State, Shape: r.Shape, FormulaStart: r.FormulaStart(),
		NoAmounts: r.Amounts != nil && len(r.Amounts) == 0, Hooks: map[hookKind]hookNote{}, Trees: nim.TreesOf(&r.Hooks),
	}
	noteHook(o, movesHook, r.Moves)
	noteHook(o, optionsHook, r.Options)
	noteHook(o, allowHook, r.Allow)
	noteHook(o, validHook, r.Valid)
	noteHook(o, pointsHook, r.Points)
	noteHook(o, judgeHook, r.Judge)
	noteHook(o, formulaHook, r.Formula)
	if r.Test != nil {
		o.Hooks[testHook], o.Arity = hookNote{ID: r.Test.ID}, r.Test.Arity
	}
	for _, inner := range r.Inner() {
		o.Inner = append(o.Inner, describe(inner))
	}
	for _, summand := range r.Sum {
		o.PartStarts = append(o.PartStarts, summand.Start)
	}
	return o
}

func noteHook[F any](o *rulesOrder, kind hookKind, hook *game.Hook[F]) {
	if hook != nil {
		o.Hooks[kind] = hookNote{hook.ID, hook.Reads()}
	}
}

// An asker puts a request to the parent. Its answer is never nil.
type asker func(*limits.Job, *request) (*answer, error)

// rules rebuilds the parent's rules, with hooks that ask it whatever they cannot answer natively.
func (o *rulesOrder) rules(ask asker) (*game.Ruleset, error) {
	s := game.Spec{Name: o.Name, About: o.About, Start: o.Start, State: o.State, Shape: o.Shape, Hooks: o.Trees.Over(o.remoteHooks(ask))}
	if o.NoAmounts {
		s.Amounts = []int{}
	}
	inner := make([]*game.Ruleset, len(o.Inner))
	for i := range inner {
		var err error
		inner[i], err = o.Inner[i].rules(func(job *limits.Job, r *request) (*answer, error) {
			r.Inner = append([]int{i}, r.Inner...)
			return ask(job, r)
		})
		if err != nil {
			return nil, err
		}
	}
	for i, start := range o.PartStarts {
		s.Sum = append(s.Sum, game.Summand{Rules: inner[i], Start: start})
	}
	if s.Sum == nil && len(inner) == 2 {
		s.Left, s.Right = inner[0], inner[1]
	}
	if o.FormulaStart == nil {
		return game.NewRuleset(s)
	}
	s.Start, s.State = o.FormulaStart.Heaps, o.FormulaStart.State
	written, err := game.NewRuleset(s)
	if err != nil {
		return nil, err
	}
	s = written.Spec
	s.Start, s.State = o.Start, o.State
	return written.With(s)
}

// remote returns a hook that runs in the parent, if the rules have one of that kind.
func remote[F any](o *rulesOrder, kind hookKind, run F) *game.Hook[F] {
	if note, ok := o.Hooks[kind]; ok {
		return &game.Hook[F]{Run: run, ID: note.ID, Code: note}
	}
	return nil
}

func (o *rulesOrder) remoteHooks(ask asker) (h game.Hooks) {
	look := func(v *game.View, r request) (*answer, error) {
		r.Position = *v.Position
		a, err := ask(v.Job, &r)
		v.Note(a.Read)
		return a, err
	}
	h.Moves = remote(o, movesHook, game.Remembered(func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		a, err := ask(job, &request{Hook: movesHook, Heap: heap})
		return a.HeapMoves, err
	}))
	h.Options = remote(o, optionsHook, func(v *game.View, offer func(*game.MoveRequest) bool) error {
		a, err := look(v, request{Hook: optionsHook})
		game.OfferAll(a.Requests, offer)
		return err
	})
	h.Allow = remote(o, allowHook, func(v *game.View, m game.Move) (bool, error) {
		a, err := look(v, request{Hook: allowHook, Move: m})
		return err == nil && a.Allowed[0], err
	})
	h.Valid = remote(o, validHook, func(job *limits.Job, heaps game.Heaps) (bool, error) {
		a, err := ask(job, &request{Hook: validHook, Position: game.Position{Heaps: heaps}})
		return err == nil && a.Allowed[0], err
	})
	h.Points = remote(o, pointsHook, func(v *game.View, m game.Move) (int, error) {
		a, err := look(v, request{Hook: pointsHook, Move: m})
		return a.Points, err
	})
	h.Judge = remote(o, judgeHook, func(v *game.View) (game.Verdict, error) {
		a, err := look(v, request{Hook: judgeHook})
		return a.Verdict, err
	})
	h.Formula = remote(o, formulaHook, func(v *game.View) (*game.MoveRequest, error) {
		a, err := look(v, request{Hook: formulaHook})
		if len(a.Requests) == 0 {
			return nil, err
		}
		return &a.Requests[0], err
	})
	if note, ok := o.Hooks[testHook]; ok {
		h.Test = &game.VectorTest{ID: note.ID, Arity: o.Arity, Run: func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
			a, err := ask(job, &request{Hook: testHook, Prefix: prefix, Lasts: lasts})
			return a.Allowed, err
		}}
	}
	return h
}
