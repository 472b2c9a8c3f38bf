package numbers

import (
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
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
			Run:     fold(0, func(x, y int) int { return x ^ y }),
		},
		{
			Name:    "bit.band",
			Sig:     "(...: integer): integer",
			Help:    "And.",
			Example: "bit.band(12, 10) --> 8",
			Run:     fold(game.MaxTokens, func(x, y int) int { return x & y }),
		},
		{
			Name:    "bit.bor",
			Sig:     "(...: integer): integer",
			Help:    "Or.",
			Example: "bit.bor(12, 10) --> 14",
			Run:     fold(0, func(x, y int) int { return x | y }),
		},
		{
			Name:    "bit.lshift",
			Sig:     "(x: integer, n: integer): integer",
			Help:    "x times 2^n.",
			Example: "bit.lshift(1, 50) --> 1125899906842624",
			Run: func(c bind.Call) int {
				x, n := bind.Argument(c, 1, "x", bind.ToCount), bind.Argument(c, 2, "n", bind.ToCount)
				if x > game.MaxTokens>>n {
					c.Fail("the result would reach 2^53, and %w; use bigint", bind.ErrInexact)
				}
				return c.Give(bind.Number(x << n))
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
