package conditions

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/runtime/vm/native"
)

// This file reads the hooks that offer moves: options, and a moves function. Each move that
// a run offers is one family: what the run has assumed so far, and where the move leads.

// offers is what all the runs of such a hook share.
type offers struct {
	// moves may still speak of the rounds of loops.
	moves linear.Condition
	// add offers one entry of the list that the hook returns.
	add func(r *reader, entry value)
	// list is the table, if any, whose items were offered as they were appended. The hook must return it.
	list *table

	care care
	// inline has the statements that have been seen to change the run around them.
	inline map[*native.Node]bool
}

// Options returns the moves that an options hook emits or returns.
func (h Hook) Options(layout *linear.Layout) (linear.Condition, error) {
	return readOffers(func() *reader { return h.gameReader(layout) }, (*reader).offerOption, func(r *reader) {
		if list := first(r.call(r.function, []value{viewRecord, opaque})); list != nil || r.offers.list != nil {
			r.offerList(list)
		}
	})
}

// HeapMoves relates a heap to what a moves function may leave of it.
func (h Hook) HeapMoves() (linear.Condition, error) {
	return readOffers(func() *reader { return &reader{tree: h.Tree, job: h.Job, given: 2} }, (*reader).offerHeapMove, func(r *reader) {
		if heap := r.variable(0); r.atMost(1.0, heap) {
			r.offerList(first(r.call(r.function, []value{heap})))
		}
	})
}

// readOffers tries each degree of care, until one can read the hook. All that can give the same moves.
func readOffers(newReader func() *reader, add func(*reader, value), run func(*reader)) (_ linear.Condition, failure error) {
	for _, degree := range []care{statementsApart, loopsApart, endlessLoopsApart} {
		r := newReader()
		r.offers = &offers{add: add, care: degree, inline: map[*native.Node]bool{}}
		moves, err := read(r, func() linear.Condition {
			if r.offers.moves = nil; degree == endlessLoopsApart {
				r.steps = maxSteps - maxSteps/20 // a last resort must not hold up the refusal
			}
			r.explore(func() {
				r.offers.list = nil
				run(r)
			})
			return r.withoutRounds(r.offers.moves)
		})
		if err == nil {
			return moves, nil
		}
		if degree == loopsApart { // whose reasons are the most to the point
			failure = err
		}
	}
	return nil, failure
}

