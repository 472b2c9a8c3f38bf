package count

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/solvetest"
)

func randomQuery(rnd *rand.Rand, heaps, most int, misere bool) (q Query, bounds game.Heaps) {
	bounds = slices.Repeat(game.Heaps{1 + rnd.IntN(most)}, heaps)
	for i := 0; i < heaps && rnd.IntN(3) > 0; i++ {
		bounds[i] = rnd.IntN(most + 1)
	}
	q = Query{Bounds: numeration.Bigs(bounds...), Sorted: rnd.IntN(2) == 0, Least: big.NewInt(int64(rnd.IntN(2) * rnd.IntN(slices.Min(bounds)+1)))}
	if rnd.IntN(3) == 0 && !misere {
		q.Value = new(rnd.IntN(6))
	}
	if rnd.IntN(2) == 0 {
		q.Modulus = big.NewInt(int64(1 + rnd.IntN(60)))
	}
	return q, bounds
}

// slowCount goes through all the starts, and asks which of them count.
func slowCount(q Query, bounds game.Heaps, counts func(game.Heaps) bool) *big.Int {
	n := new(big.Int)
	for heaps, more := make(game.Heaps, len(bounds)), true; more; more = game.Next(heaps, bounds) {
		if int64(slices.Min(heaps)) < q.Least.Int64() || q.Sorted && !slices.IsSorted(heaps) || !counts(heaps) {
			continue
		}
		if q.Total {
			n.Add(n, big.NewInt(int64(heaps.Tokens()-1)))
		}
		n.Add(n, big.NewInt(1))
	}
	if q.Modulus != nil {
		n.Mod(n, q.Modulus)
	}
	return n
}

func TestIndependentHeapsAreCountedAsOneByOne(t *testing.T) {
	t.Parallel()
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(600)) {
		rnd := rand.New(rand.NewPCG(seed, 1))
		shape := []game.Shape{
			{Any: true}, {Amounts: []int{1 + rnd.IntN(3), 1 + rnd.IntN(6)}}, {Octal: solvetest.RandomOctal(rnd, "01234567")}, {Except: []int{1 + rnd.IntN(4)}},
		}[seed%4]
		r, heaps := solvetest.Rules(t, game.Spec{Shape: shape}), 1+rnd.IntN(5)
		q, bounds := randomQuery(rnd, heaps, []int{200, 70, 20, 9, 5}[heaps-1], false)
		values := solvetest.HeapValues(shape, slices.Max(bounds))
		if shape.Any || shape.Except != nil {
			ref := solvetest.NewReference(r)
			for heap := range min(len(values), 30) {
				values[heap] = ref.Grundy(r.At(game.Heaps{heap}))
			}
			for i := range bounds {
				bounds[i] = min(bounds[i], 29)
			}
			q.Bounds = numeration.Bigs(bounds...)
		}
		want := slowCount(q, bounds, func(heaps game.Heaps) bool {
			sum := 0
			for _, heap := range heaps {
				sum ^= values[heap]
			}
			return sum == q.wanted()
		})
		got, err := Positions(job, solve.NewAnalyzer(r), q)
		if err != nil || got.Number.Cmp(want) != 0 || got.Method == "a table" {
			t.Fatalf("seed %d, %+v, %+v: got %v, %v; want %v", seed, shape, q, got, err, want)
		}
	}
}

// Small bounds go to the table, so this asks each of the other ways directly.
func TestEveryWayAgreesWithTheReference(t *testing.T) {
	job, answered := limits.NewJob(t.Context()), map[string]int{}
	defer func(old float64) { fewPositions = old }(fewPositions)
	fewPositions = 0
	for seed := range testkit.Rounds(uint64(150)) {
		rnd := rand.New(rand.NewPCG(seed, 2))
		heaps := 1 + rnd.IntN(3)
		spec := game.Spec{Start: make(game.Heaps, heaps), Shape: []game.Shape{
			{Any: true, Misere: true}, {Amounts: []int{1 + rnd.IntN(2), 2 + rnd.IntN(3)}, Misere: true}, {Octal: solvetest.Octal("0.75"), Misere: true},
			{Amounts: []int{1, 2 + rnd.IntN(3)}, Largest: true}, {Vectors: solvetest.RandomVectors(rnd, heaps, 1)},
		}[seed%5]}
		r := solvetest.Rules(t, spec)
		q, bounds := randomQuery(rnd, heaps, []int{13, 6, 4}[heaps-1], r.Misere)
		q.Total = seed%7 == 0
		ref := solvetest.NewReference(r)
		want := slowCount(q, bounds, func(heaps game.Heaps) bool {
			if q.Value != nil {
				return ref.Grundy(r.At(slices.Clone(heaps))) == *q.Value
			}
			return ref.Outcome(r.At(slices.Clone(heaps))) == game.Lost
		})
		c := &counter{Query: q, job: job, analyzer: solve.NewAnalyzer(r), rules: r}
		for name, way := range map[string]func() (*big.Int, error){
			"Nim": c.byNimsRule, "single heaps": c.bySingleHeaps, "quotient": c.byQuotient, "proof": c.byProof, "table": c.byTable,
		} {
			if name == "proof" && seed%5 < 4 {
				continue
			}
			got, err := way()
			if err != nil && name != "table" && (name == "proof" || name == "quotient" && r.Any || err == method.ErrDeclined) { //nolint:errorlint // it is never wrapped
				continue
			}
			if err == nil && q.Modulus != nil {
				got.Mod(got, q.Modulus)
			}
			if err != nil || got.Cmp(want) != 0 {
				t.Fatalf("seed %d, %+v, %+v by %s: got %v, %v; want %v", seed, r.Shape, q, name, got, err, want)
			}
			answered[name]++
		}
	}
	for _, name := range []string{"Nim", "single heaps", "quotient", "proof"} {
		if answered[name] < testkit.Rounds(5) {
			t.Errorf("only %d counts were by %s", answered[name], name)
		}
	}
}
