package conditions

import (
	"math"
	"math/big"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/runtime/vm/native"
)

// A sum is a number that depends on the unknowns. A number that does not is a float64.
//
// Lua computes in floating point, so a sum may only be one that floating point gets
// exactly right: its fractions are halves, quarters and so on.
type sum struct {
	// terms has the weight of each unknown, and last a constant.
	terms []*big.Rat
	// rounded marks a quotient such as x / 3, which Lua rounds. Rounding never crosses a
	// whole number, so its floor, its ceiling and its order among whole numbers are still exact.
	rounded bool
	// floored marks a sum that is a whole number under this run's assumptions, whatever its terms.
	floored bool
}

// Limits on the terms of a sum, within which floating point is exact for all but the largest heaps.
const (
	maxDenominator = 1 << 10
	maxWeight      = 1 << 20
	maxNumerator   = 1 << 52
)

const notExact = "this line computes with a fraction or a size that floating point rounds"

// variable returns one of the unknowns.
func (r *reader) variable(i int) value {
	s := r.toSum(0.0)
	s.terms[i] = big.NewRat(1, 1)
	return s
}

// variables returns some of the unknowns, in order.
func (r *reader) variables(from, to int) (values []value) {
	for i := from; i < to; i++ {
		values = append(values, r.variable(i))
	}
	return values
}

// toSum takes any finite number.
func (r *reader) toSum(v value) sum {
	if s, ok := v.(sum); ok {
		return s
	}
	constant := new(big.Rat).SetFloat64(r.toConstant(v))
	if constant == nil {
		r.refuse(notExact)
	}
	return sum{terms: append(slices.Repeat([]*big.Rat{new(big.Rat)}, r.unknowns), constant)}
}

func (r *reader) toConstant(v value) float64 {
	constant, ok := v.(float64)
	if !ok {
		r.fail()
	}
	return constant
}

// plus returns s + factor*other.
func (s sum) plus(factor *big.Rat, other sum) sum {
	terms := slices.Clone(s.terms)
	for i, term := range other.terms {
		if term.Sign() != 0 {
			terms[i] = new(big.Rat).Mul(factor, term)
			terms[i].Add(terms[i], s.terms[i])
		}
	}
	return sum{terms: terms, floored: s.isWhole() && factor.IsInt() && other.isWhole()}
}

func (s sum) isWhole() bool {
	return s.floored || !slices.ContainsFunc(s.terms, func(term *big.Rat) bool { return !term.IsInt() })
}

func (s sum) isExact() bool {
	isWhole := s.isWhole()
	for i, term := range s.terms {
		limit := int64(maxNumerator)
		if i < len(s.terms)-1 {
			limit = maxWeight
		} else if !isWhole { // a large constant leaves no bits for the fraction
			limit /= maxDenominator
		}
		if !term.Num().IsInt64() || term.Num().Int64() > limit || term.Num().Int64() < -limit {
			return false
		}
		if !isWhole && !term.IsInt() && (!term.Denom().IsInt64() || maxDenominator%term.Denom().Int64() != 0) {
			return false
		}
	}
	return true
}

var one, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

// arithmetic applies an operator to two numbers.
func (r *reader) arithmetic(op native.Op, x, y value) value {
	_, xVaries := x.(sum)
	_, yVaries := y.(sum)
	switch {
	case !xVaries && !yVaries:
		return r.calculate(op, r.toConstant(x), r.toConstant(y))
	case op == native.Mul && !xVaries:
		return r.arithmetic(op, y, x)
	case op == native.Pow:
		r.refuse("a power that depends on the heaps is not linear")
	case op == native.Mul && yVaries:
		r.refuse("a product of two numbers that depend on the heaps is not linear")
	case (op == native.Div || op == native.Mod) && yVaries:
		r.refuse("dividing by a number that depends on the heaps is not linear")
	}
	a, b := r.toSum(x), r.toSum(y)
	constant := b.terms[r.unknowns]
	if a.rounded || b.rounded {
		r.refuse(notExact)
	}
	switch op {
	case native.Add:
		return r.exact(a.plus(one, b))
	case native.Sub:
		return r.exact(a.plus(minusOne, b))
	case native.Mul:
		return r.exact(r.toSum(0.0).plus(constant, a))
	case native.Mod:
		return r.modulo(a, constant)
	}
	if constant.Sign() == 0 {
		r.refuse("this line divides by 0")
	}
	quotient := r.toSum(0.0).plus(new(big.Rat).Inv(constant), a)
	if !quotient.isExact() && a.isWhole() && constant.IsInt() {
		return sum{terms: quotient.terms, rounded: true}
	}
	return r.exact(quotient)
}

// exact refuses a result that Lua would round, and turns one with no unknowns left into a constant.
func (r *reader) exact(s sum) value {
	if !s.isExact() {
		r.refuse(notExact)
	}
	if slices.ContainsFunc(s.terms[:r.unknowns], func(term *big.Rat) bool { return term.Sign() != 0 }) {
		return s
	}
	constant, _ := s.terms[r.unknowns].Float64()
	return constant
}

// calculate is arithmetic on constants, in floating point as Lua does it.
func (r *reader) calculate(op native.Op, x, y float64) float64 {
	if op == native.Div && y == 0 { // the result would show the sign of zero, which is not followed
		r.refuse("this line divides by 0")
	}
	result := float64(native.Operate(op, native.Value(x), native.Value(y)))
	// A remainder or a power can be computed in several ways, which agree on small whole numbers.
	isSmall := func(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= maxNumerator }
	if math.IsNaN(result) || (op == native.Mod || op == native.Pow) && !(isSmall(x) && isSmall(y) && isSmall(result)) {
		r.refuse(notExact)
	}
	return result
}

