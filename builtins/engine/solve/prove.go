package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof"
)

// Prove looks for a proof about games with as many heaps as the rules start with. Without
// one, the error is a *proof.Failure. A proof of the P-positions also serves later questions.
func (a *Analyzer) Prove(job *limits.Job, request proof.Request) (found *proof.Proof, err error) {
	request.Heaps = len(a.Rules.Start)
	_, err = Use(job, a, func(finder proof.Finder) (err error) {
		found, err = finder.Prove(job, request)
		return err
	})
	if found != nil {
		found.Rules = a.Rules // the prover may have been made for the same rules under another name
	}
	return found, err
}
