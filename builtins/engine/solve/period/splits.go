package period

import (
	"cmp"
	"math"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Splits finds the winning splits of one heap under an octal or hexadecimal code. With a period
// it does not try them all, since a huge heap has too many.
//
// Moving a period's worth of tokens from a smaller part to the largest changes no
// entry, so long as the smaller stays past the preperiod. Hence if a whole period of
// sizes for a part gives no win, no larger size does.
type Splits struct {
	Period
	Shape *game.Shape
	Heap  int
	// Beside returns the test of whether it wins to leave two parts beside a smallest one, which
	// is 0 in a split in two. The test must depend on the entries of the parts alone.
	Beside func(smallest int) (wins func(a, b int) bool)
}

// Each visits the winning splits in the order of the rules' moves, until visit returns false.
// A move's parts are valid during its visit only.
func (s Splits) Each(job *limits.Job, visit func(game.HeapMove) bool) error {
	return (&splitWalk{Splits: s, job: job, visit: visit}).run()
}

// EachFamily visits the winning splits that recur: their last part but one can take a period's worth
// of tokens from their last, again and again, which makes so many members. No two families share a move.
func (s Splits) EachFamily(job *limits.Job, visit func(first game.HeapMove, members int)) error {
	if s.Length == 0 {
		return nil
	}
	w := splitWalk{Splits: s, job: job, firstsOnly: true}
	w.visit = func(m game.HeapMove) bool {
		growing, shrinking := m.Parts[len(m.Parts)-2], m.Parts[len(m.Parts)-1]
		if more := (shrinking - growing) / (2 * s.Length); growing >= s.Preperiod && more > 0 {
			visit(m, 1+more)
		}
		return true
	}
	return w.run()
}

// A splitWalk is one pass through some Splits.
type splitWalk struct {
	Splits
	job   *limits.Job
	visit func(game.HeapMove) bool
	// firstsOnly leaves out the splits that repeat an earlier one a period on.
	firstsOnly bool

	parts [3]int
	done  bool
	err   error
}

func (w *splitWalk) run() error {
	for count, digit := range w.Shape.Octal {
		rest := w.Heap - count
		if digit&game.LeavesTwo != 0 {
			w.pairs(count, 0, rest)
		}
		if digit&game.LeavesThree != 0 {
			w.eachSize(1, rest/3, func(smallest int) bool { return w.pairs(count, smallest, rest-smallest) })
		}
	}
	return w.err
}

// pairs visits the wins that take count tokens, and leave rest in two parts beside the smallest. It reports whether there are any.
func (w *splitWalk) pairs(count, smallest, rest int) bool {
	wins, gap := w.Beside(smallest), 0
	if w.Shape.Unequal {
		gap = 1
	}
	w.err = cmp.Or(w.err, w.job.Stopped())
	return w.eachSize(max(1, smallest+gap), (rest-gap)/2, func(part int) bool {
		if !wins(part, rest-part) {
			return false
		}
		parts := append(w.parts[:0], smallest, part, rest-part)
		if smallest == 0 {
			parts = parts[1:]
		}
		w.done = !w.visit(game.HeapMove{Count: count, Parts: parts})
		return true
	})
}

// eachSize tries the sizes of a part from least to most, until a whole period of them has no win. It reports whether any had one.
func (w *splitWalk) eachSize(least, most int, try func(part int) (wins bool)) (anyWins bool) {
	end := math.MaxInt
	if w.Length > 0 {
		end = max(least, w.Preperiod) + w.Length
	}
	for part := least; part < end && part <= most && !w.done && w.err == nil; part++ {
		if try(part) {
			anyWins = true
			if !w.firstsOnly {
				end = max(end, part+1+w.Length)
			}
		}
	}
	return anyWins
}
