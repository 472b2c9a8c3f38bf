package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Claim is what someone says of a position: its Grundy value, or whether it is lost.
type Claim struct {
	IsValue bool
	Value   int
	Lost    bool
}

func (c Claim) quantity() method.Quantity {
	if c.IsValue {
		return method.Values
	}
	return method.Outcomes
}

// Check tests a claim on every position up to bounds, in lexicographic order.
// It returns the first counter-example, or nil.
func (a *Analyzer) Check(job *limits.Job, bounds game.Heaps, claim func(game.Heaps) (Claim, error)) (game.Heaps, error) {
	if err := a.Rules.Fits(bounds); err != nil {
		return nil, err
	}
	task := job.Begin("positions checked", int(min(bounds.Positions(), game.MaxTokens)))
	defer task.End()
	tables := map[method.Quantity]*Table{}
	heaps := make(game.Heaps, len(bounds))
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, bounds) {
		c, err := claim(heaps)
		if err == nil && tables[c.quantity()] == nil {
			tables[c.quantity()], err = a.Tabulate(job, bounds, c.quantity())
		}
		if err != nil {
			return nil, err
		}
		entry, err := tables[c.quantity()].At(job, heaps)
		if err == nil && done%64 == 0 {
			err = task.Step(done)
		}
		if err != nil {
			return nil, err
		}
		if c.IsValue && c.Value != entry || !c.IsValue && c.Lost != (game.Outcome(entry) == game.Lost) {
			return heaps, nil
		}
	}
	return nil, nil
}
