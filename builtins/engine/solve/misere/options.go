package misere

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
)

// heapMoves reads the moves of single heaps. Every repair reads them all again, so
// it keeps the lists that a script's function gives.
type heapMoves struct {
	rules  *game.Ruleset
	listed map[int][]game.HeapMove
	// firstSplit is the least heap on which a move was seen to split, or 0.
	firstSplit int
}

// each visits what each move leaves of a heap. The parts are valid during the visit only.
func (h *heapMoves) each(w *work, heap int, visit func(parts []int)) error {
	const stepsPerMove, stepsPerListed, batch = 16, 64, 256
	var stopped error
	count, single, steps := 0, make([]int, 1), stepsPerMove
	offer := func(m game.HeapMove) bool {
		if m.Parts == nil {
			single[0] = heap - m.Count
			visit(single)
		} else {
			h.firstSplit = min(cmp.Or(h.firstSplit, heap), heap)
			visit(m.Parts)
		}
		count++
		if count%batch == 0 {
			stopped = w.Spend(batch * steps)
		}
		return stopped == nil
	}
	var err error
	if h.rules.Moves == nil {
		err = h.rules.EachHeapMove(w.job, heap, game.AnyCount, offer)
	} else {
		var list []game.HeapMove
		list, err = h.list(w, heap)
		steps = stepsPerListed
		for i := 0; i < len(list) && offer(list[i]); {
			i++
		}
	}
	return cmp.Or(err, stopped, w.Spend((count%batch+1)*steps))
}

func (h *heapMoves) list(w *work, heap int) (list []game.HeapMove, err error) {
	if list, known := h.listed[heap]; known {
		return list, nil
	}
	list, err = h.rules.ListedMoves(w.job, heap)
	if err == nil {
		err = w.Reserve(limits.MiB) // which fails once the lists have filled the memory
	}
	if err == nil {
		h.listed[heap] = list
	}
	return list, err
}

// A candidate is a guess at a quotient: a monoid, and an element for each heap.
type candidate struct {
	*monoid.Monoid
	classes []monoid.Element

	// pairs[n] holds the elements of the splits of n tokens in two. It is made when needed.
	pairs [][]monoid.Element
}

// An elementSet says of each element of a monoid whether it is a member.
type elementSet []bool

func (g elementSet) list() []monoid.Element {
	elements := []monoid.Element{}
	for x, found := range g {
		if found {
			elements = append(elements, monoid.Element(x))
		}
	}
	return elements
}

// options returns the elements that the moves of a heap leave. It needs the classes of all smaller heaps.
func (c *candidate) options(w *work, moves *heapMoves, heap int) ([]monoid.Element, error) {
	found := make(elementSet, c.Order())
	var err error
	if rules := moves.rules; rules.Octal != nil && !rules.Unequal {
		err = w.Spend(c.optionsByCode(found, rules.Octal, heap))
	} else {
		err = moves.each(w, heap, func(parts []int) { found[c.Product(c.classes, parts)] = true })
	}
	return found.list(), cmp.Or(err, w.Spend(c.Order()))
}

// optionsByCode finds the options under an octal or hexadecimal code without listing
// its moves. All digits share the splits of a number of tokens in two, and a split in
// three is one heap beside such a split. It returns the steps that this counts for.
func (c *candidate) optionsByCode(found elementSet, code game.Octal, heap int) (steps int) {
	for taken, digit := range code[:min(len(code), heap+1)] {
		rest := heap - taken
		if code.Takes(heap, taken) {
			found[c.classes[rest]] = true
		}
		if digit&game.LeavesTwo != 0 {
			steps += c.addPairs(found, monoid.Identity, rest)
		}
		for first := 1; digit&game.LeavesThree != 0 && first <= rest/3; first++ {
			steps += c.addPairs(found, c.classes[first], rest-first)
		}
	}
	return steps + heap/2 + len(code)
}

// addPairs adds the products of x with the splits of some tokens in two, and returns their number.
func (c *candidate) addPairs(found elementSet, x monoid.Element, tokens int) int {
	for len(c.pairs) <= tokens {
		c.pairs = append(c.pairs, nil)
	}
	if c.pairs[tokens] == nil {
		c.pairs[tokens] = splitProducts(c.Times, c.classes[:tokens]).list()
	}
	times := c.Times[x]
	for _, pair := range c.pairs[tokens] {
		found[times[pair]] = true
	}
	return len(c.pairs[tokens])
}

// splitProducts returns the elements of the splits in two of as many tokens as there are classes.
func splitProducts(times [][]monoid.Element, classes []monoid.Element) elementSet {
	products := make(elementSet, len(times))
	for smaller, larger := 1, len(classes)-1; smaller <= larger; smaller, larger = smaller+1, larger-1 {
		products[times[classes[smaller]][classes[larger]]] = true
	}
	return products
}
