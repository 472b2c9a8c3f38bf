package solve

import (
	"cmp"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof"
)

// Prove looks for a proof about games with as many heaps as the rules start with. Without
// one, the error is a *proof.Failure. A proof of the P-positions also serves later questions.
func (a *Analyzer) Prove(job *limits.Job, request proof.Request) (found *proof.Proof, err error) {
	request.Heaps = len(a.Rules.Start)
	if a.Rules.Octal.Splits() && request.Heaps == 1 && !request.Known {
		if request.Period, err = a.heapPeriod(job, cmp.Or(request.Time, proof.DefaultTime)); err != nil {
			return nil, err
		}
	}
	_, err = Use(job, a, func(finder proof.Finder) (err error) {
		found, err = finder.Prove(job, request)
		return err
	})
	if found != nil {
		found.Rules = a.Rules // the prover may have been made for the same rules under another name
	}
	return found, err
}

// heapPeriod looks, for at most some time, for a proof that the single heaps repeat.
func (a *Analyzer) heapPeriod(job *limits.Job, limit time.Duration) (*proof.HeapPeriod, error) {
	found := new(proof.HeapPeriod)
	err := job.Timed(limit, func(job *limits.Job) error {
		r, err := a.ProvePeriod(job, NoLimit)
		if err != nil || !r.Proved || r.Saltus != 0 {
			found.WhyNot = cmp.Or(r.WhyNot, "its values rise with each period")
			return err
		}
		entries, err := entriesOf[int](job, r.Table)
		if err == nil {
			found.Period, found.Entries = r.Period, entries
		}
		return err
	})
	if job.Refused(err) {
		found.WhyNot, err = "none was proved within the limits; the period command can look further", nil
	}
	return found, err
}
