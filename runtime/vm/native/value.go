package native

import (
	"math"

	"nimlab/runtime/vm/thread"
)

// Value is a Lua value in eight bytes. A number is itself. Anything else is a NaN
// whose spare bits hold a kind and an index.
//
// So arithmetic needs no test of types: on anything but numbers its result is a
// NaN, and one test of the result finds that. The price is that NaN itself cannot
// be a value, and a call that would make one gives up.
type Value float64

// The bits of the values that are not numbers. The low 32 hold the index.
const (
	nilBits    uint64 = 0x7ffc << 48
	falseBits         = nilBits + 1
	trueBits          = nilBits + 2
	stringBits        = nilBits + 1<<32
	tableBits         = nilBits + 2<<32
	recordBits        = nilBits + 3<<32
	opaqueBits        = nilBits + 4<<32
)

// SpareBits plus an index is the bits of a reference that another package may use for its own ends.
const SpareBits = opaqueBits + 1<<32

func fromBits(bits uint64) Value { return Value(math.Float64frombits(bits)) }

func (v Value) bits() uint64 { return math.Float64bits(float64(v)) }

// kind returns the bits without the index.
func (v Value) kind() uint64 { return v.bits() &^ math.MaxUint32 }

// NilValue returns nil.
func NilValue() Value { return fromBits(nilBits) }

// Boolean returns true or false.
func Boolean(b bool) Value {
	if b {
		return fromBits(trueBits)
	}
	return fromBits(falseBits)
}

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.bits() == nilBits }

// IsTrue reports whether v is neither nil nor false.
func (v Value) IsTrue() bool { return v.bits()-nilBits > 1 }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return !math.IsNaN(float64(v)) }

// exactBelow is the bound below which every whole number is a float64.
const exactBelow = 1 << 53

// Count returns v if it is a whole number from 0 to below 2^53.
func (v Value) Count() (n int, ok bool) {
	n = int(v)
	return n, Value(n) == v && uint(n) < exactBelow
}

// Whole returns v if it is a whole number, of either sign, whose size is below 2^53.
func (v Value) Whole() (n int, ok bool) {
	n = int(v)
	return n, Value(n) == v && -exactBelow < n && n < exactBelow
}

// IsReference reports whether v is a value that Lua compares by identity.
func (v Value) IsReference() bool { return v.bits()-tableBits < 1<<63-tableBits }

// same is Lua's == for values that are not references.
func same(a, b Value) bool { return a == b || a.bits() == b.bits() }

// typeName is Lua's type function, or "" where the answer is not known.
func (v Value) typeName() string {
	switch {
	case v.IsNumber():
		return "number"
	case v.IsNil():
		return "nil"
	case v.kind() == nilBits:
		return "boolean"
	case v.kind() == stringBits:
		return "string"
	case v.kind() == tableBits:
		return "table"
	}
	return ""
}

// modulo is the % operator.
func modulo(a, b Value) Value { return Value(thread.Modulo(float64(a), float64(b))) }

// divide is the / operator, but NaN for a divisor of zero. There the sign of zero
// would show, and gopher-lua keeps that sign in some places and not in others.
func divide(a, b Value) Value {
	if b == 0 {
		return NilValue()
	}
	return a / b
}

// power is the ^ operator, but NaN where it would divide by zero.
func power(a, b Value) Value {
	if !a.IsNumber() || !b.IsNumber() || a == 0 && b < 0 { // math.Pow(NaN, 0) is 1
		return NilValue()
	}
	return Value(math.Pow(float64(a), float64(b)))
}

// Operate is an operator from Add to Pow. Its result is a NaN where a call would give up.
func Operate(op Op, a, b Value) Value {
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return divide(a, b)
	case Mod:
		return modulo(a, b)
	}
	return power(a, b)
}
