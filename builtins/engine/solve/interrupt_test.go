package solve

import (
	"context"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

// stopper cancels a job at every few reports of its progress.
type stopper struct {
	cancel context.CancelCauseFunc
	left   chan struct{}
}

func (s stopper) Hide(*limits.Task) {}

func (s stopper) Show(*limits.Task, int) {
	select {
	case <-s.left:
	default:
		s.cancel(nil)
	}
}

func TestInterruptedWorkIsKept(t *testing.T) {
	testkit.Slow(t)
	two := game.Heaps{0, 0}
	for name, c := range map[string]struct {
		spec  game.Spec
		heaps game.Heaps
		q     Question
	}{
		"octal":  {game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.6")}}, game.Heaps{20000}, AskGrundy},
		"strips": {game.Spec{Start: two, Shape: game.Shape{Any: true, Rays: [][]int{{1, 1}}}}, game.Heaps{900, 1500}, AskGrundy},
		"lines":  {game.Spec{Start: two, Shape: game.Shape{Any: true, Rays: [][]int{{1, 1}}}}, game.Heaps{1597, 2584}, AskOutcome},
		"grid":   {game.Spec{Start: two, Shape: game.Shape{Any: true, Vectors: [][]int{{1, 2}}}}, game.Heaps{90, 80}, AskGrundy},
		"sieve":  {game.Spec{Start: two, Shape: game.Shape{Vectors: [][]int{{1, 2}, {3, 1}}}}, game.Heaps{90, 80}, AskOutcome},
		"packed": {game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77"), Misere: true, Largest: true}}, game.Heaps{40}, AskOutcome},
		"search": {game.Spec{Shape: game.Shape{Amounts: []int{1, 3}, Misere: true, Largest: true}}, game.Heaps{300, 300, 300}, AskOutcome},
	} {
		start := func() (*Analyzer, *game.Game) {
			r := solvetest.Rules(t, c.spec)
			g, _ := r.Begin(limits.NewJob(t.Context()), c.heaps, 1)
			return NewAnalyzer(r), g
		}
		fresh, g := start()
		want, _ := fresh.Answer(limits.NewJob(t.Context()), g, c.q)
		a, g := start()
		rounds := 0
		for err := context.Canceled; err != nil; rounds++ {
			job, cancel := limits.NewJob(t.Context()).Cancellable()
			meter := stopper{cancel, make(chan struct{}, 3)}
			for range cap(meter.left) {
				meter.left <- struct{}{}
			}
			var got Answer
			job.Meter = meter
			got, err = a.Answer(job, g, c.q)
			if rounds > 5000 || err == nil && (got.Value != want.Value || got.Outcome != want.Outcome) {
				t.Fatalf("%s: got %v after %d rounds, want %v", name, got, rounds, want)
			}
			cancel(nil)
		}
		if rounds < 2 {
			t.Errorf("%s was never interrupted", name)
		}
	}
}
