package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/count"
	"nimlab/builtins/present/report"
)

// Count asks how many P-positions lie within some bounds.
type Count struct {
	Analyzer *solve.Analyzer
	count.Query
	// Heaps, if not nil, is the number of heaps, which then share the one bound. So they do where the rules fix their number.
	Heaps *int
}

// Ask counts the positions.
func (q Count) Ask(job *limits.Job) (c report.Count, err error) {
	rules, heaps := q.Analyzer.Rules, len(q.Bounds)
	if heaps == 1 && rules.FixesHeaps() {
		heaps = len(rules.Start)
	}
	heaps = *cmp.Or(q.Heaps, new(heaps))
	switch {
	case heaps < 1 || heaps > game.MaxIndependentHeaps:
		return c, fmt.Errorf("heaps: got %d, want a number from 1 to %d", heaps, game.MaxIndependentHeaps)
	case len(q.Bounds) == 1:
		q.Bounds = slices.Repeat(q.Bounds, heaps)
	case len(q.Bounds) != heaps:
		return c, errors.New("heaps goes with one bound, which then serves for all")
	}
	c.Rules, c.Query = rules, q.Query
	c.Result, err = count.Positions(job, q.Analyzer, q.Query)
	return c, err
}
