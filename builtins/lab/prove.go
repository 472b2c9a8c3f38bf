package lab

import (
	"errors"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
	"nimlab/builtins/present/theorem"
)

// Prove asks for a theorem about all sizes of as many heaps as the rules start with.
type Prove struct {
	Analyzer *solve.Analyzer
	proof.Request
}

// Theorem answers Prove. It has either a Statement, with its Proof, or a Failure.
type Theorem struct {
	*theorem.Statement
	Failure *proof.Failure
	rules   string
}

// Ask looks for the proof. To find none is no error.
func (q Prove) Ask(job *limits.Job) (Theorem, error) {
	found, err := q.Analyzer.Prove(job, q.Request)
	failure, failed := errors.AsType[*proof.Failure](err)
	t := Theorem{Failure: failure, rules: describe.Title(q.Analyzer.Rules)}
	switch {
	case failed:
		return t, nil
	case err == nil:
		t.Statement = theorem.Of(found)
	}
	return t, err
}

// Write implements Result. As text it writes nothing of a failure, which the asker shows as an error.
func (t Theorem) Write(job *limits.Job, out io.Writer, format report.Format) error {
	switch {
	case format == report.JSON:
		return t.writeJSON(job, out)
	case t.Failure == nil:
		return t.Statement.Write(job, out)
	}
	return nil
}

func (t Theorem) writeJSON(job *limits.Job, out io.Writer) (err error) {
	record := struct {
		Rules      string  `json:"rules"`
		Proved     bool    `json:"proved"`
		Numeration *string `json:"numeration"`
		States     *int    `json:"states"`
		Statement  string  `json:"statement,omitempty"`
		Source     string  `json:"source,omitempty"`
		Reason     string  `json:"reason,omitempty"`
	}{Rules: t.rules, Proved: t.Failure == nil}
	if t.Failure != nil {
		record.Reason = t.Failure.Why
		return report.WriteJSON(out, record)
	}
	record.Numeration, record.States = &t.Set.System.Name, new(t.Set.States())
	record.Statement, err = t.Words(job)
	if err == nil {
		record.Source, err = t.Source(job)
	}
	if err != nil {
		return err
	}
	if record.Statement == "" {
		record.Statement = t.Summary()
	}
	return report.WriteJSON(out, record)
}
