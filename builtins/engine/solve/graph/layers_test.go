package graph

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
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
		testkit.Check(t, errors.Join(s.Prepare(job, bounds, method.Outcomes), s.Prepare(job, bounds, method.Values)))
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

// A sweep also fills the planes of the turn, the last move and the state. Without forks there is none.
func TestLayersAgreeWithTheSearchInEveryContext(t *testing.T) {
	t.Parallel()
	job, corner := limits.NewJob(t.Context()), game.Heaps{47, 47}
	for seed := range uint64(24) {
		var solvers [2]*solver
		for i := range solvers {
			code, rnd := game.Code(nil), rand.New(rand.NewPCG(seed, 22))
			if i == 0 {
				code = readingCode{sharedCode{new(atomic.Int64)}}
			}
			solvers[i] = newSolver(solvetest.Rules(t, contextSpec(t, rnd, seed, code)))
		}
		for _, heaps := range []game.Heaps{corner, {46, 47}, {30, 9}, {2, 41}} {
			var got [2][2]int
			for i, s := range solvers {
				outcome, moves, err := s.Remoteness(job, new(s.rules.At(heaps)))
				if got[i] = [2]int{int(outcome), moves}; err != nil {
					t.Fatal(err)
				}
			}
			if got[0] != got[1] {
				t.Fatalf("seed %d, at %v: got %v, want %v", seed, heaps, got[0], got[1])
			}
		}
		if swept := solvers[0].remoteness.swept; swept != corner[0]+1 && seed%4 < 2 {
			t.Errorf("seed %d: the sweep ended at %d", seed, swept)
		}
	}
}

// readingCode is a sharedCode that may read any field.
type readingCode struct{ sharedCode }

func (readingCode) Reads() game.Fields { return game.AllFields }

// contextSpec draws, by turns, rules with a judge, with sides, with a hook that sometimes reads the last move, and with a state.
func contextSpec(t *testing.T, rnd *rand.Rand, seed uint64, code game.Code) game.Spec {
	salt, s := rnd.IntN(1000), game.Spec{Start: game.Heaps{0, 0}}
	s.Amounts = []int{1, 2 + rnd.IntN(2)}
	allow := &game.Hook[func(*game.View, game.Move) (bool, error)]{Code: code, Run: func(v *game.View, m game.Move) (bool, error) {
		if p := v.Position; seed%4 == 2 && mix(salt, p.Heaps...)%(1+int(seed)*20) == 0 {
			v.Note(game.Last)
			return p.LastCount != m.Count, nil
		}
		return mix(salt, m.To...)%9 != 0, nil
	}}
	switch seed % 4 {
	case 0:
		s.Judge = &game.Hook[func(*game.View) (game.Verdict, error)]{Code: code, Run: func(v *game.View) (game.Verdict, error) {
			return game.Verdict{Winner: game.Winner(max(0, mix(salt, v.Position.Heaps...)%200-196))}, nil
		}}
	case 1:
		other := s
		other.Amounts, s.Allow = []int{1, 4}, allow
		s = game.Spec{Start: s.Start, Left: solvetest.Rules(t, s), Right: solvetest.Rules(t, other)}
	case 2:
		s.Allow = allow
	default:
		s.State = 0.0
		s.Options = &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Code: code, Run: func(v *game.View, offer func(*game.MoveRequest) bool) error {
			if p := v.Position; p.Heaps[0] > 4 && mix(salt+int(p.State.(float64)), p.Heaps...)%2 == 0 {
				offer(&game.MoveRequest{To: game.Heaps{p.Heaps[0] - 5, p.Heaps[1]}, State: 1 - p.State.(float64)})
			}
			return nil
		}}
	}
	return s
}

// The hook here waits for ever at heaps that the question does not lead to.
func TestSweepLeavesAHookThatNeverReturns(t *testing.T) {
	t.Parallel()
	s := game.Spec{Start: game.Heaps{0, 0}}
	s.Options = &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Code: sharedCode{new(atomic.Int64)}}
	s.Options.Run = func(v *game.View, offer func(*game.MoveRequest) bool) error {
		heaps := v.Position.Heaps
		if heaps[0] == 0 {
			<-v.Job.Done()
			return v.Job.Stopped()
		}
		for i := range heaps {
			to := slices.Clone(heaps)
			if to[i]--; to[i] > 0 {
				offer(&game.MoveRequest{To: to})
			}
		}
		return nil
	}
	r := solvetest.Rules(t, s)
	if value, err := newSolver(r).Grundy(limits.NewJob(t.Context()), new(r.At(game.Heaps{60, 61}))); value != 1 || err != nil {
		t.Errorf("got %d, %v; want 1, as every game lasts 119 moves", value, err)
	}
}
