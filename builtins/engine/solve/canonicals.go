package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/method"
)

// TabulateCanonicals computes the canonical value of every position up to some bounds.
func (a *Analyzer) TabulateCanonicals(job *limits.Job, bounds game.Heaps) (*Table, error) {
	if err := method.ReserveTable(job, bounds, method.Canonicals); err != nil {
		return nil, err
	}
	t := &Table{Rules: a.Rules, Bounds: bounds, Of: method.Canonicals, analyzer: a, canonical: map[partizan.Value]int{{}: 0}, canonicalNames: []string{"0"}}
	if err := a.Rules.Fits(bounds); err != nil {
		return nil, err
	}
	return t, t.Each(job, func(game.Heaps, int) error { return nil }) // which completes its Names
}

// canonicalEntry numbers the values in the order in which they come.
func (t *Table) canonicalEntry(job *limits.Job, p *game.Position) (int, error) {
	value, err := t.analyzer.canonicalValue(job, p)
	if entry, known := t.canonical[value]; known || err != nil {
		return entry, err
	}
	name, err := value.Text(job)
	if err == nil {
		t.canonical[value], t.canonicalNames = len(t.canonicalNames), append(t.canonicalNames, name)
	}
	return t.canonical[value], err
}
