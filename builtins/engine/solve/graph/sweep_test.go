package graph

import (
	"math/rand/v2"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
	"nimlab/builtins/engine/solve/solvetest"
)

// The games here last several times deepStack moves, and what may be taken depends on the last move.
func TestLongGamesKeepAShortStack(t *testing.T) {
	t.Parallel()
	const tokens, most = 8 * deepStack, 3
	for seed := range testkit.Rounds(uint64(3)) {
		salt := rand.New(rand.NewPCG(seed, 6)).IntN(1000)
		allowed := func(heap, last, count int) bool { return count != last || mix(salt, heap, count)%3 == 0 }
		var s *solver
		deepest := 0
		spec := game.Spec{Shape: game.Shape{Amounts: []int{1, 2, most}}}
		spec.Allow = &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(v *game.View, m game.Move) (bool, error) {
			v.Note(game.Last)
			deepest = max(deepest, len(s.values.frames))
			return allowed(v.Position.Heaps[0], v.Position.LastCount, m.Count), nil
		}}
		want := make([][most + 1]int, tokens+1) // by heap and last count
		for heap := range want {
			for last := range want[heap] {
				var seen []int
				for count := 1; count <= min(most, heap); count++ {
					if allowed(heap, last, count) {
						seen = append(seen, want[heap-count][count])
					}
				}
				want[heap][last] = mex.Of(seen)
			}
		}
		r := solvetest.Rules(t, spec)
		s = newSolver(r)
		for _, heap := range []int{tokens, tokens - 1, tokens / 2} {
			if got, err := s.Grundy(limits.NewJob(t.Context()), new(r.At(game.Heaps{heap}))); err != nil || got != want[heap][0] || deepest > deepStack+256 {
				t.Fatalf("seed %d, heap %d: got %d, %v, with %d frames; want %d", seed, heap, got, err, deepest, want[heap][0])
			}
		}
	}
}
