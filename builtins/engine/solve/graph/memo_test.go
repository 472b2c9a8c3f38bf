package graph

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestSearchesThatMoveIntoABoxAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	job, valuesMoved, graphsMoved := limits.NewJob(t.Context()), 0, 0
	for seed := range uint64(10) {
		spec := layeredSpec(rand.New(rand.NewPCG(seed, 22)), sharedCode{new(atomic.Int64)})
		r := solvetest.Rules(t, spec)
		p := r.At(game.Heaps{16, 17, 18}) // too large for a box at first
		want, s := newTableReference(t, spec)(p), newSolver(r)
		spec.Loopy = true
		loopy := newSolver(solvetest.Rules(t, spec))
		for _, solver := range []*solver{s, loopy} {
			if got, err := solver.Outcome(job, &p); err != nil || got != want.outcome {
				t.Fatalf("seed %d: got %v, %v; want %v", seed, got, err, want.outcome)
			}
		}
		if got, err := s.Grundy(job, &p); err != nil || got != want.value {
			t.Fatalf("seed %d: got the value %d, %v; want %d", seed, got, err, want.value)
		}
		valuesMoved += min(1, len(s.values.memo.box))
		graphsMoved += min(1, len(loopy.graph.numbers.box))
	}
	if valuesMoved == 0 || graphsMoved == 0 {
		t.Errorf("%d searches and %d graphs moved into a box; want some of each", valuesMoved, graphsMoved)
	}
}

func TestFewPositionsFromALargeHeapGetNoBox(t *testing.T) {
	halve := func(v *game.View, offer func(*game.MoveRequest) bool) error {
		if heap := v.Position.Heaps[0]; heap > 0 {
			offer(&game.MoveRequest{To: game.Heaps{heap / 2}})
		}
		return nil
	}
	for _, loopy := range []bool{false, true} {
		spec := game.Spec{Start: game.Heaps{1 << 20}}
		spec.Loopy, spec.Options = loopy, &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Run: halve}
		r := solvetest.Rules(t, spec)
		s := newSolver(r)
		// The only game has 21 moves, so the first player makes the last.
		if got, err := s.Outcome(limits.NewJob(t.Context()), new(r.At(r.Start))); err != nil || got != game.Won {
			t.Fatalf("loopy %v: got %v, %v; want a win", loopy, got, err)
		}
		if loopy && len(s.graph.numbers.box) > 0 || !loopy && len(s.outcomes.memo.box) > 0 {
			t.Errorf("loopy %v: a search of 22 positions has made a box", loopy)
		}
	}
}
