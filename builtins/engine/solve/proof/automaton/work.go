package automaton

import "nimlab/builtins/base/limits"

// Work is a chain of constructions that share one error, so that they can be written as plain expressions.
//
// Once it has failed, each construction returns an empty set at once, and all that follows from those
// means nothing. Only Run makes a Work, and it lets no such result out. What outlives the
// Work in any other way, as in a cache, may be kept only if it has not Failed.
type Work struct {
	Job *limits.Job
	err error
}

// Run returns the result of some steps, or else just the first error among them.
func Run[T any](job *limits.Job, steps func(*Work) T) (T, error) {
	w := &Work{Job: job}
	result := steps(w)
	if w.err != nil {
		var none T
		return none, w.err
	}
	return result, nil
}

// Fail ends the work with an error, unless that is nil or there was one before.
func (w *Work) Fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// Failed reports whether there has been an error. A job that has stopped is one.
func (w *Work) Failed() bool {
	w.Fail(w.Job.Stopped())
	return w.err != nil
}

// Reserve fails unless the memory limit leaves room for something.
func (w *Work) Reserve(what string, need limits.Bytes) {
	if w.err == nil {
		w.err = w.Job.Reserve(what, need)
	}
}