// cleared multiplies some terms by the least number that makes them whole.
func cleared(terms []*big.Rat) (whole []*big.Int, factor *big.Int) {
	factor = big.NewInt(1)
	for _, term := range terms {
		if !term.IsInt() {
			factor.Mul(factor, new(big.Rat).Mul(term, new(big.Rat).SetInt(factor)).Denom())
		}
	}
	whole = make([]*big.Int, len(terms))
	for i, term := range terms {
		if whole[i] = term.Num(); term.Sign() != 0 && factor.BitLen() > 1 {
			whole[i] = new(big.Rat).Mul(term, new(big.Rat).SetInt(factor)).Num()
		}
	}
	return whole, factor
}

func (r *reader) toInt(n *big.Int, limit int64) int {
	if n.CmpAbs(big.NewInt(limit)) > 0 {
		r.refuse("this line needs the number %v, and the limit there is %d", new(big.Int).Abs(n), limit)
	}
	return int(n.Int64())
}

func (r *reader) toWeights(whole []*big.Int) []int {
	weights := make([]int, r.unknowns)
	for i := range weights {
		weights[i] = r.toInt(whole[i], linear.MaxWeight)
	}
	return weights
}

// remainder decides, for this run, what is left of a sum after taking out multiples of a positive number.
func (r *reader) remainder(s sum, divisor *big.Rat) *big.Rat {
	whole, factor := cleared(append(slices.Clone(s.terms), divisor))
	weights, constant := r.toWeights(whole), r.toInt(whole[r.unknowns], linear.MaxConstant)
	ways := make([]linear.Atom, r.toInt(whole[r.unknowns+1], linear.MaxModulus))
	for left := range ways {
		ways[left] = linear.Atom{Weights: weights, Relation: linear.Congruent, Constant: left - constant, Modulus: len(ways)}
	}
	return new(big.Rat).SetFrac(big.NewInt(int64(r.choose(ways))), factor)
}

// modulo is Lua's %, whose result has the sign of the divisor.
func (r *reader) modulo(s sum, divisor *big.Rat) value {
	if divisor.Sign() == 0 {
		r.refuse("this line divides by 0")
	}
	left := r.remainder(s, new(big.Rat).Abs(divisor))
	if divisor.Sign() < 0 && left.Sign() != 0 {
		left.Add(left, divisor)
	}
	result, _ := left.Float64()
	return result
}

// floor rounds a number down. The result may have fractions for weights, as in
// (x - 1)/3, but it is whole under this run's assumptions.
func (r *reader) floor(v value) value {
	s, varies := v.(sum)
	if !varies {
		return math.Floor(r.toConstant(v))
	}
	fraction := r.toSum(0.0)
	fraction.terms[r.unknowns] = r.remainder(s, one)
	return sum{terms: s.plus(minusOne, fraction).terms, floored: true}
}

func (r *reader) negative(v value) value {
	s, varies := v.(sum)
	if !varies {
		return -r.toConstant(v)
	}
	s.terms = r.toSum(0.0).plus(minusOne, s).terms
	return s
}

// atom returns the atom that says x <= y, or x == y.
func (r *reader) atom(relation linear.Relation, x, y value) linear.Atom {
	a, b := r.toSum(x), r.toSum(y)
	if a.rounded && !b.isWhole() || b.rounded && !a.isWhole() {
		r.refuse(notExact)
	}
	terms := a.plus(minusOne, b).terms
	whole, factor := cleared(terms[:r.unknowns])
	bound := new(big.Rat).Mul(terms[r.unknowns], new(big.Rat).SetInt(factor.Neg(factor)))
	if relation == linear.Equal && !bound.IsInt() {
		return linear.Atom{Weights: make([]int, r.unknowns), Constant: -1} // never true
	}
	constant := r.toInt(new(big.Int).Div(bound.Num(), bound.Denom()), linear.MaxConstant)
	return linear.Atom{Weights: r.toWeights(whole), Relation: relation, Constant: constant}
}

// plainly returns two numbers that compare as x and y do, if that does not depend on
// the unknowns: both are constants, or one is infinite.
func (r *reader) plainly(x, y value) (a, b float64, decided bool) {
	if !isNumber(x) || !isNumber(y) {
		r.fail()
	}
	a, xIsConstant := x.(float64)
	b, yIsConstant := y.(float64)
	return a, b, xIsConstant && yIsConstant || math.IsInf(a, 0) || math.IsInf(b, 0)
}

// atMost decides x <= y for this run.
func (r *reader) atMost(x, y value) bool {
	if a, b, decided := r.plainly(x, y); decided {
		return a <= b
	}
	return r.holds(r.atom(linear.AtMost, x, y))
}

// equal decides x == y for this run. They may be any values.
func (r *reader) equal(x, y value) bool {
	switch {
	case x == opaque || y == opaque:
		r.refuse("comparing functions is out of reach")
	case isFromLast(x) && isFromLast(y):
		r.refuse("comparing the tables of g.last is out of reach")
	case isNumber(x) != isNumber(y):
		return false
	case !isNumber(x):
		return x == y
	}
	if a, b, decided := r.plainly(x, y); decided {
		return a == b
	}
	return r.holds(r.atom(linear.Equal, x, y))
}
