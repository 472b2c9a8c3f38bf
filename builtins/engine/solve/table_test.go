package solve

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

// slowEntry works out the entry of a table from the whole graph of one start.
func slowEntry(job *limits.Job, t *Table, heaps game.Heaps) int {
	start := t.Rules.At(heaps)
	if valid, _ := t.Rules.IsValid(job, &start); !valid {
		return Invalid
	}
	node := solvetest.Explore(t.Rules, start)
	switch t.Of {
	case method.Values:
		return node.Grundy
	case method.Margins:
		return node.LeadToCome
	case method.Outcomes:
		return int(node.Outcome)
	}
	start.Turn = 2
	outcomes := node.Outcome.String() + " " + solvetest.Explore(t.Rules, start).Outcome.String()
	class, hasClass := map[string]string{"loss loss": "P", "win loss": "L", "loss win": "R", "win win": "N"}[outcomes]
	if !hasClass {
		class = "D"
	}
	return slices.Index(ClassNames, class)
}

func TestTablesOfEveryKindAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	job, tried := limits.NewJob(t.Context()), map[method.Quantity]int{}
	for kind, draw := range solvetest.Kinds {
		for seed := range testkit.Rounds(uint64(20)) {
			r := solvetest.Rules(t, draw(t, rand.New(rand.NewPCG(seed, 16))))
			table, err := NewAnalyzer(r).TabulateEither(job, r.Start)
			if err == nil {
				tried[table.Of]++
				err = table.EachCell(job, func(heaps game.Heaps, entry int) error {
					if want := slowEntry(job, table, slices.Clone(heaps)); entry != want {
						t.Fatalf("%s, seed %d, %+v at %v: got %d, want %d", kind, seed, r.Spec, heaps, entry, want)
					}
					return nil
				})
			}
			if err != nil {
				t.Fatalf("%s, seed %d: %v", kind, seed, err)
			}
		}
	}
	if len(tried) < 4 {
		t.Errorf("some kind of table never came up: %v", tried)
	}
}

// A period of outcomes or margins that is called proved must hold far past its proof.
func TestFoundPeriodsHoldFarBeyondTheirProof(t *testing.T) {
	const limit, last = 60, 300
	job, rnd, proved := limits.NewJob(t.Context()), rand.New(rand.NewPCG(5, 5)), 0
	for i := range 100 {
		amounts := []int{1 + rnd.IntN(4), 1 + rnd.IntN(9), 1 + rnd.IntN(9)}
		shape := game.Shape{Amounts: amounts, PointsTaken: i%2 == 0, Misere: i%2 == 1}
		want := solvetest.HeapValues(shape, last)
		for heap := range want {
			want[heap] = min(1, want[heap])
			if shape.PointsTaken {
				want[heap] = slowMargin(want[:heap], amounts)
			}
		}
		found, err := NewAnalyzer(solvetest.Rules(t, game.Spec{Shape: shape})).FindPeriod(job, limit)
		if first, period := found.Preperiod, found.Length; err != nil || found.Proved && !slices.Equal(want[first:last+1-period], want[first+period:]) {
			t.Fatalf("%+v: got %+v, %v", shape, found, err)
		}
		if found.Proved {
			proved++
			huge := game.Heaps{last + found.Length*1e12}
			if got, err := found.Table.At(job, huge); err != nil || shape.PointsTaken && got != want[last] || shape.Misere && min(1, got) != want[last] {
				t.Fatalf("%+v at %v: got %d, %v; want %d", shape, huge, got, err, want[last])
			}
		}
	}
	if proved < 60 {
		t.Errorf("only %d periods were proved", proved)
	}
}

// slowMargin returns the margin of the next heap, where a move earns what it takes.
func slowMargin(margins, amounts []int) int {
	var options []int
	for _, amount := range amounts {
		if amount <= len(margins) {
			options = append(options, amount-margins[len(margins)-amount])
		}
	}
	if options == nil {
		return 0
	}
	return slices.Max(options)
}
