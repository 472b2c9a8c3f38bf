package rules

import (
	"math"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
)

// A source is some moves that a ruleset lists together: those on one heap, one vector,
// the vectors of a test, or one ray. Its variables are the heaps before and after.
type source struct {
	key   string
	moves linear.Condition
}

// sourcesOf returns the sources in the order in which the ruleset lists them.
func sourcesOf(r *game.Ruleset, heaps int) (sources []source, err error) {
	v := variables(heaps)
	for heap := range heaps {
		sources = append(sources, source{"moves", v.onHeap(r, heap)})
	}
	for _, vector := range r.Vectors {
		sources = append(sources, source{"vectors", linear.Condition{Vector(vector)}})
	}
	if r.Test != nil {
		tested, err := v.tested(r.Test)
		if err != nil {
			return nil, &OutOfReach{"vectors", err}
		}
		sources = append(sources, source{"vectors", tested})
	}
	for _, ray := range r.Rays {
		sources = append(sources, source{"rays", v.along(ray)})
	}
	return sources, nil
}

// variables writes atoms about a move on so many heaps.
type variables int

// amount returns the weights of what a move takes from a heap, times a factor.
func (v variables) amount(heap, factor int) []int {
	weights := make([]int, 2*v)
	weights[heap], weights[int(v)+heap] = factor, -factor
	return weights
}

func (v variables) takes(heap, count int) linear.Atom {
	return linear.Atom{Weights: v.amount(heap, 1), Relation: linear.Equal, Constant: count}
}

func (v variables) takesAtLeast(heap, count int) linear.Atom {
	return linear.Atom{Weights: v.amount(heap, -1), Constant: -count}
}

// union joins families, and leaves out those that are plainly empty.
func union(families ...linear.Family) (condition linear.Condition) {
	for _, family := range families {
		if simple, possible := (linear.Family{}).With(family...); possible {
			condition = append(condition, simple)
		}
	}
	return condition
}

// Vector returns the one move that takes some amounts.
func Vector(amounts []int) (family linear.Family) {
	for heap, amount := range amounts {
		family = append(family, variables(len(amounts)).takes(heap, amount))
	}
	return family
}

// onHeap returns the moves that moves, except or octal allow on one heap.
func (v variables) onHeap(r *game.Ruleset, heap int) linear.Condition {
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
	var families []linear.Family
	for _, span := range amountsOf(r) {
		family := append(slices.Clone(alone), v.takesAtLeast(heap, span.least))
		if span.most != endless {
			family = append(family, linear.Atom{Weights: v.amount(heap, 1), Constant: span.most})
		}
		families = append(families, family)
	}
	left := make([]int, 2*v)
	left[int(v)+heap] = 1
	emptied := linear.Atom{Weights: left}
	for count, digit := range r.Octal {
		family := append(slices.Clone(alone), v.takes(heap, count))
		switch digit {
		case game.LeavesNone:
			families = append(families, append(family, emptied))
		case game.LeavesOne:
			families = append(families, append(family, emptied.Opposites()...))
		case game.LeavesNone | game.LeavesOne:
			families = append(families, family)
		}
	}
	return union(families...)
}

// A span is the amounts from least to most.
type span struct{ least, most int }

const endless = math.MaxInt

// amountsOf returns what moves or except lets a player take from one heap.
func amountsOf(r *game.Ruleset) (spans []span) {
	if r.Any || r.Except != nil {
		least := 1
		for _, amount := range r.Except {
			if amount > least {
				spans = append(spans, span{least, amount - 1})
			}
			least = amount + 1
		}
		return append(spans, span{least, endless})
	}
	for _, amount := range r.Amounts {
		if last := len(spans) - 1; last >= 0 && spans[last].most == amount-1 {
			spans[last].most = amount
		} else {
			spans = append(spans, span{amount, amount})
		}
	}
	return spans
}

// tested returns the moves that a vectors function allows. It is only ever asked
// about amounts of 0 or more, which are not all 0.
func (v variables) tested(test *game.VectorTest) (linear.Condition, error) {
	condition, err := linear.OfTest(test.Code, int(v))
	if err != nil {
		return nil, err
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
	return asked.And(condition.Substitute(amounts))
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
			family = append(family, linear.Atom{Weights: weights, Relation: linear.Equal})
		}
	}
	return union(family)
}
