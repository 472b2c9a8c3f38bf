package lab

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/report"
)

// TableFormats are the formats of Values and Positions.
var TableFormats = []report.Format{report.Text, report.CSV, report.JSON, report.BFile, report.LaTeX}

// Values asks for what says most about each position up to some bounds: its Grundy
// value if the rules have those, and else its margin, its class or its outcome.
type Values struct {
	Analyzer *solve.Analyzer
	Bounds   game.Heaps
}

// Ask computes the table.
func (q Values) Ask(job *limits.Job) (report.Values, error) {
	table, err := q.Analyzer.TabulateEither(job, q.Bounds)
	return report.Values{Table: table}, err
}

// Canonicals asks for the canonical value of each position up to some bounds.
type Canonicals Values

// Ask computes the table.
func (q Canonicals) Ask(job *limits.Job) (report.Values, error) {
	table, err := q.Analyzer.TabulateCanonicals(job, q.Bounds)
	return report.Values{Table: table}, err
}

// Positions asks for the P-positions up to some bounds.
type Positions struct {
	Analyzer *solve.Analyzer
	Bounds   game.Heaps
	// Value, if not nil, asks for the positions with that Grundy value instead.
	Value *int
	// Sorted keeps only the positions whose heaps ascend.
	Sorted bool
}

// Ask finds the positions.
func (q Positions) Ask(job *limits.Job) (report.Positions, error) {
	table, err := q.Analyzer.TabulateFor(job, q.Bounds, q.Value)
	return report.Positions{Table: table, Entry: *cmp.Or(q.Value, new(int(game.Lost))), Sorted: q.Sorted}, err
}

// Genera asks for the genus of each position up to some bounds.
type Genera Values

// Ask finds the genera.
func (q Genera) Ask(job *limits.Job) (report.Genera, error) {
	genera, err := q.Analyzer.Genera(job, q.Bounds)
	return report.Genera{Rules: q.Analyzer.Rules, Bounds: q.Bounds, List: genera}, err
}
