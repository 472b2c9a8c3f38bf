package huge

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/solvetest"
)

// Adding a multiple of every period to a heap changes neither the outcome nor the first winning
// moves. So does adding the same to two heaps whose values rise, if it leaves their low bits alone.
func TestHugeHeapsPlayLikeSmallOnesWholePeriodsBelow(t *testing.T) {
	t.Parallel()
	const most = 3
	job := limits.NewJob(t.Context())
	shift := new(big.Int).Lsh(new(big.Int).MulRange(1, 40), 70)
	sides := func(left, right game.Shape) game.Spec {
		return game.Spec{Left: solvetest.Rules(t, game.Spec{Shape: left}), Right: solvetest.Rules(t, game.Spec{Shape: right})}
	}
	for _, c := range []struct {
		spec        game.Spec
		heaps, huge int
	}{
		{game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77")}}, 3, 2},
		{game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.75"), Misere: true}}, 3, 1},
		{game.Spec{Shape: game.Shape{Amounts: []int{2, 5, 7}}}, 2, 1},
		{game.Spec{Shape: game.Shape{Amounts: []int{1, 3, 4}, Misere: true}}, 1, 1},
		{game.Spec{Shape: game.Shape{Amounts: []int{1, 3, 4}, PointsTaken: true}}, 1, 1},
		{sides(game.Shape{Amounts: []int{1, 4}}, game.Shape{Amounts: []int{2, 3}}), 1, 1},
		{game.Spec{Shape: game.Shape{Any: true}}, 3, 2},
		{game.Spec{Shape: game.Shape{Any: true, Misere: true}}, 3, 2},
		{game.Spec{Shape: game.Shape{Except: []int{2, 3}}}, 3, 2},
	} {
		r, rnd := solvetest.Rules(t, c.spec), rand.New(rand.NewPCG(1, 3))
		a := solve.NewAnalyzer(r)
		for range 30 {
			small := make(game.Heaps, c.heaps)
			for i := range small {
				small[i] = rnd.IntN(60) + 1024*min(1, max(0, c.huge-i))
			}
			heaps := Heaps(numeration.Bigs(small...))
			for i := range c.huge {
				heaps[i].Add(heaps[i], shift)
			}
			g, _ := r.Begin(job, small, 1)
			want, err := a.Solve(job, g, most)
			got, hugeErr := Solve(job, a, heaps, most)
			if err != nil || hugeErr != nil || got.Outcome != want.Outcome || !slices.EqualFunc(got.Moves, want.Moves, func(m Move, w game.Move) bool {
				return m.Heap == w.Heap && slices.EqualFunc(m.To, w.To, func(heap *big.Int, left int) bool {
					return heap.Cmp(big.NewInt(int64(left))) == 0 && left < 500 || new(big.Int).Sub(heap, shift).Cmp(big.NewInt(int64(left))) == 0
				})
			}) {
				t.Fatalf("%+v at %v: got %v, %v; want %v, %v", r.Shape, small, got, hugeErr, want, err)
			}
		}
	}
}

func TestMovesThatLeaveLittleOfAHugeHeap(t *testing.T) {
	googol, _ := new(big.Int).SetString(fmt.Sprintf("1%0100d", 0), 10)
	nim, kayles := solvetest.Rules(t, game.Spec{Start: game.Heaps{0}, Shape: game.Shape{Any: true}}), solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77")}})
	var sum game.Spec
	sum.SetSum([]game.Summand{{Rules: kayles, Start: kayles.At(game.Heaps{0})}, {Rules: nim, Start: nim.At(game.Heaps{0})}})
	for want, c := range map[string]struct {
		spec game.Spec
		heap int64
	}{
		"[{2 (1, 1)}]": {game.Spec{Shape: game.Shape{Any: true}}, 1},
		"[{2 (1, 0)}]": {game.Spec{Shape: game.Shape{Any: true, Misere: true}}, 1},
		"[{2 (0, 1)}]": {game.Spec{Shape: game.Shape{Any: true, Misere: true}}, 0},
		"[{2 (5, 4)}]": {sum, 5}, // a Kayles heap of 5 has the value 4
		"[{2 (3, 5)}]": {game.Spec{Start: game.Heaps{0, 0}, Shape: game.Shape{Any: true, Rays: [][]int{{1, 1}}}}, 3},
	} {
		got, err := Solve(limits.NewJob(t.Context()), solve.NewAnalyzer(solvetest.Rules(t, c.spec)), Heaps{big.NewInt(c.heap), googol}, 5)
		if err != nil || fmt.Sprint(got.Moves) != want {
			t.Errorf("%+v: got %v, %v; want %s", c.spec.Shape, got.Moves, err, want)
		}
	}
}
