package solve

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestProvedPeriodsHoldFarBeyondTheirProof(t *testing.T) {
	t.Parallel()
	const limit, last = 400, 1500
	rnd, proved := rand.New(rand.NewPCG(4, 4)), 0
	for i := range testkit.Rounds(400) {
		s := game.Shape{Octal: solvetest.RandomOctal(rnd, "01234567")}
		if i%2 == 0 {
			s = game.Shape{Amounts: []int{1 + rnd.IntN(9), 1 + rnd.IntN(20), 1 + rnd.IntN(30)}}
		}
		s.Misere = !s.Octal.Splits() && rnd.IntN(3) == 0
		r, want := solvetest.Rules(t, game.Spec{Shape: s}), solvetest.HeapValues(s, last)
		for heap := 0; s.Misere && heap <= last; heap++ {
			want[heap] = min(1, want[heap]) // the period is that of the outcomes
		}
		a := NewAnalyzer(r)
		proof, err := a.FindPeriod(limits.NewJob(t.Context()), limit)
		if p, first := proof.Length, proof.Preperiod; proof.Proved {
			proved++
			if !slices.Equal(want[first:last+1-p], want[first+p:]) || first > 0 && want[first-1] == want[first-1+p] {
				t.Fatalf("%+v: %+v is wrong", s, proof)
			}
		}
		wrong, err2 := a.Check(limits.NewJob(t.Context()), game.Heaps{last}, func(h game.Heaps) (Claim, error) {
			return claimOf(s.Misere, want[h[0]]), nil
		})
		if wrong != nil || errors.Join(err, err2) != nil {
			t.Fatalf("%+v: wrong at %v, %v, %v", s, wrong, err, err2)
		}
		if !s.Misere {
			checkWinsOfHeap(t, r, want, last-rnd.IntN(50))
		}
	}
	if proved < testkit.Rounds(150) {
		t.Errorf("only %d periods were proved", proved)
	}
}

func claimOf(misere bool, value int) Claim {
	if misere {
		return Claim{Of: method.Outcomes, Entry: value}
	}
	return Claim{Of: method.Values, Entry: value}
}

// checkWinsOfHeap checks the winning moves of a heap that lies past the period.
func checkWinsOfHeap(t *testing.T, r *game.Ruleset, values []int, heap int) {
	g, _ := r.Begin(limits.NewJob(t.Context()), game.Heaps{heap}, 1)
	all, _ := g.Moves(limits.NewJob(t.Context()))
	want := slices.DeleteFunc(all, func(m game.Move) bool { return values[m.To[0]]^values[m.To[len(m.To)-1]]*(len(m.To)-1) != 0 })
	if got, err := NewAnalyzer(r).Answer(limits.NewJob(t.Context()), g, AskWinning); err != nil || !slices.Equal(spell(got.Moves), spell(want)) {
		t.Fatalf("%+v, heap %d: got %v, %v; want %v", r.Shape, heap, got.Moves, err, want)
	}
}
