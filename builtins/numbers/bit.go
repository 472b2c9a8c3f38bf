package numbers

import (
	"fmt"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
)

var bitSection = bind.Section{
	Name: "bit", Title: "bit",
	About: "Bitwise operations, which Lua 5.1 lacks. They take whole numbers from 0 to below 2^53, and bigints of any size that are not negative. " +
		"A result from 2^53 up is a bigint.",
	Builtins: []bind.Builtin{
		{
			Name:    "bit.bxor",
			Sig:     "(...: integer|BigInt): integer|BigInt",
			Help:    "Exclusive or: the nim-sum.",
			Example: "bit.bxor(3, 4, 5) --> 2",
			Run:     fold(0, xor, (*big.Int).Xor),
		},
		{
			Name:    "bit.band",
			Sig:     "(...: integer|BigInt): integer|BigInt",
			Help:    "And.",
			Example: "bit.band(12, 10) --> 8",
			Run:     fold(allBits, and, (*big.Int).And),
		},
		{
			Name:    "bit.bor",
			Sig:     "(...: integer|BigInt): integer|BigInt",
			Help:    "Or.",
			Example: "bit.bor(12, 10) --> 14",
			Run:     fold(0, or, (*big.Int).Or),
		},
		{
			Name:    "bit.lshift",
			Sig:     "(x: integer|BigInt, n: integer): integer|BigInt",
			Help:    "x times 2^n.",
			Example: "bit.lshift(1, 50) --> 1125899906842624",
			Run: func(c bind.Call) int {
				if isBig(c.Get(1)) {
					x, n := bind.Argument(c, 1, "x", ToNatural), bind.Argument(c, 2, "n", bind.ToCount)
					c.Check(c.Job().Reserve("this number", limits.Bytes(x.BitLen()+x.Sign()*n)/8))
					return c.Give(NumberOrBig(c, new(big.Int).Lsh(x, uint(n))))
				}
				result, exact := shiftLeft(bind.Argument(c, 1, "x", bind.ToCount), bind.Argument(c, 2, "n", bind.ToCount))
				if !exact {
					c.Fail("the result would reach 2^53, and %w; use bigint", bind.ErrInexact)
				}
				return c.Give(bind.Number(result))
			},
		},
		{
			Name:    "bit.rshift",
			Sig:     "(x: integer|BigInt, n: integer): integer|BigInt",
			Help:    "x over 2^n, rounded down.",
			Example: "bit.rshift(13, 2) --> 3",
			Run: func(c bind.Call) int {
				if isBig(c.Get(1)) {
					return c.Give(NumberOrBig(c, new(big.Int).Rsh(bind.Argument(c, 1, "x", ToNatural), uint(bind.Argument(c, 2, "n", bind.ToCount)))))
				}
				return c.Give(bind.Number(bind.Argument(c, 1, "x", bind.ToCount) >> bind.Argument(c, 2, "n", bind.ToCount)))
			},
		},
	},
}

// allBits has every bit that an exact number can have.
const allBits = bind.MaxExact

func xor(x, y int) int { return x ^ y }
func and(x, y int) int { return x & y }
func or(x, y int) int  { return x | y }

// shiftLeft returns x times 2^n, which means nothing unless it is exact.
func shiftLeft(x, n int) (result int, exact bool) { return x << n, x <= bind.MaxExact>>n }

// fold makes a builtin that combines all its arguments, beginning with start.
func fold(start int, combine func(x, y int) int, combineBig func(z, x, y *big.Int) *big.Int) func(bind.Call) int {
	return func(c bind.Call) int {
		result := start
		for i, top := 1, c.GetTop(); i <= top; i++ {
			n, err := bind.ToCount(c.Get(i))
			if err != nil && isBig(c.Get(i)) {
				return foldBig(c, combineBig)
			}
			if err != nil {
				c.Fail("argument %d: %w", i, err)
			}
			result = combine(result, n)
		}
		c.Push(bind.Number(result))
		return 1
	}
}

func foldBig(c bind.Call, combine func(z, x, y *big.Int) *big.Int) int {
	result := new(big.Int).Set(bind.Argument(c, 1, "argument 1", ToNatural))
	for i := 2; i <= c.GetTop(); i++ {
		combine(result, result, bind.Argument(c, i, fmt.Sprint("argument ", i), ToNatural))
	}
	return c.Give(NumberOrBig(c, result))
}

func isBig(v lua.LValue) bool {
	_, ok := bind.Unwrap[*big.Int](v)
	return ok
}

// NumberOrBig returns n as a Lua number if that is exact, and else as a bigint.
func NumberOrBig(c bind.Call, n *big.Int) lua.LValue {
	if isExact(n) {
		return bind.Number(int(n.Int64()))
	}
	return c.Wrap("BigInt", n)
}
