package linear

import (
	"errors"
	"math"
	"slices"
)

// This file removes variables from conditions, exactly. That is how "for some k" becomes a plain condition.

// ErrTooLarge is the error for an elimination whose numbers would pass the limits.
var ErrTooLarge = errors.New("its factors are too large")

// Without returns the values for which some values of the given variables satisfy the condition.
// Those variables keep their places, with weights of 0.
func (c Condition) Without(variables ...int) (Condition, error) {
	var projected Condition
	for open := slices.Clone(c); len(open) > 0; {
		f := open[0]
		open = open[1:]
		variable := f.easiest(variables)
		if variable < 0 {
			projected = append(projected, f)
			continue
		}
		cases, err := f.without(variable)
		if err != nil {
			return nil, err
		}
		open = append(cases, open...)
		if len(open)+len(projected) > MaxFamilies {
			return nil, ErrTooManyCases
		}
	}
	return projected, nil
}

// IsEmpty reports whether no values are in the family. If that takes too much work to tell, it says false.
func (f Family) IsEmpty() bool {
	const mostSteps = 2000
	simple, possible := Family{}.With(f...)
	if !possible || len(simple) == 0 {
		return !possible
	}
	variables := Run(0, len(f[0].Weights))
	open := Condition{simple}
	for steps := 0; len(open) > 0; steps++ {
		last := open[len(open)-1]
		if len(last) == 0 || steps > mostSteps {
			return false
		}
		cases, err := last.without(last.easiest(variables))
		if err != nil {
			return false
		}
		open = append(open[:len(open)-1], cases...)
	}
	return true
}

// Covers reports whether every member of a family satisfies the condition. If that takes too much work to tell, it says false.
func (c Condition) Covers(f Family) bool {
	steps := 50 * MaxFamilies
	var covers func(c Condition, f Family) bool
	covers = func(c Condition, f Family) bool {
		for i, g := range c {
			if steps--; steps < 0 {
				return false
			}
			if both, possible := f.With(g...); !possible || both.IsEmpty() {
				continue
			}
			for k, atom := range g { // what is left of f fails one of g's atoms, and passes those before it
				for _, opposite := range atom.Opposites() {
					if left := slices.Concat(f, g[:k], Family{opposite}); !left.IsEmpty() && !covers(c[i+1:], left) {
						return false
					}
				}
			}
			return true
		}
		return f.IsEmpty()
	}
	return covers(c, f)
}

// Values returns, in order, the values from 0 up that a weighted sum of the variables takes under
// the condition. few is false if they are more than most, or too much work to find.
func (c Condition) Values(weights []int, most int) (values []int, few bool) {
	count := len(weights)
	withSum, err := c.Resized(count, count+1).And(Condition{{Is(append(slices.Clone(weights), -1), 0)}})
	if err == nil {
		withSum, err = withSum.Without(Run(0, count)...)
	}
	if err != nil {
		return nil, false
	}
	for _, f := range withSum.Substitute(append(slices.Repeat([][]int{{0}}, count), []int{1})) {
		low, high := f.interval()
		if high-low > most*MaxModulus {
			return nil, false
		}
		for value := low; value <= high; value++ {
			if at, known := slices.BinarySearch(values, value); !known && f.Holds([]int{value}) {
				values = slices.Insert(values, at, value)
			}
			if len(values) > most {
				return nil, false
			}
		}
	}
	return values, true
}

// interval returns the bounds of a family in lowest terms on one variable.
func (f Family) interval() (low, high int) {
	high = math.MaxInt
	for _, atom := range f {
		switch {
		case atom.Relation == Equal:
			low, high = max(low, atom.Constant), min(high, atom.Constant)
		case atom.Relation == AtMost && atom.Weights[0] > 0:
			high = min(high, atom.Constant)
		case atom.Relation == AtMost:
			low = max(low, -atom.Constant)
		}
	}
	return low, high
}

// mentions sorts a family's atoms by what they say of one variable.
type mentions struct {
	others, equations, congruences Family
	// lower and upper are its bounds. lower starts with the one that every variable has, which is 0.
	lower, upper Family
}

func (f Family) mentionsOf(variable int) (m mentions) {
	m.lower = Family{{Weights: Negated(Unit(len(f[0].Weights), variable))}}
	for _, atom := range f {
		switch weight := atom.Weights[variable]; {
		case weight == 0:
			m.others = append(m.others, atom)
		case atom.Relation == Equal:
			m.equations = append(m.equations, atom)
		case atom.Relation == Congruent:
			m.congruences = append(m.congruences, atom)
		case weight < 0:
			m.lower = append(m.lower, atom)
		default:
			m.upper = append(m.upper, atom)
		}
	}
	return m
}

