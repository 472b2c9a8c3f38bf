package heap

import (
	"context"
	"errors"
	"math/rand/v2"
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

func TestStoppedSearchForAPeriodIsAnError(t *testing.T) {
	s := newSingleHeaps(solvetest.Rules(t, game.Spec{Shape: game.Shape{Amounts: []int{1, 3}}}))
	s.effort = unaskedEffort // as after a look that found nothing
	job, cancel := limits.NewJob(t.Context()).Cancellable()
	cancel(nil)
	if value, err := s.heapValue(job, 1e15); !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v; want the reason for stopping", value, err)
	}
}
