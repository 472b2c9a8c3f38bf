package solve

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Table answers for every position up to some bounds, each as the start of a
// game. It never uses the formula.
type Table struct {
	Rules  *game.Ruleset
	Bounds game.Heaps
	// Of says whether each entry is a Grundy value or a game.Outcome.
	Of method.Quantity

	analyzer *Analyzer
	method   method.Method // that which answers for the bounds themselves
}

// Tabulate computes a table, or refuses before any work one that cannot fit.
func (a *Analyzer) Tabulate(job *limits.Job, bounds game.Heaps, what method.Quantity) (_ *Table, err error) {
	if err := a.enter(job, bounds); err != nil {
		return nil, err
	}
	defer a.lock.Release()
	if what == method.Values {
		if err := a.checkValues(); err != nil {
			return nil, err
		}
	}
	a.used, err = a.exact.Prepare(job, new(a.Rules.At(bounds)), what)
	return &Table{Rules: a.Rules, Bounds: bounds, Of: what, analyzer: a, method: a.used.Method}, err
}

// TabulateEither computes Grundy values or, where there are none, outcomes.
func (a *Analyzer) TabulateEither(job *limits.Job, bounds game.Heaps) (*Table, error) {
	t, err := a.Tabulate(job, bounds, method.Values)
	if err == nil && a.Rules.HasHooks() { // which may show only later that there are no values
		err = t.Each(job, func(game.Heaps, int) error { return nil })
	}
	if errors.Is(err, method.ErrNoValues) {
		return a.Tabulate(job, bounds, method.Outcomes)
	}
	return t, err
}

// HasValues reports whether the entries are Grundy values.
func (t *Table) HasValues() bool { return t.Of == method.Values }

// At returns the entry for a position within the bounds.
func (t *Table) At(job *limits.Job, heaps game.Heaps) (int, error) {
	a := t.analyzer
	if err := a.enter(job, heaps); err != nil {
		return 0, err
	}
	defer a.lock.Release()
	p := t.Rules.At(heaps)
	if t.HasValues() {
		return a.grundy(job, &p)
	}
	outcome, err := a.decide(job, a.exact, &p)
	return int(outcome), err
}

// Each visits every position, and its entry, in lexicographic order. The heaps
// are valid during the visit only.
func (t *Table) Each(job *limits.Job, visit func(game.Heaps, int) error) error {
	task := job.Begin("positions", int(min(t.Bounds.Positions(), game.MaxTokens)))
	defer task.End()
	heaps := make(game.Heaps, len(t.Bounds))
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, t.Bounds) {
		entry, err := t.At(job, heaps)
		if err == nil {
			err = visit(heaps, entry)
		}
		if err == nil && (done%1024 == 0 || t.Rules.HasHooks()) {
			err = task.Step(done)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// EachWith visits the positions whose entry is want, in lexicographic order. If
// sorted, it keeps those whose heaps ascend.
func (t *Table) EachWith(job *limits.Job, want int, sorted bool, visit func(game.Heaps) error) error {
	lister, lists := t.method.(method.LostLister)
	if !lists || t.Of != method.Outcomes || game.Outcome(want) != game.Lost {
		return t.Each(job, func(heaps game.Heaps, entry int) error {
			if entry != want || sorted && !slices.IsSorted(heaps) {
				return nil
			}
			return visit(heaps)
		})
	}
	if err := t.analyzer.enter(job, t.Bounds); err != nil {
		return err
	}
	lost, err := lister.LostWithin(job, t.Bounds)
	t.analyzer.lock.Release()
	if err != nil {
		return err
	}
	for heaps := range lost {
		err := job.Stopped()
		if err == nil && (!sorted || slices.IsSorted(heaps)) {
			err = visit(heaps)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// TableFor returns what to tabulate to find the positions with a Grundy value
// or, if value is nil, the P-positions.
func TableFor(value *int) method.Quantity {
	if value == nil {
		return method.Outcomes
	}
	return method.Values
}
