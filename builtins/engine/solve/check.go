package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Claim is what someone says of a position.
type Claim struct {
	// Of says what is claimed. For Outcomes that is only whether the position is a P-position.
	Of method.Quantity
	// Entry is what a Table would hold. For Outcomes, any entry but 0 just denies a P-position.
	Entry int
}

func (c Claim) agreesWith(entry int) bool {
	if c.Of == method.Outcomes {
		return (c.Entry == 0) == (entry == 0)
	}
	return c.Entry == entry
}

// Check tests a claim on every valid position up to bounds, in lexicographic order.
// It returns the first counter-example, or nil.
func (a *Analyzer) Check(job *limits.Job, bounds game.Heaps, claim func(game.Heaps) (Claim, error)) (game.Heaps, error) {
	if err := a.Rules.Fits(bounds); err != nil {
		return nil, err
	}
	task := job.Begin("positions checked", int(min(bounds.Positions(), game.MaxTokens)))
	defer task.End()
	c := checker{Analyzer: a, bounds: bounds, claim: claim, tables: map[method.Quantity]*Table{}}
	heaps := make(game.Heaps, len(bounds))
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, bounds) {
		holds, err := c.holdsAt(job, heaps)
		if err == nil && done%64 == 0 {
			err = task.Step(done)
		}
		if err != nil {
			return nil, err
		}
		if !holds {
			return heaps, nil
		}
	}
	return nil, nil
}

// A checker makes a table for each quantity when the claim first speaks of it.
type checker struct {
	*Analyzer
	bounds game.Heaps
	claim  func(game.Heaps) (Claim, error)
	tables map[method.Quantity]*Table
}

// holdsAt tests the claim on one position. The claim is not asked about heaps that are not valid.
func (c *checker) holdsAt(job *limits.Job, heaps game.Heaps) (bool, error) {
	p := c.Rules.At(heaps)
	if valid, err := c.Rules.IsValid(job, &p); err != nil || !valid {
		return true, err
	}
	claim, err := c.claim(heaps)
	if err == nil && c.tables[claim.Of] == nil {
		c.tables[claim.Of], err = c.Tabulate(job, c.bounds, claim.Of)
	}
	if err != nil {
		return false, err
	}
	entry, err := c.tables[claim.Of].solve(job, &p)
	return claim.agreesWith(entry), err
}
