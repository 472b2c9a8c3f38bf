package numbers

import (
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/sequence"
)

var beattySection = bind.Section{
	Name: "beatty", Title: "beatty",
	Builtins: []bind.Builtin{
		{
			Name: "beatty",
			Sig:  "(alpha: string): Beatty",
			Help: `The Beatty pair of an irrational between 1 and 2: "phi", a quadratic such as "(5-sqrt(5))/2", which is exact at any size, ` +
				"or decimal digits, which stand for a non-quadratic number within one unit of the last digit.",
			Example: `beatty("sqrt(2)") --> beatty: sqrt(2)`,
			Run: func(c bind.Call) int {
				if c.Get(1).Type() != lua.LTString {
					c.Fail("alpha: %w", bind.Mismatch(c.Get(1), `text, such as "sqrt(2)": a Lua number is rational`))
				}
				return c.Give(c.Wrap("Beatty", bind.Must(sequence.NewBeatty(c.Get(1).String()))(c)))
			},
		},
	},
}

func selfBeatty(c bind.Call) *sequence.Beatty { return bind.Self[*sequence.Beatty](c, "a Beatty pair") }

// vectorArguments reads the move (x, y) that follows the receiver.
func vectorArguments(c bind.Call) sequence.Point {
	return sequence.Point{bind.Argument(c, 2, "x", ToNatural), bind.Argument(c, 3, "y", ToNatural)}
}

var beattyMethods = bind.Section{
	Name: "b", Class: "Beatty", Title: "Beatty pairs", Noun: "a Beatty pair",
	About: "With beta = alpha/(alpha-1), the P-positions are (floor(n*alpha), floor(n*beta)) and their mirror images. " +
		"Big numbers work as in fusc. An answer that decimal digits do not settle is an error that asks for more.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("beatty: " + selfBeatty(c).Text)) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "b:pair",
			Sig:     "(n: Whole): integer|BigInt, integer|BigInt",
			Help:    "floor(n*alpha) and floor(n*beta).",
			Example: "beatty(\"phi\"):pair(102334155) --> 165580140\t267914295",
			Run: func(c bind.Call) int {
				pair := bind.Must(selfBeatty(c).Pair(bind.Argument(c, 2, "n", ToNatural)))(c)
				return c.Give(wholeResult(c, pair[0]), wholeResult(c, pair[1]))
			},
		},
		{
			Name:    "b:letter",
			Sig:     `(s: Whole): "a"|"b"`,
			Help:    "Letter s of the word W, from 0: a if s+1 is some floor(n*alpha), else b.",
			Example: `beatty("phi"):letter(1) --> b`,
			Run: func(c bind.Call) int {
				letter, err := selfBeatty(c).Letter(bind.Argument(c, 2, "s", ToNatural))
				c.Check(err)
				return c.Give(lua.LString([]byte{letter}))
			},
		},
		{
			Name:    "b:word",
			Sig:     "(n: integer): string",
			Help:    "The first n letters of W.",
			Example: `beatty("phi"):word(8) --> abaababa`,
			Run: func(c bind.Call) int {
				return c.Give(lua.LString(bind.Must(selfBeatty(c).Word(c.Job(), bind.Argument(c, 2, "n", bind.ToCount)))(c)))
			},
		},
		{
			Name:    "b:shifts",
			Sig:     "(x: Whole, limit: integer): integer[]",
			Help:    "The s up to limit with W(s) = b and W(s+x) = a.",
			Example: `beatty("phi"):shifts(3, 25) --> {4, 12, 17, 25}`,
			Run:     shifts,
		},
		{
			Name:    "b:admits",
			Sig:     "(x: Whole, y: Whole): boolean",
			Help:    "Whether taking x from one heap and y from the other keeps the P-positions. It is exact, never a bounded search.",
			Example: `beatty("sqrt(99)/5"):admits(1, 120) --> false`,
			Run: func(c bind.Call) int {
				return c.Give(lua.LBool(bind.Must(selfBeatty(c).Admits(c.Job(), vectorArguments(c)))(c)))
			},
		},
		{
			Name: "b:witness",
			Sig:  "(x: Whole, y: Whole): (integer|BigInt)[]?, (integer|BigInt)[]?",
			Help: "For a forbidden move, two P-positions that it joins, the larger first. Else nil. " +
				"It is an error if the smaller lies past the first million pairs, and no formula gives it.",
			Example: "beatty(\"phi\"):witness(2, 3) --> {3, 5}\t{1, 2}",
			Run:     witness,
		},
	},
}

// shifts is b:shifts.
func shifts(c bind.Call) int {
	b, x, limit := selfBeatty(c), bind.Argument(c, 2, "x", ToNatural), bind.Argument(c, 3, "limit", bind.ToCount)
	c.ReserveList(float64(limit)/2, bind.ItemBytes) // fewer than half of the letters are b
	list := c.CreateTable(0, 0)
	c.Check(b.Shifts(c.Job(), x, limit, func(s int) error {
		list.Append(bind.Number(s))
		return nil
	}))
	return c.Give(list)
}

// witness is b:witness.
func witness(c bind.Call) int {
	joined := bind.Must(selfBeatty(c).Witness(c.Job(), vectorArguments(c)))(c)
	if joined == nil {
		return c.Give(lua.LNil)
	}
	whole := func(n *big.Int) lua.LValue { return wholeResult(c, n) }
	return c.Give(bind.ListOf(c.LState, joined[0][:], whole), bind.ListOf(c.LState, joined[1][:], whole))
}
