package misere

import (
	"errors"
	"math"

	"nimlab/builtins/base/limits"
)

// The search for a quotient is bounded by a count of steps, and not by the clock, so
// that a question gets the same answer on any machine, whatever was asked before.
const (
	// leastSteps, which is too short to notice, is allowed for any position.
	leastSteps = 1 << 21
	// mostSteps, a few seconds' worth, is allowed where a search would never end.
	mostSteps = 1 << 29
	// unboundedSteps is for a user who has named the heap to reach.
	unboundedSteps = math.MaxInt
)

var errOutOfSteps = errors.New("the work allowed for it was used up")

// work counts the steps of one piece of the search for a quotient. It is a verify.Budget.
type work struct {
	job            *limits.Job
	spent, allowed int
}

// Spend counts some steps, and returns an error if the work must stop.
func (w *work) Spend(steps int) error {
	w.spent += steps
	if w.spent > w.allowed {
		return errOutOfSteps
	}
	return w.job.Stopped()
}

// Reserve refuses memory that would pass the job's limit.
func (w *work) Reserve(need limits.Bytes) error { return w.job.Reserve("this quotient", need) }
