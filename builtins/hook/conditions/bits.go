package conditions

import (
	"math"
	"math/bits"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/runtime/vm/native"
)

// A bitOperation is one of bit.band, bit.bor and bit.bxor.
type bitOperation struct {
	ofConstants func(x, y int) int
	triples     *logic.Set
}

var bitOperations = map[string]bitOperation{
	"bit.band": {func(x, y int) int { return x & y }, logic.BitAnd},
	"bit.bor":  {func(x, y int) int { return x | y }, logic.BitOr},
	"bit.bxor": {func(x, y int) int { return x ^ y }, logic.BitXor},
}

// bitBuiltin calls a function of the bit library.
func (r *reader) bitBuiltin(name string, arguments []value) value {
	for _, argument := range arguments {
		r.mustBeCount(argument)
		if constant, ok := argument.(float64); ok && constant > maxNumerator {
			r.refuse(notExact)
		}
	}
	result := arguments[0]
	if operation, ok := bitOperations[name]; ok {
		for _, argument := range arguments[1:] {
			result = r.combineBits(name, operation, result, argument)
		}
		return result
	}
	places, isConstant := first(arguments[1:]).(float64)
	switch {
	case !isConstant || places > 52 || name != "bit.rshift" && name != "bit.lshift":
		r.refuse("this call of %s is not linear", name)
	case name == "bit.rshift":
		return r.floor(r.arithmetic(native.Div, result, math.Exp2(places)))
	}
	return r.exact(r.toSum(r.arithmetic(native.Mul, result, math.Exp2(places))))
}

// combineBits applies an operation to two whole numbers from 0. With a small constant it
// touches only a remainder, and so is linear and suits every numeration.
func (r *reader) combineBits(name string, operation bitOperation, x, y value) value {
	const fewCases = 16
	if _, varies := y.(sum); varies {
		x, y = y, x
	}
	constant, hasConstant := y.(float64)
	if other, ok := x.(float64); ok {
		return float64(operation.ofConstants(int(other), int(constant)))
	}
	isAnd := operation.triples == logic.BitAnd
	if hasConstant && (constant < fewCases || constant < linear.MaxModulus && (isAnd || r.sets == nil)) {
		low := r.arithmetic(native.Mod, x, float64(int(1)<<bits.Len(uint(constant)))).(float64)
		changed := float64(operation.ofConstants(int(low), int(constant)))
		if isAnd {
			return changed
		}
		return r.arithmetic(native.Add, x, changed-low)
	}
	if r.sets == nil {
		r.refuse("this call of %s is not linear", name)
	}
	return r.define(operation.triples, r.toTerm(x), r.toTerm(y))
}
