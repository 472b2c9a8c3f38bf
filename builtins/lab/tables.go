package lab

import (
	"cmp"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/genus"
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

// Table answers Values. Whoever goes through it must then ask for its Shortfall.
type Table struct{ *solve.Table }

// Ask computes the table.
func (q Values) Ask(job *limits.Job) (Table, error) {
	table, err := q.Analyzer.TabulateEither(job, q.Bounds)
	return Table{table}, err
}

// Write implements Result.
func (t Table) Write(job *limits.Job, out io.Writer, format report.Format) error {
	return report.Values(job, out, t.Table, format)
}

// Canonicals asks for the canonical value of each position up to some bounds.
type Canonicals Values

// Ask computes the table.
func (q Canonicals) Ask(job *limits.Job) (Table, error) {
	table, err := q.Analyzer.TabulateCanonicals(job, q.Bounds)
	return Table{table}, err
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

// PositionList answers Positions. Whoever goes through it must then ask for its Shortfall.
type PositionList struct {
	*solve.Table
	entry  int
	sorted bool
}

// Ask finds the positions.
func (q Positions) Ask(job *limits.Job) (PositionList, error) {
	table, err := q.Analyzer.TabulateFor(job, q.Bounds, q.Value)
	return PositionList{table, *cmp.Or(q.Value, new(int(game.Lost))), q.Sorted}, err
}

// Each visits the positions in lexicographic order.
func (l PositionList) Each(job *limits.Job, visit func(game.Heaps) error) error {
	return l.EachWith(job, l.entry, l.sorted, visit)
}

// Write implements Result.
func (l PositionList) Write(job *limits.Job, out io.Writer, format report.Format) error {
	return report.Positions(job, out, l.Table, l.entry, l.sorted, format)
}

// Genera asks for the genus of each position up to some bounds.
type Genera Values

// GenusTable answers Genera.
type GenusTable struct {
	asked  Genera
	genera []*genus.Genus
}

// Ask finds the genera.
func (q Genera) Ask(job *limits.Job) (t GenusTable, err error) {
	t.asked = q
	t.genera, err = q.Analyzer.Genera(job, q.Bounds)
	return t, err
}

// Write implements Result.
func (t GenusTable) Write(_ *limits.Job, out io.Writer, format report.Format) error {
	return report.Genera(out, t.asked.Analyzer.Rules, t.asked.Bounds, t.genera, format)
}
