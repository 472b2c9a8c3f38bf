package rules

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// tidy returns the same condition without its empty families, and without the inequalities
// that follow from the rest of their family. Each would multiply the states of the
// prover's automata. Any system decides which they are, so it uses the cheapest.
func tidy(job *limits.Job, variables int, condition linear.Condition) (kept linear.Condition, err error) {
	all, err := automaton.All(job, numeration.Base(2), variables)
	if err != nil {
		return nil, err
	}
	for _, family := range condition {
		members, err := all.Where(job, linear.Condition{family})
		if err != nil {
			return nil, err
		}
		if members.IsEmpty() {
			continue
		}
		for i, atom := range slices.Backward(family) {
			if atom.Relation != linear.AtMost {
				continue
			}
			fewer := slices.Delete(slices.Clone(family), i, i+1)
			wider, err := all.Where(job, linear.Condition{fewer})
			if err != nil {
				return nil, err
			}
			if wider.Equal(members) {
				family = fewer
			}
		}
		kept = append(kept, family)
	}
	return kept, nil
}