// easiest returns the one of some variables that is the cheapest to remove, or -1 if the family mentions none.
func (f Family) easiest(variables []int) int {
	best, least := -1, math.MaxInt
	for _, variable := range variables {
		cost, equation := 0, math.MaxInt
		for _, atom := range f {
			switch weight := abs(atom.Weights[variable]); {
			case weight == 0:
			case atom.Relation == Equal:
				equation = min(equation, weight)
			default:
				cost += 1000 * weight * (1 + 10*atom.Modulus)
			}
		}
		if equation != math.MaxInt {
			cost = equation
		}
		if cost > 0 && cost < least {
			best, least = variable, cost
		}
	}
	return best
}

// without removes one variable, which the family mentions.
func (f Family) without(variable int) (Condition, error) {
	m := f.mentionsOf(variable)
	size := func(a Atom) int { return abs(a.Weights[variable]) }
	scales := func(a Atom) bool { return size(a) > 1 }
	switch {
	case m.equations != nil:
		return f.solved(variable, slices.MinFunc(m.equations, func(a, b Atom) int { return size(a) - size(b) }))
	case m.congruences == nil && (!slices.ContainsFunc(m.lower, scales) || !slices.ContainsFunc(m.upper, scales)):
		return m.between(variable)
	case m.upper == nil: // a large enough value meets every lower bound
		f, m.lower = slices.Concat(m.others, m.congruences), m.lower[:1]
	}
	// The least value that will do is less than a period above one of its lower bounds (Cooper, 1972).
	var cases Condition
	period := m.congruences.Modulus(MaxFamilies)
	for _, bound := range m.lower {
		if size(bound)*period > MaxFamilies {
			return nil, ErrTooManyCases
		}
		for slack := range size(bound) * period {
			solved, err := f.solved(variable, Is(bound.Weights, bound.Constant-slack))
			if err != nil {
				return nil, err
			}
			cases = append(cases, solved...)
		}
	}
	return cases, nil
}

// between says that each lower bound is at most each upper one (Fourier and Motzkin). A whole
// number then lies between them, provided that all the bounds on one side are whole numbers.
func (m *mentions) between(variable int) (Condition, error) {
	var atoms Family
	for _, lower := range m.lower {
		for _, upper := range m.upper {
			sum, err := upper.cancelling(variable, lower)
			if err != nil {
				return nil, err
			}
			atoms = append(atoms, sum)
		}
	}
	return Union(append(m.others, atoms...)), nil
}

// solved replaces a variable by the value that an equation gives it, which must be whole and 0 or more.
func (f Family) solved(variable int, equation Atom) (Condition, error) {
	if equation.Weights[variable] < 0 {
		equation.Weights, equation.Constant = Negated(equation.Weights), -equation.Constant
	}
	rest := slices.Clone(equation.Weights)
	rest[variable] = 0
	if equation.Weights[variable] > MaxModulus {
		return nil, ErrTooLarge
	}
	atoms := Family{{Weights: rest, Constant: equation.Constant}, {rest, Congruent, equation.Constant, equation.Weights[variable]}}
	for _, atom := range f {
		replaced, err := atom.cancelling(variable, equation)
		if err != nil {
			return nil, err
		}
		atoms = append(atoms, replaced)
	}
	return Union(atoms), nil
}

// cancelling returns a positive multiple of the atom, plus the multiple of another that cancels a variable.
func (a Atom) cancelling(variable int, other Atom) (Atom, error) {
	if a.Weights[variable] == 0 {
		return a, nil
	}
	own, others := other.Weights[variable], -a.Weights[variable]
	if own < 0 {
		own, others = -own, -others
	}
	if max(size(own)+size(a.Constant), size(others)+size(other.Constant)) > 60 {
		return a, ErrTooLarge
	}
	sum := Atom{Scaled(a.Weights, own), a.Relation, own*a.Constant + others*other.Constant, own * a.Modulus}
	for i, weight := range other.Weights {
		sum.Weights[i] += others * weight
	}
	if sum.Modulus > MaxWeight || slices.ContainsFunc(sum.Weights, func(weight int) bool { return abs(weight) > MaxWeight }) {
		return a, ErrTooLarge
	}
	return sum, nil
}
