package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

var job = limits.NewJob(context.Background())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal(constant int, weights ...int) linear.Atom {
	return linear.Atom{Weights: weights, Relation: linear.Equal, Constant: constant}
}

// taking is the move that takes x from the first heap and y from the second.
func taking(x, y int) linear.Family {
	return linear.Family{equal(x, 1, 0, -1, 0), equal(y, 0, 1, 0, -1)}
}

// wythoff returns Wythoff's game, with some more moves.
func wythoff(more ...linear.Family) *Game {
	firstShrinks, secondShrinks := linear.Atom{Weights: []int{-1, 0, 1, 0}, Constant: -1}, linear.Atom{Weights: []int{0, -1, 0, 1}, Constant: -1}
	return &Game{Heaps: 2, Valid: linear.Condition{nil}, Moves: append(linear.Condition{
		{firstShrinks, equal(0, 0, 1, 0, -1)}, {secondShrinks, equal(0, 1, 0, -1, 0)}, {firstShrinks, equal(0, 1, -1, -1, 1)},
	}, more...)}
}

// pairStates accepts Wythoff's pairs by their classical description in Zeckendorf's system: one
// heap ends in an even number of zeros, and the other is the same with one more zero.
func pairStates() []automaton.State {
	type edges = []automaton.Edge
	states := []automaton.State{{Accepts: true, Edges: edges{{Symbol: 1, To: 1}, {Symbol: 2, To: 4}}}}
	for _, larger := range []int32{1, 2} { // the column in which only the larger heap has a 1
		owed := int32(len(states))
		even, odd := owed+1, owed+2
		states = append(states,
			automaton.State{Edges: edges{{Symbol: 3 - larger, To: even}}},
			automaton.State{Accepts: true, Edges: edges{{Symbol: 0, To: odd}, {Symbol: larger, To: owed}}},
			automaton.State{Edges: edges{{Symbol: 0, To: even}, {Symbol: larger, To: owed}}})
	}
	return states
}

func drawn(states []automaton.State) *automaton.Set {
	return must(automaton.Drawn(job, numeration.Zeckendorf(), 2, states))
}

var pairs = drawn(pairStates())

func TestWythoffsPairsAreProved(t *testing.T) {
	if _, err := wythoff().Verify(job, []*automaton.Set{pairs}); err != nil {
		t.Error(err)
	}
}

// contradicts looks at every move from a position, to see that a claim is wrong there.
func contradicts(claim *automaton.Set, r *Refutation) bool {
	x, y := int(r.At[0].Int64()), int(r.At[1].Int64())
	claimed, canMove := claim.Tester(x+y), false
	for k := 1; k <= max(x, y); k++ {
		for _, to := range []game.Heaps{{x - k, y}, {x, y - k}, {x - k, y - k}} {
			canMove = canMove || slices.Min(to) >= 0 && claimed(to)
		}
	}
	return claimed([]int{x, y}) == canMove
}

// spoiled returns every automaton that differs from pairStates in one edge, or in whether one state accepts.
func spoiled() (variants [][]automaton.State) {
	for i := range pairStates() {
		flipped := pairStates()
		flipped[i].Accepts = !flipped[i].Accepts
		variants = append(variants, flipped)
		for column := range int32(4) {
			for to := int32(-1); int(to) < len(flipped); to++ {
				states := pairStates()
				states[i].Edges = slices.DeleteFunc(states[i].Edges, func(e automaton.Edge) bool { return e.Symbol == column })
				if to >= 0 {
					states[i].Edges = append(states[i].Edges, automaton.Edge{Symbol: column, To: to})
				}
				variants = append(variants, states)
			}
		}
	}
	return variants
}

func TestEachSpoiledAutomatonIsRefutedWithACounterExample(t *testing.T) {
	refuted := map[bool]int{}
	for _, states := range spoiled() {
		claim := drawn(states)
		if claim.Equal(pairs) {
			continue
		}
		_, err := wythoff().Verify(job, []*automaton.Set{claim})
		refutation, ok := errors.AsType[*Refutation](err)
		if !ok || !contradicts(claim, refutation) {
			t.Fatalf("%v gave %v", states, err)
		}
		refuted[claim.Has(refutation.At)]++
	}
	if refuted[true] < 50 || refuted[false] < 10 {
		t.Errorf("%d claims had too much and %d too little", refuted[true], refuted[false])
	}
}

func TestOneWrongDetailIsFoundHoweverFar(t *testing.T) {
	// These are Wythoff's pairs for n = 10^6 and 10^15, from the digits of phi.
	const x, y, farX, farY = 1618033, 2618033, 1618033988749894, 2618033988749894
	toggled := func(x, y int) *automaton.Set {
		return must(automaton.Run(job, func(w *automaton.Work) *automaton.Set {
			return pairs.Difference(w, automaton.All(w, pairs.System, 2).Restrict(w, linear.Condition{{equal(x, 1, 0), equal(y, 0, 1)}}))
		}))
	}
	misere := wythoff()
	misere.Misere = true
	for name, c := range map[string]struct {
		game   *Game
		claims []*automaton.Set
		at     [2]int
	}{
		"a far move":          {wythoff(taking(x, y)), []*automaton.Set{pairs}, [2]int{x, y}},
		"a very far move":     {wythoff(taking(farX, farY)), []*automaton.Set{pairs}, [2]int{farX, farY}},
		"a missing position":  {wythoff(), []*automaton.Set{toggled(farX, farY)}, [2]int{farX, farY}},
		"an extra position":   {wythoff(), []*automaton.Set{toggled(x+1, y)}, [2]int{x + 1, y}},
		"no positions":        {wythoff(), []*automaton.Set{automaton.None(pairs.System, 2)}, [2]int{}},
		"an end of misère":    {misere, []*automaton.Set{pairs}, [2]int{}},
		"a value given twice": {wythoff(), []*automaton.Set{pairs, pairs}, [2]int{}},
	} {
		_, err := c.game.Verify(job, c.claims)
		if refutation, ok := errors.AsType[*Refutation](err); !ok || fmt.Sprint(refutation.At) != fmt.Sprint(c.at) {
			t.Errorf("%s: got %v, want a refutation at %v", name, err, c.at)
		}
	}
}

// A check that is cut short sees only empty sets from then on, and so finds no fault.
func TestACheckThatIsCutShortProvesNothing(t *testing.T) {
	wrong := wythoff(taking(1618033, 2618033))
	for limit := time.Microsecond; ; limit += limit / 4 {
		var theorem *Theorem
		err := job.Timed(limit, func(job *limits.Job) (err error) {
			theorem, err = wrong.Verify(job, []*automaton.Set{pairs})
			return err
		})
		refutation, refuted := errors.AsType[*Refutation](err)
		if theorem != nil || refuted && fmt.Sprint(refutation.At) != "[1618033 2618033]" || !refuted && !job.Refused(err) {
			t.Fatalf("after %v, got the theorem %v and the error %v", limit, theorem, err)
		}
		if refuted {
			return
		}
	}
}

func TestAMoveThatKeepsTheTotalIsRefused(t *testing.T) {
	_, err := wythoff(taking(1_000_000, -1_000_000)).Verify(job, []*automaton.Set{pairs})
	if endless, ok := errors.AsType[*EndlessError](err); !ok || fmt.Sprint(endless.From, endless.To) != "[1000000 0] [0 1000000]" {
		t.Errorf("got %v", err)
	}
}
