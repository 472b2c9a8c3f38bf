package lattice

import (
	"slices"

	"nimlab/builtins/engine/linear"
)

// linearTest returns the vectors test as a linear condition on so many amounts, if it
// is one. The condition is read from the function's text, so it is exact at every size.
func (s *solver) linearTest(heaps int) (_ linear.Condition, isLinear bool) {
	test, known := s.tests[heaps]
	if !known {
		condition, err := linear.CodeOf(nil, s.AllowsVector.Code).Condition(heaps)
		if err == nil && !slices.ContainsFunc(condition, func(f linear.Family) bool { return modulusOf(f) > linear.MaxModulus }) {
			test = &condition
		}
		s.tests[heaps] = test
	}
	if test == nil {
		return nil, false
	}
	return *test, true
}

// An amountRange is the amounts first, first+step, and so on up to last. It is empty if first > last.
type amountRange struct{ first, last, step int }

func (r amountRange) isEmpty() bool { return r.first > r.last }

func (r amountRange) has(amount int) bool {
	return amount >= r.first && amount <= r.last && (r.step == 1 || (amount-r.first)%r.step == 0)
}

// lastAmounts returns the last amounts, up to bound, with which a prefix makes a vector
// of a family. They are one range: the inequalities leave an interval, and the
// solutions of linear congruences in one unknown are evenly spaced. All zeros is no move.
func lastAmounts(family linear.Family, prefix []int, bound int) amountRange {
	none := amountRange{first: 1, step: 1}
	r := amountRange{last: bound, step: 1}
	if len(prefix) == 0 || slices.Max(prefix) == 0 {
		r.first = 1
	}
	for _, atom := range family {
		weight, rest := lastTerm(atom, prefix)
		if atom.Relation != linear.Congruent {
			r = r.where(weight, rest)
		}
		if atom.Relation == linear.Equal {
			r = r.where(-weight, -rest)
		}
	}
	modulus := modulusOf(family)
	for limit := r.first + modulus; !r.isEmpty() && !isCongruent(family, prefix, r.first); r.first++ {
		if r.first == limit {
			return none
		}
	}
	for !r.isEmpty() && !isCongruent(family, prefix, r.first+r.step) {
		r.step++
	}
	return r
}

// where narrows an interval to the amounts with weight*amount <= most.
func (r amountRange) where(weight, most int) amountRange {
	switch {
	case weight > 0:
		r.last = min(r.last, linear.FloorDivide(most, weight))
	case weight < 0:
		r.first = max(r.first, -linear.FloorDivide(most, -weight))
	case most < 0:
		r.last = -1
	}
	return r
}

// lastTerm puts a prefix into an atom, which then compares weight times the last amount with rest.
func lastTerm(atom linear.Atom, prefix []int) (weight, rest int) {
	return atom.Weights[len(prefix)], atom.Constant - linear.Dot(atom.Weights, prefix)
}

// isCongruent reports whether a vector satisfies the congruences of a family.
func isCongruent(family linear.Family, prefix []int, last int) bool {
	for _, atom := range family {
		if atom.Relation != linear.Congruent {
			continue
		}
		if weight, rest := lastTerm(atom, prefix); (weight*last-rest)%atom.Modulus != 0 {
			return false
		}
	}
	return true
}

// modulusOf returns the least common multiple of a family's moduli, or some number above linear.MaxModulus.
func modulusOf(family linear.Family) int { return family.Modulus(linear.MaxModulus) }
