package solve

import (
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestAnExactAnalyzerNeverAsksTheFormula(t *testing.T) {
	job, asked := limits.NewJob(t.Context()), 0
	formula := &game.Hook[func(*game.View) (*game.MoveRequest, error)]{Run: func(*game.View) (*game.MoveRequest, error) {
		asked++
		return nil, nil
	}}
	a := NewAnalyzer(solvetest.Rules(t, game.Spec{Start: game.Heaps{1e15 + 1}, Hooks: game.Hooks{Formula: formula}}))
	g, _ := a.Rules.Begin(job, a.Rules.Start, 1)
	varied, _ := a.Exact().Vary(a.Rules.Spec)
	if m, outcome, err := varied.Best(job, g); err != nil || outcome != game.Won || m.Count != 1 || asked > 0 {
		t.Errorf("got %v, %v, %v, after %d calls of the formula", m, outcome, err, asked)
	}
	if _, err := a.Outcome(job, g); err == nil {
		t.Error("a formula that calls every position lost was accepted")
	}
}
