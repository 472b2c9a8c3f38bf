package packed

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/graph"
	"nimlab/builtins/engine/solve/solvetest"
)

// Small positions go to the packed search, so the general one is held against it here.
func TestPackedAndGeneralSearchAgree(t *testing.T) {
	for seed := range testkit.Rounds(uint64(300)) {
		rnd := rand.New(rand.NewPCG(seed, 9))
		s, job := solvetest.Rules(t, solvetest.RandomSpec(rnd, 2, false, false)), limits.NewJob(t.Context())
		packed, general := Kind.New(s, nil), graph.Kind.New(s, nil)
		starts := []game.Heaps{{rnd.IntN(12), rnd.IntN(9), rnd.IntN(9)}, slices.Repeat(game.Heaps{1}, packedTokens)}
		if !s.Octal.Splits() && s.Moves == nil {
			starts = append(starts, game.Heaps{packedTokens}, game.Heaps{31, 31})
		}
		for _, heaps := range starts {
			got, err := packed.Outcome(job, new(s.At(heaps)))
			want, err2 := general.Outcome(job, new(s.At(heaps)))
			if got != want || errors.Join(err, err2) != nil {
				t.Fatalf("seed %d, %+v, at %v: got %v, %v; want %v, %v", seed, s.Shape, heaps, got, err, want, err2)
			}
		}
	}
}
