package lab

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/present/report"
)

// Period asks where the table of single heaps starts to repeat.
type Period struct {
	Analyzer *solve.Analyzer
	// Limit is the largest heap to look at, or nil for a few seconds' work.
	Limit *int
	// Observe asks, where there is no proof, for the period that the table seems to have.
	Observe bool
}

// Ask looks for the period.
func (q Period) Ask(job *limits.Job) (report.Period, error) {
	find := q.Analyzer.ProvePeriod
	if q.Observe {
		find = q.Analyzer.FindPeriod
	}
	found, err := find(job, *cmp.Or(q.Limit, new(solve.NoLimit)))
	return report.Period{Repetition: found}, err
}

// Quotient asks for the misère quotient, of the heaps up to Limit as in Period.
type Quotient struct {
	Analyzer *solve.Analyzer
	Limit    *int
}

// Ask finds the quotient.
func (q Quotient) Ask(job *limits.Job) (found report.Quotient, err error) {
	found.Rules = q.Analyzer.Rules
	if err := misere.CheckRules(found.Rules); err != nil {
		return found, err
	}
	_, err = solve.Use(job, q.Analyzer, func(solver *misere.Solver) (err error) {
		found.Quotient, err = solver.Quotient(job, *cmp.Or(q.Limit, new(solve.NoLimit)))
		return err
	})
	return found, err
}
