package numbers

import (
	"math"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/sequence"
)

var fuscSection = bind.Section{
	Name: "fusc", Title: "fusc",
	About: "Stern's diatomic sequence. Numbers in give numbers out. A string of digits or a bigint in gives a bigint out, " +
		"and so does any result from 2^53 up.",
	Builtins: []bind.Builtin{
		{
			Name:    "fusc",
			Sig:     "(n: Whole): integer|BigInt",
			Help:    "Term n: fusc(0) = 0, fusc(1) = 1, fusc(2n) = fusc(n), fusc(2n+1) = fusc(n) + fusc(n+1).",
			Example: "fusc(11) --> 5",
			Run:     fusc,
		},
		{
			Name:    "fusc.range",
			Sig:     "(from: Whole, to: Whole): (integer|BigInt)[]",
			Help:    "The terms from one index to another, both included.",
			Example: "fusc.range(0, 7) --> {0, 1, 1, 2, 1, 3, 2, 3}",
			Run: func(c bind.Call) int {
				return giveTerms(c, bind.Argument(c, 1, "from", ToNatural), bind.Argument(c, 2, "to", ToNatural))
			},
		},
		{
			Name:    "fusc.row",
			Sig:     "(k: Whole): (integer|BigInt)[]",
			Help:    "Row k of the array: the terms whose index has k binary digits.",
			Example: "fusc.row(3) --> {1, 3, 2, 3}",
			Run:     fuscRow,
		},
		{
			Name:    "fusc.ratio",
			Sig:     "(n: Whole): integer|BigInt, integer|BigInt",
			Help:    "fusc(n) and fusc(n+1): the n-th positive rational.",
			Example: "fusc.ratio(11) --> 5\t2",
			Run: func(c bind.Call) int {
				p, q, err := sequence.Ratio(c.Job(), bind.Argument(c, 1, "n", ToNatural))
				c.Check(err)
				return c.Give(wholeResult(c, p), wholeResult(c, q))
			},
		},
		{
			Name:    "fusc.index",
			Sig:     "(p: Whole, q: Whole): integer|BigInt",
			Help:    "The n whose ratio is p/q.",
			Example: "fusc.index(22, 7) --> 519",
			Run: func(c bind.Call) int {
				n, err := sequence.Index(c.Job(), bind.Argument(c, 1, "p", ToNatural), bind.Argument(c, 2, "q", ToNatural))
				c.Check(err)
				return c.Give(wholeResult(c, n))
			},
		},
	},
}

// fusc needs no bigint for a plain number: below 2^53 every term is exact.
func fusc(c bind.Call) int {
	n, err := bind.ToCount(c.Get(1))
	if err == nil && c.Get(1).Type() == lua.LTNumber {
		return c.Give(bind.Number(int(sequence.Fusc(uint64(n)))))
	}
	c.SetTop(1) // so that no other argument decides the form of the result
	return c.Give(wholeResult(c, bind.Must(sequence.FuscBig(c.Job(), bind.Argument(c, 1, "n", ToNatural)))(c)))
}

// fuscRow gives the terms from 2^(k-1) to 2^k - 1. A row too long to fit is refused before 2^k is made.
func fuscRow(c bind.Call) int {
	k, _ := bind.Argument(c, 1, "k", ToNatural).Float64()
	c.ReserveList(math.Exp2(min(k, 1000)-1), bind.ItemBytes)
	end := big.NewInt(1 << int(k))
	return giveTerms(c, new(big.Int).Rsh(end, 1), end.Sub(end, big.NewInt(1)))
}

// giveTerms gives the list of the terms from one index to another, both included.
func giveTerms(c bind.Call, from, to *big.Int) int {
	span, _ := new(big.Int).Sub(to, from).Float64()
	count, size := max(0, span+1), bind.ItemBytes
	plain := wholeResult(c, from).Type() == lua.LTNumber
	if !plain {
		size += bind.TableBytes + limits.Bytes(to.BitLen()/8)
	}
	c.ReserveList(count, size)
	list := c.CreateTable(int(count), 0)
	for i := range int(count) {
		c.Check(c.Job().Stopped())
		if plain {
			list.Append(bind.Number(int(sequence.Fusc(from.Uint64() + uint64(i)))))
		} else {
			list.Append(wholeResult(c, bind.Must(sequence.FuscBig(c.Job(), new(big.Int).Add(from, big.NewInt(int64(i)))))(c)))
		}
	}
	return c.Give(list)
}
