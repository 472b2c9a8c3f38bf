package numbers

import (
	"nimlab/builtins/bind"
)

var bitSection = bind.Section{
	Name: "bit", Title: "bit",
	About: "Bitwise operations, which Lua 5.1 lacks. They are exact on whole numbers from 0 to below 2^53, and refuse any other.",
	Builtins: []bind.Builtin{
		{
			Name:    "bit.bxor",
			Sig:     "(...: integer): integer",
			Help:    "Exclusive or: the nim-sum.",
			Example: "bit.bxor(3, 4, 5) --> 2",
			Run:     fold(0, xor),
		},
		{
			Name:    "bit.band",
			Sig:     "(...: integer): integer",
			Help:    "And.",
			Example: "bit.band(12, 10) --> 8",
			Run:     fold(allBits, and),
		},
		{
			Name:    "bit.bor",
			Sig:     "(...: integer): integer",
			Help:    "Or.",
			Example: "bit.bor(12, 10) --> 14",
			Run:     fold(0, or),
		},
		{
			Name:    "bit.lshift",
			Sig:     "(x: integer, n: integer): integer",
			Help:    "x times 2^n.",
			Example: "bit.lshift(1, 50) --> 1125899906842624",
			Run: func(c bind.Call) int {
				result, exact := shiftLeft(bind.Argument(c, 1, "x", bind.ToCount), bind.Argument(c, 2, "n", bind.ToCount))
				if !exact {
					c.Fail("the result would reach 2^53, and %w; use bigint", bind.ErrInexact)
				}
				return c.Give(bind.Number(result))
			},
		},
		{
			Name:    "bit.rshift",
			Sig:     "(x: integer, n: integer): integer",
			Help:    "x over 2^n, rounded down.",
			Example: "bit.rshift(13, 2) --> 3",
			Run: func(c bind.Call) int {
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
func fold(start int, combine func(x, y int) int) func(bind.Call) int {
	return func(c bind.Call) int {
		result := start
		for i, top := 1, c.GetTop(); i <= top; i++ {
			n, err := bind.ToCount(c.Get(i))
			if err != nil {
				c.Fail("argument %d: %w", i, err)
			}
			result = combine(result, n)
		}
		c.Push(bind.Number(result))
		return 1
	}
}
