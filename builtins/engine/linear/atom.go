package linear

import (
	"math/big"
	"math/bits"
	"slices"
)

// Relation says how an atom compares its sum with its constant.
type Relation int

// The relations.
const (
	AtMost    Relation = iota // sum <= Constant
	Equal                     // sum == Constant
	Congruent                 // sum == Constant, modulo Modulus
)

// Atom compares the sum of Weights[i] times variable i with a constant.
type Atom struct {
	Weights  []int
	Relation Relation
	Constant int
	Modulus  int // positive for Congruent, and else 0
}

// Holds reports whether the atom is true of some values. It is exact at any size.
func (a Atom) Holds(values []int) bool {
	// Up to 2^8 terms, each below 2^54, cannot overflow, even with a constant below 2^62.
	sum, fits := 0, len(a.Weights) <= 1<<8 && size(a.Constant) < 62
	for i, weight := range a.Weights {
		sum, fits = sum+weight*values[i], fits && size(weight)+size(values[i]) <= 54
	}
	if fits {
		return a.holdsAt(sum)
	}
	return a.holdsOfLarge(values)
}

// size returns the number of bits in n, without its sign.
func size(n int) int { return bits.Len(uint(abs(n))) }

func (a Atom) holdsOfLarge(values []int) bool {
	excess := big.NewInt(int64(-a.Constant))
	var term, weight big.Int
	for i, w := range a.Weights {
		excess.Add(excess, term.Mul(term.SetInt64(int64(values[i])), weight.SetInt64(int64(w))))
	}
	switch a.Relation {
	case AtMost:
		return excess.Sign() <= 0
	case Congruent:
		excess.Mod(excess, big.NewInt(int64(a.Modulus)))
	}
	return excess.Sign() == 0
}

// Opposites returns atoms of which exactly one is true wherever a is false.
func (a Atom) Opposites() []Atom {
	above := Atom{Weights: Negated(a.Weights), Constant: -a.Constant - 1}
	switch a.Relation {
	case AtMost:
		return []Atom{above}
	case Equal:
		return []Atom{above, {Weights: a.Weights, Constant: a.Constant - 1}}
	}
	var others []Atom
	for shift := 1; shift < a.Modulus; shift++ {
		others = append(others, Atom{a.Weights, Congruent, Mod(a.Constant+shift, a.Modulus), a.Modulus})
	}
	return others
}

// truth is what can be told of an atom without looking at any other.
type truth int

const (
	depends truth = iota
	always
	never
)

// reduced divides the atom by the common factor of its weights.
func (a Atom) reduced() (Atom, truth) {
	factor := a.Modulus
	for _, weight := range a.Weights {
		factor = GCD(factor, weight)
	}
	if factor == 0 && a.holdsAt(0) {
		return a, always
	} else if factor == 0 {
		return a, never
	}
	remainder := Mod(a.Constant, factor)
	if remainder != 0 && a.Relation != AtMost {
		return a, never
	}
	a = Atom{slices.Clone(a.Weights), a.Relation, (a.Constant - remainder) / factor, a.Modulus / factor}
	for i := range a.Weights {
		a.Weights[i] /= factor
	}
	if a.Relation == Congruent {
		return a.reducedCongruence()
	}
	if a.Relation == Equal && a.Weights[slices.IndexFunc(a.Weights, isNonzero)] < 0 {
		a.Weights, a.Constant = Negated(a.Weights), -a.Constant
	}
	// No variable is negative, so weights of one sign give a sum of that sign.
	switch rises, falls := slices.Max(a.Weights) > 0, slices.Min(a.Weights) < 0; {
	case !falls && a.Constant < 0:
		return a, never
	case !falls && a.Constant == 0:
		a.Relation = Equal
	case !rises && a.Constant >= 0:
		return a, always
	}
	return a, depends
}

// reducedCongruence takes the weights and the constant modulo the modulus.
func (a Atom) reducedCongruence() (Atom, truth) {
	if a.Modulus == 1 {
		return a, always
	}
	for i, weight := range a.Weights {
		a.Weights[i] = weight % a.Modulus
	}
	a.Constant = Mod(a.Constant, a.Modulus)
	return a, depends
}

// Mod returns the remainder of n that is 0 or more, for a positive modulus.
func Mod(n, modulus int) int {
	if n %= modulus; n < 0 {
		return n + modulus
	}
	return n
}

// FloorDivide rounds down, also below zero. The divisor must be positive.
func FloorDivide(n, divisor int) int {
	if n < 0 {
		n -= divisor - 1
	}
	return n / divisor
}

// GCD returns the greatest common divisor, which is never negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b int) int { return a / GCD(a, b) * b }

func abs(n int) int { return max(n, -n) }

func isNonzero(n int) bool { return n != 0 }
