package lattice

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

// slowTable computes a vector game's whole table from its moves, one by one.
func slowTable(r *game.Ruleset, bounds game.Heaps) (entries []int) {
	ref, b := solvetest.NewReference(r), newBox(bounds)
	var vectors [][]int
	for v := make([]int, len(bounds)); game.Next(v, bounds); {
		if ref.IsVector(v) {
			vectors = append(vectors, slices.Clone(v))
		}
	}
	leaves := make([][][]int, slices.Max(bounds)+1)
	for heap := range leaves {
		leaves[heap] = ref.Leaves(heap)
	}
	seen := make([]bool, bounds.Tokens()+3)
	see := func(index int) {
		if entries[index] != noValue {
			seen[entries[index]] = true
		}
	}
	for here := range b.size {
		heaps := b.position(here, nil)
		clear(seen)
		for _, v := range vectors {
			if within(v, heaps) {
				see(here - b.index(v))
			}
		}
		for i, heap := range heaps {
			for j := 0; j < len(leaves[heap]) && (!r.Largest || heap == slices.Max(heaps)); j++ {
				see(here - (heap-leaves[heap][j][0])*b.strides[i])
			}
		}
		mex := slices.Index(seen, false)
		if r.Misere && !slices.Contains(seen, true) {
			mex = 1
		}
		if valid, _ := r.IsValid(nil, &game.Position{Heaps: heaps}); !valid {
			mex = noValue
		}
		entries = append(entries, mex)
	}
	return entries
}

// The boxes here are large enough for bitsets of several words, and for several strips.
func TestVectorTablesAgreeWithTheSlowTable(t *testing.T) {
	t.Parallel()
	const seeds uint64 = 104
	for seed := uint64(0); seed < seeds; seed += seeds / testkit.Rounds(seeds) {
		rnd := rand.New(rand.NewPCG(seed, 8))
		bounds := []game.Heaps{{40, 70}, {66, 30}, {4, 26, 27}, {300}, {3, 140}}[seed%5]
		s := solvetest.RandomSpec(rnd, len(bounds), true, false)
		if seed >= 50 { // rays alone, half of them symmetric
			bounds = []game.Heaps{{70, 70}, {20, 270}, {130, 30}}[seed%3]
			s = game.Spec{Start: game.Heaps{0, 0}, Shape: game.Shape{Any: rnd.IntN(4) > 0, Misere: seed%5 == 0, Rays: solvetest.RandomVectors(rnd, 2, 3)}}
			for _, ray := range s.Rays[:len(s.Rays)*int(seed%2)] {
				s.Rays = append(s.Rays, []int{ray[1], ray[0]})
			}
		}
		if seed >= 90 { // rays on more heaps
			bounds = []game.Heaps{{9, 10, 70}, {66, 9, 9}, {5, 4, 6, 7}}[seed%3]
			s = game.Spec{Start: make(game.Heaps, len(bounds)), Shape: game.Shape{Any: seed%4 > 0, Rays: solvetest.RandomVectors(rnd, len(bounds), 1)}}
		}
		if rarity := 2 + rnd.IntN(6); rnd.IntN(3) == 0 {
			s.Valid = &game.Hook[func(*limits.Job, game.Heaps) (bool, error)]{Run: func(_ *limits.Job, heaps game.Heaps) (bool, error) {
				return (heaps[0]*heaps[0]+heaps.Tokens())%rarity != 0, nil
			}}
		}
		r := solvetest.Rules(t, s)
		want, b := slowTable(r, bounds), newBox(bounds)
		var lost, wantLost []int
		for i, entry := range want {
			if entry == 0 {
				wantLost = append(wantLost, i)
			}
		}
		job, m := limits.NewJob(t.Context()), newSolver(r)
		list := testkit.Must(m.LostWithin(job, bounds))(t)
		for heaps := range list {
			lost = append(lost, b.index(heaps))
		}
		if !slices.Equal(lost, wantLost) {
			t.Fatalf("seed %d, %+v: the P-positions differ", seed, s)
		}
		if s.Misere {
			continue
		}
		grid, err := m.valuesWithin(job, bounds)
		for i, value := range want {
			if heaps := b.position(i, nil); err != nil || grid.at(heaps) != value {
				t.Fatalf("seed %d, %+v: the value at %v differs, %v", seed, s, heaps, err)
			}
		}
	}
}
