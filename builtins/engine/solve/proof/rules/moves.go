package rules

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// A source is some moves that a ruleset lists together: those on one heap, one vector, the
// vectors of a test, one ray, or the options. Its variables are the entries before and after.
type source struct {
	key   string
	moves linear.Condition
	// side is the rules that give the moves. They are the whole rules, unless those have left and right.
	side *game.Ruleset
	// filter, if not nil, has the only amounts that the moves may take.
	filter *logic.Set
}

// sourcesOf returns the sources of impartial rules, or of one side, in the order in which it lists them.
func sourcesOf(job *limits.Job, r *game.Ruleset, layout *linear.Layout) (sources []source, err error) {
	add := func(key string, moves linear.Condition) {
		for i := 0; i < len(moves) && layout.State != 0; i++ { // only options can change the state
			moves[i] = append(moves[i], layout.Keeps(layout.State))
		}
		sources = append(sources, source{key: key, moves: moves, side: r})
	}
	onOneHeap, err := oneHeapMoves(job, r)
	if err != nil {
		return nil, &OutOfReach{"moves", err}
	}
	for heap := range layout.Heaps {
		add("moves", onHeap(layout, r, heap, onOneHeap))
	}
	for _, vector := range r.Vectors {
		add("vectors", linear.Condition{Vector(layout, vector)})
	}
	if r.AllowsVector != nil {
		moves, filter, err := tested(job, layout, linear.CodeOf(job, r.AllowsVector.Code))
		if err != nil {
			return nil, &OutOfReach{"vectors", err}
		}
		add("vectors", moves)
		sources[len(sources)-1].filter = filter
	}
	for _, ray := range r.Rays {
		add("rays", along(layout, ray))
	}
	if r.Options != nil {
		offered, err := linear.CodeOf(job, r.Options.Code).Options(layout)
		if err != nil {
			return nil, &OutOfReach{"options", err}
		}
		sources = append(sources, source{key: "options", moves: offered, side: r})
	}
	return sources, nil
}

// Vector returns the one move that takes some amounts.
func Vector(layout *linear.Layout, amounts []int) (family linear.Family) {
	for heap, amount := range amounts {
		family = append(family, linear.Is(layout.Fall(heap), amount))
	}
	return family
}

// onHeap returns the moves that change one heap as some moves on a single heap do.
func onHeap(layout *linear.Layout, r *game.Ruleset, heap int, onOneHeap linear.Condition) linear.Condition {
	var alone linear.Family // the other heaps stay, and are no larger if that is asked for
	for other := range layout.Heaps {
		if other == heap {
			continue
		}
		alone = append(alone, layout.Keeps(other))
		if r.Largest {
			alone = append(alone, linear.Atom{Weights: linear.Plus(layout.Before(other), -1, layout.Before(heap))})
		}
	}
	families := onOneHeap.Renumbered(2*layout.Entries, []int{heap, layout.Entries + heap})
	for i, family := range families {
		families[i] = slices.Concat(alone, family)
	}
	return linear.Union(families...)
}

// oneHeapMoves relates a single heap to what moves, except or octal may leave of it.
func oneHeapMoves(job *limits.Job, r *game.Ruleset) (moves linear.Condition, err error) {
	if r.Moves != nil {
		return linear.CodeOf(job, r.Moves.Code).HeapMoves()
	}
	amount, emptied := []int{1, -1}, linear.Atom{Weights: []int{0, 1}}
	if r.Any || r.Except != nil {
		moves = allBut(amount, r.Except)
	} else {
		moves = oneOf(amount, r.Amounts)
	}
	for count, digit := range r.Octal {
		family := linear.Family{linear.Is(amount, count)}
		switch digit {
		case game.LeavesNone:
			moves = append(moves, append(family, emptied))
		case game.LeavesOne:
			moves = append(moves, append(family, emptied.Opposites()...))
		case game.LeavesNone | game.LeavesOne:
			moves = append(moves, family)
		}
	}
	return moves, nil
}

// oneOf says that a sum has one of some values. It has a family for each run of them.
func oneOf(weights, values []int) (condition linear.Condition) {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	for first, last := 0, 0; last < len(values); last++ {
		if last+1 == len(values) || values[last+1] != values[last]+1 {
			condition, first = append(condition, between(weights, values[first], values[last])...), last+1
		}
	}
	return condition
}

// allBut says that a sum is positive, and has none of some rising values.
func allBut(weights, values []int) (condition linear.Condition) {
	least := 1
	for _, value := range values {
		condition, least = append(condition, between(weights, least, value-1)...), value+1
	}
	return append(condition, linear.Family{linear.AtLeast(weights, least)})
}

// between says that a sum is from least to most. It has no family if that cannot be.
func between(weights []int, least, most int) linear.Condition {
	return linear.Union(linear.Family{linear.AtLeast(weights, least), {Weights: weights, Constant: most}})
}

// tested returns the moves that a vectors function allows. It is only ever asked about amounts of 0 or
// more, which are not all 0. If it is not linear, the moves are all of those, and come with a filter.
func tested(job *limits.Job, layout *linear.Layout, code linear.Code) (moves linear.Condition, filter *logic.Set, err error) {
	condition, err := code.Condition(layout.Heaps)
	if err != nil {
		if condition, filter = (linear.Condition{nil}), bitFilter(job, code, layout.Heaps); filter == nil {
			return nil, nil, err
		}
	}
	var amounts [][]int
	var asked linear.Condition // by the first heap that gives something
	var earlierStay linear.Family
	for first := range layout.Heaps {
		family := append(slices.Clip(earlierStay), linear.AtLeast(layout.Fall(first), 1))
		for later := first + 1; later < layout.Heaps; later++ {
			family = append(family, linear.AtLeast(layout.Fall(later), 0))
		}
		amounts, asked = append(amounts, layout.Fall(first)), append(asked, family)
		earlierStay = append(earlierStay, layout.Keeps(first))
	}
	moves, err = asked.And(condition.Substitute(amounts))
	return moves, filter, err
}

// bitFilter returns the amounts that a vectors function allows, if bit operations are all that it adds to what is linear.
func bitFilter(job *limits.Job, code linear.Code, heaps int) *logic.Set {
	withBits, ok := code.(interface {
		Formula(arguments int) (logic.Formula, error)
	})
	if !ok {
		return nil
	}
	formula, err := withBits.Formula(heaps)
	if err != nil {
		return nil
	}
	filter, err := logic.Define(job, formula, heaps)
	if err != nil || filter.System != nil && filter.System.Name != numeration.Base(2).Name {
		return nil
	}
	return filter
}

// along returns the moves that take a positive multiple of a ray. The amount from one
// heap that gives tokens is a multiple of the ray's, and the others are in proportion to it.
func along(layout *linear.Layout, ray []int) linear.Condition {
	pivot := slices.Index(ray, slices.Max(ray))
	taken := layout.Fall(pivot)
	family := linear.Family{linear.AtLeast(taken, 1), {Weights: taken, Relation: linear.Congruent, Modulus: ray[pivot]}}
	for heap, amount := range ray {
		if heap != pivot {
			family = append(family, linear.Is(linear.Plus(linear.Scaled(layout.Fall(heap), ray[pivot]), -amount, taken), 0))
		}
	}
	return linear.Union(family)
}
