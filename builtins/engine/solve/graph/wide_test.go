package graph

import (
	"math/rand/v2"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestMovesTakenInStretchesAgreeWithTheReference(t *testing.T) {
	defer func(usual int) { firstStretch = usual }(firstStretch)
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(150)) {
		rnd := rand.New(rand.NewPCG(seed, 33))
		firstStretch = 1 + rnd.IntN(3)
		r := solvetest.Rules(t, solvetest.RandomSpec(rnd, 2, seed%2 == 0, seed%3 > 0))
		p, reference := r.At(game.Heaps{rnd.IntN(7), rnd.IntN(7)}), solvetest.NewReference(r)
		if got, err := newSolver(r).Outcome(job, &p); err != nil || got != reference.Outcome(p) {
			t.Fatalf("seed %d, at %v: got %v, %v; want %v", seed, p.Heaps, got, err, reference.Outcome(p))
		}
		if r.Misere || r.HasHooks() {
			continue
		}
		if got, err := newSolver(r).Grundy(job, &p); err != nil || got != reference.Grundy(p) {
			t.Fatalf("seed %d, at %v: got the value %v, %v; want %v", seed, p.Heaps, got, err, reference.Grundy(p))
		}
	}
}

func TestTheLastWinMayBeTheFirstMove(t *testing.T) {
	const heap = 5 * manyMoves // the one legal move takes 1, and ends the game
	defer func(usual int) { firstStretch = usual }(firstStretch)
	firstStretch = 100
	spec := game.Spec{Start: game.Heaps{heap + 1}, Shape: game.Shape{Any: true}}
	spec.Allow = &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(v *game.View, m game.Move) (bool, error) {
		return v.Position.Heaps[0] == heap+1 && m.Count == 1, nil
	}}
	job, r := limits.NewJob(t.Context()), solvetest.Rules(t, spec)
	if m, err := newSolver(r).lastWin(job, new(r.At(r.Start))); err != nil || m.Count != 1 {
		t.Errorf("got %+v, %v; want the move that takes 1", m, err)
	}
}
