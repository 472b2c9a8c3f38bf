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
	// Wins judges the parts that a split leaves, by their entries alone.
	Wins func(parts []int) bool
}

// Each visits the winning splits in the order of the rules' moves, until visit
// returns false. A move's parts are valid during its visit only.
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

	done bool
	err  error
}

func (w *splitWalk) run() error {
	for count, digit := range w.Shape.Octal {
		if digit&game.LeavesTwo != 0 {
			w.cut(count, make([]int, 2), 0, 1, w.Heap-count)
		}
		if digit&game.LeavesThree != 0 {
			w.cut(count, make([]int, 3), 0, 1, w.Heap-count)
		}
	}
	return w.err
}

// cut shares some tokens among the parts from number i on, in rising order from least.
// The move takes count tokens. It reports whether any way wins.
func (w *splitWalk) cut(count int, parts []int, i, least, tokens int) (anyWins bool) {
	end, gap, missing := math.MaxInt, 0, len(parts)-i
	if w.Length > 0 {
		end = max(least, w.Preperiod) + w.Length
	}
	if w.Shape.Unequal {
		gap = 1
	}
	w.err = cmp.Or(w.err, w.job.Stopped())
	for part, most := least, (tokens-gap)/missing; part < end && part <= most && !w.done && w.err == nil; part++ {
		parts[i], parts[i+1] = part, tokens-part
		var wins bool
		if missing > 2 {
			wins = w.cut(count, parts, i+1, part+gap, tokens-part)
		} else if wins = w.Wins(parts); wins {
			w.done = !w.visit(game.HeapMove{Count: count, Parts: parts})
		}
		if wins && !w.firstsOnly {
			end = max(end, part+1+w.Length)
		}
		anyWins = anyWins || wins
	}
	return anyWins
}
