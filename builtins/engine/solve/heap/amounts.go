package heap

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/octal"
	"nimlab/builtins/engine/solve/simpler"
)

// amountsFiller returns the fill of a table whose rules have a list of amounts, or a moves
// function that may come to one. entries is the table's narrow or its wide.
func amountsFiller[T uint16 | uint32](s *singleHeaps, entries *[]T) func(*limits.Job, *limits.Task, int) error {
	const fewHeaps = 200 // for which it is no trouble to call a function
	engine, amounts, listedTo := &octal.Subtraction[T]{Misere: s.Misere}, s.Amounts, 0
	var lister simpler.AmountLister
	if s.Moves != nil {
		lister, _ = s.Moves.Code.(simpler.AmountLister)
	}
	return func(job *limits.Job, task *limits.Task, last int) (err error) {
		if lister != nil && last > max(listedTo, fewHeaps) {
			ahead := max(last, 2*listedTo) // so that a run of ever larger questions does not list them for each
			if listed, ok := lister.Amounts(job, ahead); ok {
				amounts, listedTo = listed, ahead
			} else if job.Stopped() == nil {
				lister = nil
			}
		}
		if s.Moves != nil && last > listedTo {
			return s.fillFromMoves(job, task, last)
		}
		before := engine.Effort
		*entries, err = engine.Extend(job, task, *entries, amounts, last)
		s.effort += engine.Effort - before
		return err
	}
}
