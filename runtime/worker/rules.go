package worker

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/hook"
)

// rulesOrder is rules as they travel to a worker.
type rulesOrder struct {
	Name, About string
	Start       game.Heaps
	State       game.State
	Shape       game.Shape
	NoAmounts   bool // Amounts is empty and not nil, which gob cannot tell
	Hooks       hook.Packed
	// Inner is the two sides or, if there are PartStarts, the parts of a sum.
	Inner      []*rulesOrder
	PartStarts []game.Position
	// FormulaStart is the start that the formula was written for.
	FormulaStart *game.Position
}

func describe(r *game.Ruleset) *rulesOrder {
	o := &rulesOrder{
		Name: r.Name, About: r.About, Start: r.Start, State: r.State, Shape: r.Shape, FormulaStart: r.FormulaStart(),
		NoAmounts: r.Amounts != nil && len(r.Amounts) == 0, Hooks: hook.Pack(&r.Hooks),
	}
	for _, inner := range r.Inner() {
		o.Inner = append(o.Inner, describe(inner))
	}
	for _, summand := range r.Sum {
		o.PartStarts = append(o.PartStarts, summand.Start)
	}
	return o
}

// An asker puts a request to the parent. Its answer is never nil.
type asker func(*limits.Job, *request) (*answer, error)

// rules rebuilds the parent's rules, with hooks that ask it whatever they cannot answer natively.
func (o *rulesOrder) rules(ask asker) (*game.Ruleset, error) {
	s := game.Spec{Name: o.Name, About: o.About, Start: o.Start, State: o.State, Shape: o.Shape}
	s.Hooks = o.Hooks.Unpack(func(job *limits.Job, key string, call hook.Call) (hook.Reply, game.Fields, error) {
		a, err := ask(job, &request{Hook: key, Position: call.Position, Arguments: call.Arguments})
		return a.Reply, a.Read, err
	})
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
