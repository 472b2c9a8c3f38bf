package heap

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestSparseValuesAgreeWithTheTable(t *testing.T) {
	for seed, tried := uint64(0), 0; tried < 20; seed++ {
		spec := solvetest.RandomSpec(rand.New(rand.NewPCG(seed, 5)), 1, false, false)
		if spec.Moves == nil {
			continue
		}
		spec.Largest, tried = false, tried+1
		s := newSingleHeaps(solvetest.Rules(t, spec))
		for heap := 300; heap > 250; heap-- {
			got, err := s.sparseValue(limits.NewJob(t.Context()), heap)
			if want, wantErr := s.heapValue(limits.NewJob(t.Context()), heap); !errors.Is(err, wantErr) || got != want {
				t.Fatalf("seed %d, heap %d: got %d, %v; want %d", seed, heap, got, err, want)
			}
		}
	}
}

func TestObserveAgreesWithItsDefinition(t *testing.T) {
	rnd := rand.New(rand.NewPCG(6, 6))
	for range 3000 {
		list := make([]int, rnd.IntN(16))
		for i, p, saltus, start := 0, 1+rnd.IntN(5), rnd.IntN(3), rnd.IntN(8); i < len(list); i++ {
			list[i] = rnd.IntN(3)
			if i >= start+p {
				list[i] = list[i-p] + saltus
			}
		}
		var want Period
		for start, n := 0, len(list); 2*start <= n && want.Period == 0; start++ {
			for p := 1; start+max(2*p, p+2) <= n && want.Period == 0; p++ {
				saltus := list[start+p] - list[start]
				if slices.EqualFunc(list[start:n-p], list[start+p:], func(a, b int) bool { return b-a == saltus }) {
					want = Period{p, start, saltus}
				}
			}
		}
		if got, _ := Observe(list); got != want {
			t.Fatalf("%v: got %+v, want %+v", list, got, want)
		}
	}
}

func TestStoppedLookForAPeriodIsAnError(t *testing.T) {
	s := newSingleHeaps(solvetest.Rules(t, game.Spec{Shape: game.Shape{Amounts: []int{1, 3}}}))
	s.effort = lookEffort // as after a look that found nothing
	job, cancel := limits.NewJob(t.Context()).Cancellable()
	cancel(nil)
	if value, err := s.heapValue(job, 1e15); !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v; want the reason for stopping", value, err)
	}
}
