package formula

import (
	"errors"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/graph"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

// fourFormula is right for the amounts 1, 2 and 3: it leaves the XOR of the heaps modulo 4 at 0.
func fourFormula(v *game.View) (*game.MoveRequest, error) {
	sum := 0
	for _, heap := range v.Position.Heaps {
		sum ^= heap % 4
	}
	for i, heap := range v.Position.Heaps {
		if left := heap%4 ^ sum; left < heap%4 {
			return &game.MoveRequest{Heap: i + 1, Count: heap%4 - left, HasCount: true}, nil
		}
	}
	return nil, nil
}

func TestAFormulaIsALastResort(t *testing.T) {
	patience = 100 * time.Millisecond
	notFirstHeap := &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(_ *game.View, m game.Move) (bool, error) { return m.Heap != 1, nil }}
	for name, c := range map[string]struct {
		spec game.Spec
		want string // the outcome with its method, or part of the error
	}{
		"right, and beyond search":  {game.Spec{Start: game.Heaps{1e15}}, "loss by the rules' formula"},
		"right, and within search":  {game.Spec{Start: game.Heaps{1000}}, "loss by search"},
		"wrong, but within search":  {game.Spec{Start: game.Heaps{204}, Shape: game.Shape{Amounts: []int{1, 2, 3, 100}}}, "win by search"},
		"wrong, and beyond search":  {game.Spec{Start: game.Heaps{1e15}, Shape: game.Shape{Amounts: []int{1, 2, 3, 100}}}, "formula is wrong at 100 tokens"},
		"wrong on the first of ten": {game.Spec{Start: game.Heaps{1e9, 9: 1e9}, Hooks: game.Hooks{Allow: notFirstHeap}}, "formula is wrong"},
	} {
		c.spec.Formula = &game.Hook[func(*game.View) (*game.MoveRequest, error)]{Run: fourFormula}
		if c.spec.Amounts == nil {
			c.spec.Amounts = []int{1, 2, 3}
		}
		r := solvetest.Rules(t, c.spec)
		outcome, by, err := method.NewList([]*method.Kind{&Kind, &graph.Kind}, r).Decide(limits.NewJob(t.Context()), new(r.At(r.Start)))
		got := outcome.String() + " by " + by.Name
		if wrong, ok := errors.AsType[*game.RulesError](err); ok {
			got, err = wrong.Error(), nil
		}
		if err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
