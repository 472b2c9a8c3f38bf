package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/heap"
)

// Period looks, among the heaps up to limit, for a proof that the values of single heaps repeat.
func (a *Analyzer) Period(job *limits.Job, limit int) (period heap.Period, err error) {
	if why := heap.WhyNoPeriod(a.Rules); why != "" {
		return heap.Period{WhyNot: why}, nil
	}
	_, err = Use(job, a, func(prover heap.PeriodProver) (err error) {
		period, err = prover.ProvePeriod(job, limit)
		return err
	})
	return period, err
}
