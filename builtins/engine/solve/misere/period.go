package misere

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// theoremFor returns the theorem by which the classes of some rules can be proved to repeat.
func theoremFor(rules *game.Ruleset) period.Theorem {
	if rules.Any || rules.Except != nil {
		return period.Theorem{Exempt: "amounts without a bound"}
	}
	theorem := period.TheoremFor(rules)
	theorem.Least = 1 // a heap that has lost a period must not vanish
	return theorem
}

// ProvePeriod implements period.Prover, for the outcomes of single heaps. If their classes
// in the quotient repeat, so do they, though perhaps sooner and with a shorter period.
func (s *Solver) ProvePeriod(job *limits.Job, limit int) (period.Search, error) {
	if !s.rules.Misere {
		return period.Search{}, method.ErrDeclined
	}
	if !s.finder.theorem.Applies() {
		return period.Search{Reached: limit, Exempt: s.finder.theorem.Exempt}, nil
	}
	q, err := s.Quotient(job, limit)
	if err != nil || q.Period == 0 {
		return period.Search{Reached: limit}, err
	}
	outcomes := make([]int, q.Preperiod+2*q.Period)
	for heap := range outcomes {
		outcomes[heap] = int(q.Outcome(q.Class(heap)))
	}
	return period.Search{Period: period.Tighten(outcomes, q.Period), Reached: q.Heaps()}, nil
}
