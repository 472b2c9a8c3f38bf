package rules

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
)

// IsSymmetric reports whether it is proved, for so many heaps of any size, that their order makes
// no difference: to which positions can occur, to a verdict, or to the moves, but for the order of
// the heaps that they leave. Rules that cannot be read are not. The error is why the job stopped.
func IsSymmetric(job *limits.Job, r *game.Ruleset, heaps int) (bool, error) {
	const mostHeaps = 16
	if readable := checkKeys(r, keys.With("loopy", "points")) == nil; !readable || heaps > mostHeaps || r.Points != nil {
		return false, nil
	}
	h, err := readHooks(job, r, heaps)
	if _, unread := errors.AsType[*OutOfReach](err); unread {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if exact := h.checkCounts() == nil; !exact || len(h.filters) > 0 || h.LastHeap != 0 && slices.Concat(h.moves, slices.Concat(h.verdicts[:]...)).Mentions(h.LastHeap) {
		return false, nil
	}
	// One exchange and one rotation give every order.
	for _, length := range []int{min(2, heaps), heaps} {
		before, both := linear.Run(0, 2*h.Entries), linear.Run(0, 2*h.Entries)
		for heap := range length {
			next := (heap + 1) % length
			before[heap], both[heap], both[h.Entries+heap] = next, next, h.Entries+next
		}
		for _, positions := range append(h.verdicts[:], h.validHeaps.Resized(heaps, 2*h.Entries)) {
			if !staysWithin(job, positions, before) {
				return false, job.Stopped()
			}
		}
		if !staysWithin(job, h.moves, both, before) {
			return false, job.Stopped()
		}
	}
	return true, nil
}

// staysWithin reports whether one of some ways to renumber the variables takes each family of a condition into the condition.
func staysWithin(job *limits.Job, c linear.Condition, ways ...[]int) bool {
	families := map[string]bool{}
	for _, family := range c {
		families[family.Text()] = true
	}
	for i := range c {
		fits := func(places []int) bool {
			moved := c[i:i+1].Renumbered(len(places), places)[0]
			return families[moved.Text()] || c.Covers(moved)
		}
		if job.Stopped() != nil || !slices.ContainsFunc(ways, fits) {
			return false
		}
	}
	return true
}
