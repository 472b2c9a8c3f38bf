package nim

import (
	"nimlab/builtins/engine/game"
)

var bitSection = Section{
	Name: "bit", Title: "bit",
	About: "Bitwise operations, which Lua 5.1 lacks. They are exact on whole numbers from 0 to below 2^53, and refuse any other.",
	Builtins: []Builtin{
		{
			Name:    "bit.bxor",
			Sig:     "(...: integer): integer",
			Help:    "Exclusive or: the nim-sum.",
			Example: "bit.bxor(3, 4, 5) --> 2",
			run:     fold(0, func(x, y int) int { return x ^ y }),
		},
		{
			Name:    "bit.band",
			Sig:     "(...: integer): integer",
			Help:    "And.",
			Example: "bit.band(12, 10) --> 8",
			run:     fold(game.MaxTokens, func(x, y int) int { return x & y }),
		},
		{
			Name:    "bit.bor",
			Sig:     "(...: integer): integer",
			Help:    "Or.",
			Example: "bit.bor(12, 10) --> 14",
			run:     fold(0, func(x, y int) int { return x | y }),
		},
		{
			Name:    "bit.lshift",
			Sig:     "(x: integer, n: integer): integer",
			Help:    "x times 2^n.",
			Example: "bit.lshift(1, 50) --> 1125899906842624",
			run: func(c call) int {
				x, n := argument(c, 1, "x", toCount), argument(c, 2, "n", toCount)
				if x > game.MaxTokens>>n {
					c.fail("the result would reach 2^53, and %w; use bigint", errInexact)
				}
				return c.give(number(x << n))
			},
		},
		{
			Name:    "bit.rshift",
			Sig:     "(x: integer, n: integer): integer",
			Help:    "x over 2^n, rounded down.",
			Example: "bit.rshift(13, 2) --> 3",
			run: func(c call) int {
				return c.give(number(argument(c, 1, "x", toCount) >> argument(c, 2, "n", toCount)))
			},
		},
	},
}

func fold(start int, combine func(x, y int) int) func(call) int {
	return func(c call) int {
		result := start
		for i, top := 1, c.GetTop(); i <= top; i++ {
			n, err := toCount(c.Get(i))
			if err != nil {
				c.fail("argument %d: %w", i, err)
			}
			result = combine(result, n)
		}
		c.Push(number(result))
		return 1
	}
}
