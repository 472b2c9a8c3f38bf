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
	v := variables(layout.Heaps)
	add := func(key string, onHeaps linear.Condition) {
		sources = append(sources, source{key: key, moves: keepingState(layout, onHeaps), side: r})
	}
	onOneHeap, err := oneHeapMoves(job, r)
	if err != nil {
		return nil, &OutOfReach{"moves", err}
	}
	for heap := range layout.Heaps {
		add("moves", v.onHeap(r, heap, onOneHeap))
	}
	for _, vector := range r.Vectors {
		add("vectors", linear.Condition{Vector(vector)})
	}
	if r.AllowsVector != nil {
		tested, filter, err := v.tested(job, linear.CodeOf(job, r.AllowsVector.Code))
		if err != nil {
			return nil, &OutOfReach{"vectors", err}
		}
		add("vectors", tested)
		sources[len(sources)-1].filter = filter
	}
	for _, ray := range r.Rays {
		add("rays", v.along(ray))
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

// keepingState turns a condition on the heaps before and after a move into one on all the entries.
func keepingState(layout *linear.Layout, onHeaps linear.Condition) linear.Condition {
	moves := onHeaps.Renumbered(2*layout.Entries, slices.Concat(linear.Run(0, layout.Heaps), linear.Run(layout.Entries, layout.Heaps)))
	for i := 0; i < len(moves) && layout.State != 0; i++ {
		moves[i] = append(moves[i], layout.Keeps(layout.State))
	}
	return moves
}

// variables writes atoms about the heaps before and after a move on so many heaps.
type variables int

// amount returns the weights of what a move takes from a heap, times a factor.
func (v variables) amount(heap, factor int) []int {
	weights := make([]int, 2*v)
	weights[heap], weights[int(v)+heap] = factor, -factor
	return weights
}

func (v variables) takes(heap, count int) linear.Atom {
	return linear.Is(v.amount(heap, 1), count)
}

func (v variables) takesAtLeast(heap, count int) linear.Atom {
	return linear.AtLeast(v.amount(heap, 1), count)
}

// Vector returns the one move that takes some amounts.
func Vector(amounts []int) (family linear.Family) {
	for heap, amount := range amounts {
		family = append(family, variables(len(amounts)).takes(heap, amount))
	}
	return family
}

// onHeap returns the moves that change one heap as some moves on a single heap do.
func (v variables) onHeap(r *game.Ruleset, heap int, onOneHeap linear.Condition) linear.Condition {
	var alone linear.Family // the other heaps stay, and are no larger if that is asked for
	for other := range int(v) {
		if other == heap {
			continue
		}
		alone = append(alone, v.takes(other, 0))
		if r.Largest {
			excess := make([]int, 2*v)
			excess[other], excess[heap] = 1, -1
			alone = append(alone, linear.Atom{Weights: excess})
		}
	}
	families := onOneHeap.Renumbered(2*int(v), []int{heap, int(v) + heap})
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
	const v = variables(1)
	if r.Any || r.Except != nil {
		moves = allBut(v.amount(0, 1), r.Except)
	} else {
		moves = oneOf(v.amount(0, 1), r.Amounts)
	}
	emptied := linear.Atom{Weights: []int{0, 1}}
	for count, digit := range r.Octal {
		family := linear.Family{v.takes(0, count)}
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
func (v variables) tested(job *limits.Job, code linear.Code) (moves linear.Condition, filter *logic.Set, err error) {
	condition, err := code.Condition(int(v))
	if err != nil {
		if condition, filter = (linear.Condition{nil}), bitFilter(job, code, int(v)); filter == nil {
			return nil, nil, err
		}
	}
	var amounts [][]int
	var asked linear.Condition // by the first heap that gives something
	for first := range int(v) {
		var family linear.Family
		for heap := range int(v) {
			switch {
			case heap < first:
				family = append(family, v.takes(heap, 0))
			case heap == first:
				family = append(family, v.takesAtLeast(heap, 1))
			default:
				family = append(family, v.takesAtLeast(heap, 0))
			}
		}
		amounts, asked = append(amounts, v.amount(first, 1)), append(asked, family)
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
func (v variables) along(ray []int) linear.Condition {
	pivot := slices.Index(ray, slices.Max(ray))
	family := linear.Family{v.takesAtLeast(pivot, 1), {Weights: v.amount(pivot, 1), Relation: linear.Congruent, Modulus: ray[pivot]}}
	for heap, amount := range ray {
		if heap != pivot {
			weights := v.amount(heap, ray[pivot])
			weights[pivot], weights[int(v)+pivot] = -amount, amount
			family = append(family, linear.Is(weights, 0))
		}
	}
	return linear.Union(family)
}
