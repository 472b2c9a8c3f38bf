package positions

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestStartsDifferAreEarlyAndOfferAChoice(t *testing.T) {
	t.Parallel()
	job, nim := limits.NewJob(t.Context()), game.Shape{Any: true}
	for _, c := range []struct {
		spec                game.Spec
		asked, found, least int // least is the fewest tokens that a start may have
	}{
		{game.Spec{}, 10, 10, 3},
		{game.Spec{}, 100, 11, 2},
		{game.Spec{Start: game.Heaps{1}}, 10, 1, 1},
		{game.Spec{Start: game.Heaps{1000}}, 300, 300, 667},
		{game.Spec{Start: game.Heaps{1000}}, 2000, 999, 2},
		{game.Spec{Start: game.Heaps{3, 4, 5}, Shape: nim}, 10, 10, 8},
		{game.Spec{Start: game.Heaps{3, 4, 5}, Shape: nim}, 1000, 4*5*6 - 4, 2},
		{game.Spec{Start: game.Heaps{1e12, 2e12}, Shape: nim}, 10, 10, 2e12},
		{game.Spec{Start: game.Heaps{60}, Shape: game.Shape{PointsTaken: true}}, 10, 10, 40},
	} {
		start := solvetest.Start(t, c.spec)
		for seed := range uint64(2) {
			starts, err := Starts(job, start, c.asked, seed)
			if err != nil || len(starts) != c.found || starts[0] != start {
				t.Fatalf("from %v: got %d starts and %v, want %d", start, len(starts), err, c.found)
			}
			seen := map[string]bool{}
			for _, g := range starts {
				moves, _ := SomeMoves(job, g, 2)
				if seen[g.Key()] || g.Turn != 1 || g.Heaps.Tokens() < c.least || len(moves) < min(2, c.found) {
					t.Errorf("from %v: got the start %v", start, g)
				}
				seen[g.Key()] = true
			}
		}
	}
}

// shortestGame finds the fewest moves that end a game, level by level.
func shortestGame(job *limits.Job, start *game.Game) int {
	for moves, level := 0, []*game.Game{start}; ; moves++ {
		if slices.ContainsFunc(level, (*game.Game).Over) {
			return moves
		}
		seen, next := map[string]bool{}, []*game.Game(nil)
		for _, g := range level {
			children, _ := g.Children(job)
			for i := range children {
				if key := children[i].Heaps.String(); !seen[key] {
					seen[key], next = true, append(next, &children[i])
				}
			}
		}
		level = next
	}
}

func TestNoGameIsShorterThanItsBound(t *testing.T) {
	t.Parallel()
	job, random, useful := limits.NewJob(t.Context()), rand.New(rand.NewPCG(5, 6)), 0
	for range testkit.Rounds(100) {
		spec := solvetest.SmallRules(random)
		if spec.Octal == nil {
			spec.Start = game.Heaps{random.IntN(30), random.IntN(30)}
		}
		start := solvetest.Start(t, spec)
		bound, shortest := leastMoves(start.Rules, &start.Position), shortestGame(job, start)
		if bound > shortest {
			t.Fatalf("%+v: the bound is %d moves, and a game takes %d", spec, bound, shortest)
		}
		if bound > shortest/4 {
			useful++
		}
	}
	if useful < testkit.Rounds(30) {
		t.Errorf("the bound was near the truth only %d times", useful)
	}
}