// withoutRounds returns the moves that some rounds of the loops offer, each family once.
func (r *reader) withoutRounds(offered linear.Condition) linear.Condition {
	seen := map[string]bool{}
	offered = slices.DeleteFunc(offered, func(family linear.Family) bool {
		text := fmt.Sprint(family)
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
	moves, err := offered.Without(linear.Run(r.given, r.unknowns-r.given)...)
	r.check(err)
	return moves.Resized(r.unknowns, r.given)
}

// offerList offers the list that the hook has returned.
func (r *reader) offerList(v value) {
	if r.offers.list != nil && v != value(r.offers.list) {
		r.refuse("a list that grows with the heaps must be the one that the function returns")
	}
	list := r.toTable(v)
	list.openEnded = false
	for _, entry := range r.plainList(list) {
		r.offers.add(r, entry)
	}
}

// plainList returns the items of a table that has nothing else.
func (r *reader) plainList(v value) []value {
	items := r.items(v)
	if len(items) != len(r.toTable(v).entries) {
		r.fail()
	}
	return items
}

// offer notes the move for which some variables after it have some values.
func (r *reader) offer(variables []int, values []value) {
	var atoms linear.Family
	for i, variable := range variables {
		atoms = append(atoms, r.atom(linear.Equal, r.variable(variable), values[i]))
	}
	if move, possible := r.assumed.With(atoms...); possible {
		r.offers.moves = append(r.offers.moves, move)
	}
	if len(r.offers.moves) > maxRuns*4 {
		r.check(linear.ErrTooManyCases)
	}
}

// whole returns a number as a whole one. A run in which it may be a fraction is refused.
func (r *reader) whole(v value) value {
	s, varies := v.(sum)
	switch {
	case !varies && r.toConstant(v) == math.Floor(r.toConstant(v)) && math.Abs(r.toConstant(v)) <= maxNumerator:
		return v
	case !varies || !s.isWhole() && r.remainder(s, one).Sign() != 0:
		r.refuse("this line can give a move with a number that is not whole")
	}
	return sum{terms: s.terms, floored: true}
}

// wholeFrom is whole for a number that must not be less than some least.
func (r *reader) wholeFrom(least float64, v value) value {
	if v = r.whole(v); !r.atMost(least, v) {
		r.refuse("this line can give a move with a number below %v", least)
	}
	return v
}

// offerHeapMove offers an entry of a moves function's list: an amount, or the parts that are left.
func (r *reader) offerHeapMove(entry value) {
	heap, left := r.variable(0), value(0.0)
	if isNumber(entry) { // an amount larger than the heap would leave less than 0, and so is no move
		r.offer([]int{1}, []value{r.arithmetic(native.Sub, heap, r.wholeFrom(1, entry))})
		return
	}
	parts := 0
	for _, part := range r.plainList(entry) {
		if part = r.wholeFrom(0, part); r.atMost(part, 0.0) {
			continue
		}
		if left, parts = part, parts+1; parts > 1 {
			r.refuse("a proof is about a fixed number of heaps, and this may split one")
		}
		if r.atMost(heap, part) {
			r.fail()
		}
	}
	r.offer([]int{1}, []value{left})
}

// emit offers the heaps that it is given, or a list of them, or the table of a move.
func (r *reader) emit(arguments []value) {
	t, isTable := first(arguments).(*table)
	switch {
	case r.offers == nil || isTable && len(arguments) > 1:
		r.fail()
	case !isTable:
		r.offerHeaps(arguments, nil)
	case len(t.numberKeys()) > 0:
		r.offerHeaps(r.plainList(t), nil)
	default:
		r.offerOption(t)
	}
}

// offerOption offers an amount, or the table of a move.
func (r *reader) offerOption(entry value) {
	if isNumber(entry) {
		r.offerHeaps(r.heapsLess(entry, nil), nil)
		return
	}
	for key := range r.toTable(entry).entries {
		if !slices.Contains([]value{"count", "heap", "to", "state"}, key) {
			r.refuse("a move with the key %v is out of reach", key)
		}
	}
	count, heap, to := r.get(entry, "count"), r.get(entry, "heap"), r.get(entry, "to")
	after := []value{to}
	switch {
	case to == nil:
		after = r.heapsLess(count, heap)
	case !isNumber(to):
		after = r.plainList(to)
	}
	if to != nil && len(after) == r.game.Heaps &&
		(count != nil && !r.equal(count, r.taking(after)) || heap != nil && !r.equal(heap, r.onlyChange(after))) {
		r.refuse("this line can give a move with another count or heap than it says")
	}
	r.offerHeaps(after, r.get(entry, "state"))
}

// heapsLess returns the heaps after taking a count from one of them. A single heap need not be named.
func (r *reader) heapsLess(count, heap value) []value {
	heaps, index := r.heapsBefore(), 0
	if count = r.whole(count); heap != nil {
		if !r.atMost(r.wholeFrom(1, heap), float64(len(heaps))) {
			r.fail()
		}
		index = r.oneOf(r.whole(heap), 1, len(heaps)) - 1
	} else if len(heaps) > 1 && !r.equal(count, 0.0) {
		r.refuse("this line can give an amount that does not say which heap")
	}
	heaps[index] = r.arithmetic(native.Sub, heaps[index], count)
	return heaps
}

// offerHeaps offers the move that leaves some heaps, and sets a state unless that is nil.
func (r *reader) offerHeaps(after []value, state value) {
	g := &r.game
	if len(after) != g.Heaps {
		r.refuse("a proof is about a fixed number of heaps, and this changes it")
	}
	variables, values := linear.Run(g.Entries, g.Heaps), make([]value, g.Heaps)
	for i, heap := range after {
		values[i] = r.wholeFrom(0, heap)
	}
	var next value
	if state != nil {
		next = float64(r.stateIndex(state))
	}
	if g.State != 0 {
		variables, values = append(variables, g.Entries+g.State), append(values, cmp.Or(next, r.entry(g.State)))
	}
	r.offer(variables, values)
}

// stateIndex returns the index of a state, which it adds to the layout if it is new.
func (r *reader) stateIndex(state value) int {
	const mostValues = 64
	if _, varies := state.(sum); varies {
		if !r.atMost(r.wholeFrom(0, state), float64(mostValues-1)) {
			r.refuse("a state that depends on the heaps must be a whole number below %d; keep a larger one in a heap", mostValues)
		}
		state = float64(r.oneOf(r.whole(state), 0, mostValues-1))
	}
	if _, isText := state.(string); !isText && math.IsInf(r.toConstant(state), 0) {
		r.fail()
	}
	if !slices.Contains(r.game.States, any(state)) {
		if !r.canOccur() {
			r.abandon()
		}
		r.game.States = append(r.game.States, state)
	}
	return slices.Index(r.game.States, any(state))
}
