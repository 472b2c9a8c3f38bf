package octal

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

// The lists are few amounts, many far apart and many close together, and the table grows by uneven steps.
func TestSubtractionAgreesWithTheSlowTable(t *testing.T) {
	t.Parallel()
	const last = 9000
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(30)) {
		rnd, shape := rand.New(rand.NewPCG(seed, 5)), game.Shape{Misere: seed%4 == 3}
		sort := [][2]int{{5, 40}, {45, last}, {60, 200}, {700, last}, {400, 400}}[seed%5]
		for range sort[0] {
			shape.Amounts = append(shape.Amounts, 1+rnd.IntN(sort[1]))
		}
		if seed == 1 { // values past a byte, from amounts that lie far apart on the whole
			for amount := range 300 {
				shape.Amounts = append(shape.Amounts, amount+1)
			}
			shape.Amounts = append(shape.Amounts, 50_000)
		}
		shape.Amounts = slices.Compact(slices.Sorted(slices.Values(shape.Amounts)))
		end := max(last, slices.Max(shape.Amounts)+600)
		engine, got := Subtraction[uint16]{Misere: shape.Misere}, make([]uint16, 0, end+1)
		for len(got) <= end {
			var err error
			if got, err = engine.Extend(job, job.Begin("", 0), got, shape.Amounts, min(end, len(got)+rnd.IntN(end/3))); err != nil {
				t.Fatal(err)
			}
		}
		for heap, want := range solvetest.HeapValues(shape, end) {
			if shape.Misere {
				want = min(want, 1)
			}
			if int(got[heap]) != want {
				t.Fatalf("seed %d, heap %d: got %d, want %d", seed, heap, got[heap], want)
			}
		}
	}
}
