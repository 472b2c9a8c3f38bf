package nim

import (
	"math"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/sequence"
)

var fuscSection = Section{
	Name: "fusc", Title: "fusc",
	About: "Stern's diatomic sequence. Numbers in give numbers out. A string of digits or a bigint in gives a bigint out, " +
		"and so does any result from 2^53 up.",
	Builtins: []Builtin{
		{
			Name:    "fusc",
			Sig:     "(n: Whole): integer|BigInt",
			Help:    "Term n: fusc(0) = 0, fusc(1) = 1, fusc(2n) = fusc(n), fusc(2n+1) = fusc(n) + fusc(n+1).",
			Example: "fusc(11) --> 5",
			run:     fusc,
		},
		{
			Name:    "fusc.range",
			Sig:     "(from: Whole, to: Whole): (integer|BigInt)[]",
			Help:    "The terms from one index to another, both included.",
			Example: "fusc.range(0, 7) --> {0, 1, 1, 2, 1, 3, 2, 3}",
			run:     func(c call) int { return c.terms(argument(c, 1, "from", toNatural), argument(c, 2, "to", toNatural)) },
		},
		{
			Name:    "fusc.row",
			Sig:     "(k: Whole): (integer|BigInt)[]",
			Help:    "Row k of the array: the terms whose index has k binary digits.",
			Example: "fusc.row(3) --> {1, 3, 2, 3}",
			run:     fuscRow,
		},
		{
			Name:    "fusc.ratio",
			Sig:     "(n: Whole): integer|BigInt, integer|BigInt",
			Help:    "fusc(n) and fusc(n+1): the n-th positive rational.",
			Example: "fusc.ratio(11) --> 5\t2",
			run: func(c call) int {
				p, q, err := sequence.Ratio(c.Job(), argument(c, 1, "n", toNatural))
				c.check(err)
				return c.give(c.result(p), c.result(q))
			},
		},
		{
			Name:    "fusc.index",
			Sig:     "(p: Whole, q: Whole): integer|BigInt",
			Help:    "The n whose ratio is p/q.",
			Example: "fusc.index(22, 7) --> 519",
			run: func(c call) int {
				return c.give(c.result(must(sequence.Index(c.Job(), argument(c, 1, "p", toNatural), argument(c, 2, "q", toNatural)))(c)))
			},
		},
	},
}

func fusc(c call) int {
	if n, err := toCount(c.Get(1)); err == nil && c.Get(1).Type() == lua.LTNumber {
		return c.give(number(int(sequence.Fusc(uint64(n)))))
	}
	c.SetTop(1)
	return c.give(c.result(must(sequence.FuscBig(c.Job(), argument(c, 1, "n", toNatural)))(c)))
}

func fuscRow(c call) int {
	k, _ := argument(c, 1, "k", toNatural).Float64()
	c.reserveList(math.Exp2(min(k, 1000)-1), itemBytes)
	end := big.NewInt(1 << int(k))
	return c.terms(new(big.Int).Rsh(end, 1), end.Sub(end, big.NewInt(1)))
}

func (c call) terms(from, to *big.Int) int {
	span, _ := new(big.Int).Sub(to, from).Float64()
	count, size := max(0, span+1), itemBytes
	plain := c.result(from).Type() == lua.LTNumber
	if !plain {
		size += tableBytes + limits.Bytes(to.BitLen()/8)
	}
	c.reserveList(count, size)
	list := c.CreateTable(int(count), 0)
	for i := range int(count) {
		c.check(c.Job().Stopped())
		if plain {
			list.Append(number(int(sequence.Fusc(from.Uint64() + uint64(i)))))
		} else {
			list.Append(c.result(must(sequence.FuscBig(c.Job(), new(big.Int).Add(from, big.NewInt(int64(i)))))(c)))
		}
	}
	return c.give(list)
}
