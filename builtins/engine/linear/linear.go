// Package linear holds exact linear conditions on whole numbers, such as "y < 2x + 3
// and x is odd". They are how a hook's meaning reaches the methods that reason
// about it instead of calling it.
//
// Every variable is a whole number, 0 or more. The package knows neither games nor Lua.
package linear

import (
	"errors"
	"slices"
)

// Limits on a condition that is read from a hook. They keep arithmetic on its numbers within an int.
const (
	MaxWeight   = 1 << 20
	MaxConstant = 1 << 55
	MaxModulus  = 1 << 10
	MaxFamilies = 1 << 12
)

// Family is the values that satisfy all of its atoms. With none, it is all values.
type Family []Atom

// Condition is the values that are in any of its families. With none, it is no values.
// Families may overlap.
type Condition []Family

// Holds reports whether some values are in the family.
func (f Family) Holds(values []int) bool {
	return !slices.ContainsFunc(f, func(a Atom) bool { return !a.Holds(values) })
}

// Holds reports whether some values satisfy the condition.
func (c Condition) Holds(values []int) bool {
	return slices.ContainsFunc(c, func(f Family) bool { return f.Holds(values) })
}

// Modulus returns the least common multiple of the family's moduli, or else some number above most.
func (f Family) Modulus(most int) int {
	modulus := 1
	for _, atom := range f {
		if atom.Relation == Congruent && modulus <= most {
			modulus = LCM(modulus, atom.Modulus)
		}
	}
	return modulus
}

// With returns the part of f that also satisfies some atoms, in lowest terms and
// without atoms that plainly add nothing. It leaves f as it is. If possible is false
// that part is empty; if it is true, it may still be.
func (f Family) With(atoms ...Atom) (narrowed Family, possible bool) {
	narrowed = slices.Clone(f)
	for _, atom := range atoms {
		narrowed, possible = narrowed.add(atom)
		if !possible {
			return nil, false
		}
	}
	return narrowed, true
}

// add is With for one atom, but may change f.
func (f Family) add(atom Atom) (_ Family, possible bool) {
	atom, known := atom.reduced()
	if known != depends {
		return f, known == always
	}
	for i, old := range f {
		switch {
		case implies(old, atom):
			return f, true
		case excludes(old, atom):
			return nil, false
		case implies(atom, old):
			return slices.Delete(f, i, i+1).add(atom)
		case old.Relation == AtMost && atom.Relation == AtMost && direction(old, atom) < 0 && old.Constant == -atom.Constant:
			atom.Relation = Equal
			return slices.Delete(f, i, i+1).add(atom)
		}
	}
	return append(f, atom), true
}

// direction is 1 if two atoms have the same weights, -1 if they have opposite ones, and else 0.
func direction(a, b Atom) int {
	switch {
	case slices.Equal(a.Weights, b.Weights):
		return 1
	case slices.EqualFunc(a.Weights, b.Weights, func(x, y int) bool { return x == -y }):
		return -1
	}
	return 0
}

// holdsAt reports whether the atom is true where its sum has some value.
func (a Atom) holdsAt(sum int) bool {
	return sum == a.Constant || a.Relation == AtMost && sum < a.Constant || a.Relation == Congruent && (sum-a.Constant)%a.Modulus == 0
}

// implies reports whether b is plainly true wherever a is.
func implies(a, b Atom) bool {
	switch sign := direction(a, b); {
	case sign == 0:
		return false
	case a.Relation == Equal:
		return b.holdsAt(sign * a.Constant)
	case a.Relation == Congruent:
		return b.Relation == Congruent && a.Modulus%b.Modulus == 0 && b.holdsAt(sign*a.Constant)
	default:
		return b.Relation == AtMost && sign > 0 && a.Constant <= b.Constant
	}
}

// excludes reports whether two atoms are plainly never both true.
func excludes(a, b Atom) bool {
	switch sign := direction(a, b); {
	case sign == 0:
		return false
	case a.Relation == Equal:
		return !b.holdsAt(sign * a.Constant)
	case b.Relation == Equal:
		return !a.holdsAt(sign * b.Constant)
	case a.Relation != b.Relation:
		return false
	case a.Relation == Congruent:
		return (sign*a.Constant-b.Constant)%GCD(a.Modulus, b.Modulus) != 0
	default:
		return sign < 0 && a.Constant < -b.Constant
	}
}

// ErrTooManyCases is the error for a condition that would pass MaxFamilies.
var ErrTooManyCases = errors.New("it has more than 4096 cases")

// And returns the values that satisfy both conditions.
func (c Condition) And(other Condition) (both Condition, err error) {
	for _, f := range c {
		for _, g := range other {
			if narrowed, possible := f.With(g...); possible {
				both = append(both, narrowed)
			}
		}
		if len(both) > MaxFamilies {
			return nil, ErrTooManyCases
		}
	}
	return both, nil
}
