package graph

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

// sharedCode stands for hooks that are plain Go and read no field, so that any goroutine may run them.
type sharedCode struct{ forks *atomic.Int64 }

func (sharedCode) Reads() game.Fields { return 0 }

func (sharedCode) WhyInterpreted() string { return "" }

func (c sharedCode) ForkHooks(hooks *game.Hooks) game.Hooks {
	c.forks.Add(1)
	return *hooks
}

func mix(salt int, numbers ...int) int {
	for _, n := range numbers {
		salt = (salt*31 + n) * 2654435761 % 1000003
	}
	return salt
}

// layeredSpec draws rules of three heaps. Some have moves that take nothing, which a layer cannot use.
func layeredSpec(rnd *rand.Rand, code game.Code) game.Spec {
	salt, shifts := rnd.IntN(1000), rnd.IntN(3) == 0
	s := game.Spec{Start: game.Heaps{0, 0, 0}}
	s.Amounts, s.Misere, s.Symmetric = []int{1 + rnd.IntN(2), 2 + rnd.IntN(4)}, rnd.IntN(3) == 0, !shifts && rnd.IntN(2) == 0
	s.Valid = &game.Hook[func(*limits.Job, game.Heaps) (bool, error)]{Code: code, Run: func(_ *limits.Job, heaps game.Heaps) (bool, error) {
		return mix(salt, slices.Max(heaps), heaps.Tokens())%7 != 0, nil
	}}
	if shifts {
		s.Options = &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Code: code}
		s.Options.Run = func(v *game.View, offer func(*game.MoveRequest) bool) error {
			if h := v.Position.Heaps; h[0] > 0 && mix(salt, h...)%40 == 0 {
				offer(&game.MoveRequest{To: game.Heaps{h[0] - 1, h[1] + 1, h[2]}})
			}
			return nil
		}
	}
	return s
}

func TestLayersAgreeWithTheReference(t *testing.T) {
	job, bounds := limits.NewJob(t.Context()), game.Heaps{12, 12, 12}
	for seed := range uint64(10) {
		code := sharedCode{new(atomic.Int64)}
		r := solvetest.Rules(t, layeredSpec(rand.New(rand.NewPCG(seed, 21)), code))
		s, want := newSolver(r), newTableReference(t, r.Spec)
		if err := errors.Join(s.Prepare(job, bounds, method.Outcomes), s.Prepare(job, bounds, method.Values)); err != nil {
			t.Fatal(err)
		}
		for heaps, more := make(game.Heaps, 3), true; more; more = game.Next(heaps, bounds) {
			p := r.At(slices.Clone(heaps))
			if valid, _ := r.IsValid(job, &p); !valid {
				continue
			}
			outcome, err := s.Outcome(job, &p)
			value, err2 := s.Grundy(job, &p)
			if wanted := want(p); err != nil || err2 != nil || outcome != wanted.outcome || value != wanted.value {
				t.Fatalf("seed %d, at %v: got %v and %d, %v, %v; want %+v", seed, heaps, outcome, value, err, err2, wanted)
			}
		}
		if code.forks.Load() == 0 {
			t.Errorf("seed %d: the table was not swept by layers", seed)
		}
	}
}

type results struct {
	outcome game.Outcome
	value   int
}

// newTableReference solves by the definitions, for rules that read nothing but the heaps.
func newTableReference(t *testing.T, spec game.Spec) func(game.Position) results {
	ref, known := solvetest.NewReference(solvetest.Rules(t, spec)), map[[3]int]results{}
	var solve func(game.Position) results
	solve = func(p game.Position) results {
		r, ok := known[[3]int(p.Heaps)]
		if ok {
			return r
		}
		moves, values := ref.LegalMoves(p), map[int]bool{}
		r.outcome = game.WonIf(len(moves) == 0 && spec.Misere)
		for _, m := range moves {
			after := solve(ref.After(p, m))
			r.outcome, values[after.value] = max(r.outcome, after.outcome.Opposite()), true
		}
		for values[r.value] {
			r.value++
		}
		known[[3]int(p.Heaps)] = r
		return r
	}
	return solve
}
