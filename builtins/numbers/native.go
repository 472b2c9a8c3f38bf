package numbers

import (
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/sequence"
	"nimlab/runtime/vm/native"
)

// NativeFunctions returns the functions of this package that a native hook can call,
// for a native.Host. They take and give plain numbers only, and leave bigints and
// every error to the builtins of the same names.
func NativeFunctions() map[string]native.HostFunction {
	return map[string]native.HostFunction{
		"bit.bxor":      nativeFold(0, xor),
		"bit.band":      nativeFold(allBits, and),
		"bit.bor":       nativeFold(0, or),
		"bit.lshift":    nativeShift(shiftLeft),
		"bit.rshift":    nativeShift(func(x, n int) (int, bool) { return x >> n, true }),
		"fusc.__call":   nativeFusc,
		"fusc.ratio":    nativeRatio,
		"Beatty:pair":   nativePair,
		"Beatty:admits": nativeAdmits,
	}
}

// DescribeNatively is a native.Host's Describe. A Beatty pair is described by its alpha.
func DescribeNatively(data *lua.LUserData) (class, text string, ok bool) {
	b, ok := bind.Unwrap[*sequence.Beatty](data)
	if !ok {
		return "", "", false
	}
	return "Beatty", b.Text, true
}

func nativeFold(start int, combine func(x, y int) int) native.HostFunction {
	return func(m *native.Machine, args []native.Value) []native.Value {
		result := start
		for _, arg := range args {
			n, ok := arg.Count()
			if !ok {
				return m.Refuse()
			}
			result = combine(result, n)
		}
		return append(args[:0], native.Value(result))
	}
}

// countAt returns an argument, counting from 0, if it is a whole number that is 0 or more.
func countAt(args []native.Value, i int) (n int, ok bool) {
	if i >= len(args) {
		return 0, false
	}
	return args[i].Count()
}

func nativeShift(shift func(x, n int) (result int, exact bool)) native.HostFunction {
	return func(m *native.Machine, args []native.Value) []native.Value {
		x, xOK := countAt(args, 0)
		n, nOK := countAt(args, 1)
		if !xOK || !nOK {
			return m.Refuse()
		}
		result, exact := shift(x, n)
		if !exact {
			return m.Refuse()
		}
		return append(args[:0], native.Value(result))
	}
}

// nativeFusc gets the table fusc first, as any __call does.
func nativeFusc(m *native.Machine, args []native.Value) []native.Value {
	n, ok := countAt(args, 1)
	if !ok {
		return m.Refuse()
	}
	return append(args[:0], native.Value(sequence.Fusc(uint64(n))))
}

func nativeRatio(m *native.Machine, args []native.Value) []native.Value {
	n, ok := countAt(args, 0)
	if !ok || len(args) > 1 {
		return m.Refuse()
	}
	return append(args[:0], native.Value(sequence.Fusc(uint64(n))), native.Value(sequence.Fusc(uint64(n)+1)))
}

// beattyOf returns the receiver of a method, which is a text from DescribeNatively.
func beattyOf(m *native.Machine, receiver native.Value) *sequence.Beatty {
	text, _ := m.Text(receiver)
	return m.Object(text, func() any {
		b, _ := sequence.NewBeatty(text) // it has been read before
		return b
	}).(*sequence.Beatty)
}

func nativePair(m *native.Machine, args []native.Value) []native.Value {
	n, ok := countAt(args, 1)
	if !ok || len(args) > 2 {
		return m.Refuse()
	}
	pair, err := beattyOf(m, args[0]).Pair(big.NewInt(int64(n)))
	if err != nil || !isExact(pair[1]) { // which is the larger
		return m.Refuse()
	}
	return append(args[:0], native.Value(pair[0].Int64()), native.Value(pair[1].Int64()))
}

func nativeAdmits(m *native.Machine, args []native.Value) []native.Value {
	x, xOK := countAt(args, 1)
	y, yOK := countAt(args, 2)
	if !xOK || !yOK {
		return m.Refuse()
	}
	admitted, err := beattyOf(m, args[0]).Admits(m.Job, sequence.Point{big.NewInt(int64(x)), big.NewInt(int64(y))})
	if err != nil {
		return m.Refuse()
	}
	return append(args[:0], native.Boolean(admitted))
}
