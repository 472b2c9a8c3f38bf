package game

// Forker is the Code of a hook that may be able to run without its script.
type Forker interface {
	// ForkHooks returns copies of some hooks that share nothing with them. Where a copy
	// cannot answer by itself, it fails with ErrNeedsScript.
	ForkHooks(hooks *Hooks) Hooks
}

// Fork returns the same rules for use on one other goroutine, until a script next runs.
// Their hooks fail with ErrNeedsScript where only the script could answer. It returns
// nil for rules with a hook that is never native, and for those with sides, parts or a judge.
func (r *Ruleset) Fork() *Ruleset {
	var forker Forker
	native := r.Inner() == nil && r.Judge == nil
	for _, h := range r.deciding().List() {
		able, ok := h.Code.(Forker)
		native, forker = native && ok && h.Code.WhyInterpreted() == "", able
	}
	if !native {
		return nil
	}
	fork := *r
	fork.noted = nil
	if forker != nil {
		fork.Hooks = forker.ForkHooks(r.deciding())
	}
	return &fork
}

// OwnLine is the least capacity for a list of heaps that is written for every move.
// It fills a cache line, so that forks on two cores do not slow each other down.
const OwnLine = 8
