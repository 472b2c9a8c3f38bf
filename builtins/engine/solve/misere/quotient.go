package misere

import (
	"fmt"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/engine/solve/period"
)

// Quotient is a monoid that is verified for every sum of the heaps that it covers:
// such a sum is lost just if the product of its heaps' classes is. It never changes.
type Quotient struct {
	*monoid.Monoid
	// Classes holds the element of each heap that was verified, from heap 0.
	Classes []monoid.Element
	// Period is 0, unless it is proved that heaps n and n+Period have the same class
	// for every n >= Preperiod. Both are then the least such numbers.
	Period, Preperiod int
	// Stopped says which limit ended the search before the heap that was asked for,
	// or is "". It proves nothing about the size of the whole quotient.
	Stopped string
}

// Heaps returns the largest heap that was verified.
func (q Quotient) Heaps() int { return len(q.Classes) - 1 }

// Covers reports whether q knows the class of a heap.
func (q Quotient) Covers(heap int) bool { return heap < len(q.Classes) || q.Period > 0 }

// Class returns the element of a heap that q covers.
func (q Quotient) Class(heap int) monoid.Element {
	if heap >= len(q.Classes) {
		heap, _ = q.Repetition().Reduce(heap)
	}
	return q.Classes[heap]
}

// Repetition returns the period of the classes, which is all zeros if none is proved.
func (q Quotient) Repetition() period.Period {
	return period.Period{Length: q.Period, Preperiod: q.Preperiod}
}

// Element returns the element of a position, or an error if q does not cover its heaps.
func (q Quotient) Element(heaps []int) (monoid.Element, error) {
	if i := slices.IndexFunc(heaps, func(heap int) bool { return !q.Covers(heap) }); i >= 0 {
		return 0, fmt.Errorf("this quotient is verified for heaps up to %d, and says nothing of heap %d", q.Heaps(), heaps[i])
	}
	return q.product(heaps), nil
}

// product returns the element of some heaps that q covers.
func (q Quotient) product(heaps []int) (x monoid.Element) {
	for _, heap := range heaps {
		x = q.Times[q.Class(heap)][x]
	}
	return x
}

// Outcome returns the outcome of an element's positions, for the player to move.
func (q Quotient) Outcome(x monoid.Element) game.Outcome { return game.WonIf(!q.Lost[x]) }
