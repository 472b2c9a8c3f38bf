package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/sequence"
)

var beattySection = Section{
	Name: "beatty", Title: "beatty",
	Builtins: []Builtin{
		{
			Name: "beatty",
			Sig:  "(alpha: string): Beatty",
			Help: `The Beatty pair of an irrational between 1 and 2: "phi", a quadratic such as "(5-sqrt(5))/2", which is exact at any size, ` +
				"or decimal digits, which stand for a non-quadratic number within one unit of the last digit.",
			Example: `beatty("sqrt(2)") --> beatty: sqrt(2)`,
			run: func(c call) int {
				if c.Get(1).Type() != lua.LTString {
					c.fail("alpha: %w", mismatch(c.Get(1), `text, such as "sqrt(2)": a Lua number is rational`))
				}
				return c.give(c.wrap("Beatty", must(sequence.NewBeatty(c.Get(1).String()))(c)))
			},
		},
	},
}

func (c call) beatty() *sequence.Beatty { return self[*sequence.Beatty](c, "a Beatty pair") }

func (c call) vector() sequence.Point {
	return sequence.Point{argument(c, 2, "x", toNatural), argument(c, 3, "y", toNatural)}
}

var beattyMethods = Section{
	Name: "b", Class: "Beatty", Title: "Beatty pairs", noun: "a Beatty pair",
	About: "With beta = alpha/(alpha-1), the P-positions are (floor(n*alpha), floor(n*beta)) and their mirror images. " +
		"Big numbers work as in fusc. An answer that decimal digits do not settle is an error that asks for more.",
	operators: []Builtin{{Name: "__tostring", run: func(c call) int { return c.give(lua.LString("beatty: " + c.beatty().Text)) }}},
	Builtins: []Builtin{
		{
			Name:    "b:pair",
			Sig:     "(n: Whole): integer|BigInt, integer|BigInt",
			Help:    "floor(n*alpha) and floor(n*beta).",
			Example: "beatty(\"phi\"):pair(102334155) --> 165580140\t267914295",
			run: func(c call) int {
				pair := must(c.beatty().Pair(argument(c, 2, "n", toNatural)))(c)
				return c.give(c.result(pair[0]), c.result(pair[1]))
			},
		},
		{
			Name:    "b:letter",
			Sig:     `(s: Whole): "a"|"b"`,
			Help:    "Letter s of the word W, from 0: a if s+1 is some floor(n*alpha), else b.",
			Example: `beatty("phi"):letter(1) --> b`,
			run: func(c call) int {
				return c.give(lua.LString([]byte{must(c.beatty().Letter(argument(c, 2, "s", toNatural)))(c)}))
			},
		},
		{
			Name:    "b:word",
			Sig:     "(n: integer): string",
			Help:    "The first n letters of W.",
			Example: `beatty("phi"):word(8) --> abaababa`,
			run: func(c call) int {
				return c.give(lua.LString(must(c.beatty().Word(c.Job(), argument(c, 2, "n", toCount)))(c)))
			},
		},
		{
			Name:    "b:shifts",
			Sig:     "(x: Whole, limit: integer): integer[]",
			Help:    "The s up to limit with W(s) = b and W(s+x) = a.",
			Example: `beatty("phi"):shifts(3, 25) --> {4, 12, 17, 25}`,
			run:     shifts,
		},
		{
			Name:    "b:admits",
			Sig:     "(x: Whole, y: Whole): boolean",
			Help:    "Whether taking x from one heap and y from the other keeps the P-positions. It is exact, never a bounded search.",
			Example: `beatty("sqrt(99)/5"):admits(1, 120) --> false`,
			run: func(c call) int {
				return c.give(lua.LBool(must(c.beatty().Admits(c.Job(), c.vector()))(c)))
			},
		},
		{
			Name: "b:witness",
			Sig:  "(x: Whole, y: Whole): (integer|BigInt)[]?, (integer|BigInt)[]?",
			Help: "For a forbidden move, two P-positions that it joins, the larger first. Else nil. " +
				"It is an error if the smaller lies past the first million pairs, and no formula gives it.",
			Example: "beatty(\"phi\"):witness(2, 3) --> {3, 5}\t{1, 2}",
			run:     witness,
		},
	},
}

func shifts(c call) int {
	b, x, limit := c.beatty(), argument(c, 2, "x", toNatural), argument(c, 3, "limit", toCount)
	c.reserveList(float64(limit)/2, itemBytes) // fewer than half of the letters are b
	list := c.CreateTable(0, 0)
	c.check(b.Shifts(c.Job(), x, limit, func(s int) error {
		list.Append(number(s))
		return nil
	}))
	return c.give(list)
}

func witness(c call) int {
	joined := must(c.beatty().Witness(c.Job(), c.vector()))(c)
	if joined == nil {
		return c.give(lua.LNil)
	}
	return c.give(listOf(c.LState, joined[0][:], c.result), listOf(c.LState, joined[1][:], c.result))
}
