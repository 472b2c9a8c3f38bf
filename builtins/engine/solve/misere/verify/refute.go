package verify

import (
	"slices"

	"nimlab/builtins/engine/solve/misere/monoid"
)

// Refute returns the least failure of a candidate that is known to be right for all
// sums without its last heap, or nil if it finds none. It is faster than Check, and
// only a guide for repairs: it vouches for nothing.
//
// Heaps are read in rising order and the last must be among them. So what is to come
// after a heap is the last heap, times heaps that are no smaller than the one just
// read. Few states are of that form, and the others are never made.
func Refute(budget Budget, m *monoid.Monoid, classes []monoid.Element, options Options) (least []int, err error) {
	v, last := newVerifier(m), len(classes)-1
	possible := possibleRests(m, classes)
	tried := map[monoid.Element][]set{} // the winning contexts of the heaps of each class
	for heap := 1; heap <= last; heap++ {
		left, err := options(heap)
		if err != nil {
			return nil, err
		}
		class, winning := classes[heap], v.winningContexts(left)
		if err := budget.Spend((len(left) + len(tried[class])) * len(winning)); err != nil {
			return nil, err
		}
		least = earlier(least, v.lostToLost(heap, class, winning))
		// An earlier heap of the same class, which wins less often, can stand in for this one.
		if len(left) == 0 || slices.ContainsFunc(tried[class], winning.hasAll) && heap < last {
			continue
		}
		tried[class] = append(tried[class], winning)
		stuck, err := v.extend(budget, heap, class, winning, possible[heap])
		if err != nil {
			return nil, err
		}
		least = earlier(least, stuck)
	}
	return least, nil
}

// possibleRests returns, for each heap, the elements that can be still to come after it.
func possibleRests(m *monoid.Monoid, classes []monoid.Element) []set {
	last := len(classes) - 1
	possible, used := make([]set, len(classes)), newSet(m.Order())
	members, current := []monoid.Element{classes[last]}, newSet(m.Order())
	current.add(classes[last])
	for heap := last; heap > 0; heap-- {
		if class := classes[heap]; !used.has(class) {
			used.add(class)
			current = slices.Clone(current)
			for i := 0; i < len(members); i++ {
				if product := m.Times[class][members[i]]; !current.has(product) {
					current.add(product)
					members = append(members, product)
				}
			}
		}
		possible[heap] = current
	}
	possible[last] = slices.Clone(possible[last])
	possible[last].add(monoid.Identity)
	return possible
}
