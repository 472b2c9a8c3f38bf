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

// Theorem answers Prove. It has either a Proof or a Failure.
type Theorem struct {
	Proof   *proof.Proof
	Failure *proof.Failure
	rules   string
}

// Ask looks for the proof. To find none is no error.
func (q Prove) Ask(job *limits.Job) (Theorem, error) {
	found, err := q.Analyzer.Prove(job, q.Request)
	failure, failed := errors.AsType[*proof.Failure](err)
	if failed {
		err = nil
	}
	return Theorem{found, failure, describe.Title(q.Analyzer.Rules)}, err
}

// Write implements Result. As text it writes nothing of a failure, which the asker shows as an error.
func (t Theorem) Write(job *limits.Job, out io.Writer, format report.Format) error {
	switch {
	case format == report.JSON:
		return t.writeJSON(job, out)
	case t.Proof == nil:
		return nil
	}
	return theorem.Write(job, out, t.Proof)
}

func (t Theorem) writeJSON(job *limits.Job, out io.Writer) (err error) {
	record := struct {
		Rules      string  `json:"rules"`
		Proved     bool    `json:"proved"`
		Numeration *string `json:"numeration"`
		States     *int    `json:"states"`
		Statement  string  `json:"statement,omitempty"`
		Reason     string  `json:"reason,omitempty"`
	}{Rules: t.rules, Proved: t.Proof != nil}
	if t.Proof == nil {
		record.Reason = t.Failure.Why
		return report.WriteJSON(out, record)
	}
	record.Numeration, record.States = &t.Proof.Set.System.Name, new(t.Proof.Set.States())
	record.Statement, err = theorem.Description(job, t.Proof)
	if err != nil {
		return err
	}
	if record.Statement == "" {
		record.Statement = theorem.Summary(t.Proof)
	}
	return report.WriteJSON(out, record)
}
