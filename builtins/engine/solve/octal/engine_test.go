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

// The engine is driven directly, since a proved period would stop it before it begins to guess.
func TestOctalEngineAgreesWithEverySplit(t *testing.T) {
	t.Parallel()
	rnd := rand.New(rand.NewPCG(3, 3))
	shapes := []game.Shape{
		{Octal: solvetest.Octal("0.161")}, {Octal: solvetest.Octal("0.6")}, {Octal: solvetest.Octal("0.127")}, {Octal: solvetest.Octal("0.16")},
		{Octal: solvetest.Octal("0.376")}, {Octal: solvetest.Octal("4."), Unequal: true},
	}
	for len(shapes) < testkit.Rounds(70) {
		if s := (game.Shape{Octal: solvetest.RandomOctal(rnd, "01234567"), Unequal: rnd.IntN(4) == 0}); s.Octal.Splits() {
			shapes = append(shapes, s)
		}
	}
	guessed := 0
	for i, s := range shapes {
		last := 6000
		if i < 6 && !testing.Short() {
			last = 26000
		}
		e, g := NewEngine(&s), make([]uint16, 0, last+1)
		for len(g) <= last {
			g, _ = e.Extend(limits.NewJob(t.Context()).Begin("", 0), g, min(last, len(g)+rnd.IntN(700)))
		}
		if !slices.EqualFunc(g, solvetest.HeapValues(s, last), func(got uint16, want int) bool { return int(got) == want }) {
			t.Errorf("%v, unequal %v: the values differ", s.Octal, s.Unequal)
		}
		if e.guesser.known > 0 {
			guessed++
		}
	}
	if guessed < testkit.Rounds(20) {
		t.Errorf("only %d games reached the guessing path", guessed)
	}
}

// The figures are those of the C program in cmd/bench/baselines. The history of
// the guesser only moves on past heap 2^18, which the test above cannot reach.
func TestLongOctalRuns(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for code, want := range map[string]int{"0.161": 43770405, "0.6": 113743184} {
		e := NewEngine(&game.Shape{Octal: solvetest.Octal(code)})
		g, err := e.Extend(limits.NewJob(t.Context()).Begin("", 0), make([]uint16, 0, 1e6+1), 1e6)
		sum := 0
		for _, value := range g {
			sum += int(value)
		}
		if err != nil || sum != want {
			t.Errorf("%s: the values to 10^6 add up to %d, %v; want %d", code, sum, err, want)
		}
	}
}

func TestGatherAgreesWithPortableAndPlainLoops(t *testing.T) {
	rnd, rows := rand.New(rand.NewPCG(9, 9)), make([]byte, 4096)
	for range 600 {
		rows[rnd.IntN(len(rows))] |= 1 << rnd.IntN(8)
	}
	for count := range 70 {
		var fast, portable, want [blockWords + 1]uint64
		offsets := make([]int32, count)
		for i := range offsets {
			offsets[i] = int32(rnd.IntN(3000) - 1000)
			for j := range 8 * len(want) {
				want[j/8] |= uint64(rows[1000+int(offsets[i])+j]) << (j % 8 * 8)
			}
		}
		gather(&fast, rows, 1000, offsets)
		gatherPortable(&portable, rows, 1000, offsets)
		if fast != want || portable != want {
			t.Fatalf("%d offsets: got %x and %x, want %x", count, fast, portable, want)
		}
	}
}
