package lab

import (
	"cmp"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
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

// Repetition answers Period.
type Repetition struct{ solve.Repetition }

// Ask looks for the period.
func (q Period) Ask(job *limits.Job) (Repetition, error) {
	find := q.Analyzer.ProvePeriod
	if q.Observe {
		find = q.Analyzer.FindPeriod
	}
	found, err := find(job, *cmp.Or(q.Limit, new(solve.NoLimit)))
	return Repetition{found}, err
}

// Write implements Result.
func (r Repetition) Write(job *limits.Job, out io.Writer, format report.Format) error {
	return report.Period(job, out, r.Repetition, format)
}

// Quotient asks for the misère quotient, of the heaps up to Limit as in Period.
type Quotient struct {
	Analyzer *solve.Analyzer
	Limit    *int
}

// MisereQuotient answers Quotient.
type MisereQuotient struct {
	misere.Quotient
	rules *game.Ruleset
}

// Ask finds the quotient.
func (q Quotient) Ask(job *limits.Job) (found MisereQuotient, err error) {
	found.rules = q.Analyzer.Rules
	if err := misere.CheckRules(found.rules); err != nil {
		return found, err
	}
	_, err = solve.Use(job, q.Analyzer, func(solver *misere.Solver) (err error) {
		found.Quotient, err = solver.Quotient(job, *cmp.Or(q.Limit, new(solve.NoLimit)))
		return err
	})
	return found, err
}

// Write implements Result.
func (q MisereQuotient) Write(_ *limits.Job, out io.Writer, format report.Format) error {
	return report.Quotient(out, q.rules, q.Quotient, format)
}
