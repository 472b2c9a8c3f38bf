package game

import "nimlab/builtins/base/limits"

// Forker is the Code of a hook that may be able to run without its script.
type Forker interface {
	// ForkHooks returns copies of some hooks that share nothing with them. Where a copy
	// cannot answer by itself, it calls the same hook of fallback.
	ForkHooks(hooks *Hooks, fallback Hooks) Hooks
}

// Fork returns the same rules for use on one other goroutine, until a script next runs.
// Their hooks fail with ErrNeedsScript where only the script could answer. It returns
// nil for rules with a hook that is never native, and for those with sides, parts or a judge.
func (r *Ruleset) Fork() *Ruleset {
	var forker Forker
	native := r.Inner() == nil && r.Judge == nil
	r.EachHook(func(key string, code Code) {
		able, ok := code.(Forker)
		if key != "formula" {
			native = native && ok && code.WhyInterpreted() == ""
			forker = able
		}
	})
	if !native {
		return nil
	}
	fork := *r
	fork.noted = nil
	if forker != nil {
		fork.Hooks = forker.ForkHooks(&r.Hooks, r.withoutScript())
	}
	return &fork
}

// withoutScript returns, for each hook that decides moves, one that always fails with ErrNeedsScript.
func (h *Hooks) withoutScript() Hooks {
	hooks := Hooks{
		Moves:   h.Moves.instead(func(*limits.Job, int) ([]HeapMove, error) { return nil, ErrNeedsScript }),
		Options: h.Options.instead(func(*View, func(*MoveRequest) bool) error { return ErrNeedsScript }),
		Allow:   h.Allow.instead(func(*View, Move) (bool, error) { return false, ErrNeedsScript }),
		Valid:   h.Valid.instead(func(*limits.Job, Heaps) (bool, error) { return false, ErrNeedsScript }),
		Points:  h.Points.instead(func(*View, Move) (int, error) { return 0, ErrNeedsScript }),
	}
	if h.Test != nil {
		hooks.Test = &VectorTest{Arity: h.Test.Arity, Run: func(*limits.Job, []int, []int) ([]bool, error) { return nil, ErrNeedsScript }}
	}
	return hooks
}

// instead returns a hook like h that runs something else, or nil if h is nil.
func (h *Hook[F]) instead(run F) *Hook[F] {
	if h == nil {
		return nil
	}
	return &Hook[F]{Run: run, ID: h.ID}
}

// OwnLine is the least capacity for a list of heaps that is written for every move.
// It fills a cache line, so that forks on two cores do not slow each other down.
const OwnLine = 8
