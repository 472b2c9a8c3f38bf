package nim

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/sequence"
)

// toBig takes a whole number, a string of digits or a bigint.
func toBig(v lua.LValue) (*big.Int, error) {
	if b, ok := unwrap[*big.Int](v); ok {
		return b, nil
	}
	if text, ok := v.(lua.LString); ok {
		b, ok := new(big.Int).SetString(strings.TrimSpace(string(text)), 10)
		if !ok {
			return nil, mismatch(v, "a string of digits")
		}
		return b, nil
	}
	n, err := toInt(v)
	if errors.Is(err, errInexact) {
		err = fmt.Errorf("got %s, but %w; pass a string of digits or a bigint", show(v), errInexact)
	}
	return big.NewInt(int64(n)), err
}

func toNatural(v lua.LValue) (*big.Int, error) {
	b, err := toBig(v)
	if err == nil && b.Sign() < 0 {
		err = mismatch(v, "a whole number, 0 or more")
	}
	return b, err
}

// result gives a number if the arguments were numbers and n is exact as one. Else it gives a bigint.
func (c call) result(n *big.Int) lua.LValue {
	for i := 1; i <= c.GetTop(); i++ {
		if _, isBig := unwrap[*big.Int](c.Get(i)); isBig || c.Get(i).Type() == lua.LTString {
			return c.wrap("BigInt", n)
		}
	}
	if n.BitLen() > 53 {
		return c.wrap("BigInt", n)
	}
	return number(int(n.Int64()))
}

var bigintSection = Section{
	Name: "bigint", Title: "bigint",
	Builtins: []Builtin{
		{
			Name:    "bigint",
			Sig:     "(x: Whole): BigInt",
			Help:    "An integer of any size, from a whole number or a string of digits.",
			Example: "bigint(2)^64 + 1 --> 18446744073709551617",
			run:     func(c call) int { return c.give(c.wrap("BigInt", argument(c, 1, "x", toBig))) },
		},
	},
}

var bigSection = Section{
	Name: "n", Class: "BigInt", Title: "Big integers", noun: "a bigint",
	About: "A bigint has + - * % ^ and .. with bigints, whole numbers and strings of digits, and tostring. " +
		"Lua cannot compare it with a number: == is false and < is an error, so use n:cmp.",
	operators: []Builtin{
		{Name: "__add", run: arithmetic(func(_ call, x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) })},
		{Name: "__sub", run: arithmetic(func(_ call, x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) })},
		{Name: "__mul", run: arithmetic(func(c call, x, y *big.Int) *big.Int { return must(sequence.Multiply(c.Job(), x, y))(c) })},
		{Name: "__mod", run: arithmetic(func(c call, x, y *big.Int) *big.Int { return c.divide(x, y)[1] })},
		{Name: "__pow", run: arithmetic(power)},
		{Name: "__div", run: func(c call) int {
			c.fail("/ would round; use x:div(y) for the whole quotient, and %% for the rest")
			return 0
		}},
		{Name: "__unm", run: func(c call) int { return c.give(c.wrap("BigInt", new(big.Int).Neg(c.big()))) }},
		{Name: "__eq", run: func(c call) int { return c.give(lua.LBool(c.compare() == 0)) }},
		{Name: "__lt", run: func(c call) int { return c.give(lua.LBool(c.compare() < 0)) }},
		{Name: "__le", run: func(c call) int { return c.give(lua.LBool(c.compare() <= 0)) }},
		{Name: "__tostring", run: func(c call) int { return c.give(c.digits(c.Get(1))) }},
		{Name: "__concat", run: func(c call) int { return c.give(lua.LString(c.Concat(c.digits(c.Get(1)), c.digits(c.Get(2))))) }},
	},
	Builtins: []Builtin{
		{
			Name:    "n:div",
			Sig:     "(y: Whole): BigInt",
			Help:    "The quotient, rounded down.",
			Example: "bigint(-7):div(2) --> -4",
			run:     arithmetic(func(c call, x, y *big.Int) *big.Int { return c.divide(x, y)[0] }),
		},
		{
			Name:    "n:cmp",
			Sig:     "(y: Whole): -1|0|1",
			Help:    "Whether n is below, equal to or above y.",
			Example: "bigint(5):cmp(5) --> 0",
			run:     func(c call) int { return c.give(number(c.compare())) },
		},
		{
			Name:    "n:tonumber",
			Sig:     "(): integer",
			Help:    "The same as a Lua number. From 2^53 up that is an error, since it would round.",
			Example: "bigint(5):tonumber() == 5 --> true",
			run:     func(c call) int { return c.give(number(must(toInt(c.wrap("BigInt", c.big())))(c))) },
		},
	},
}

func (c call) big() *big.Int { return self[*big.Int](c, "a bigint") }

func (c call) compare() int { return c.big().Cmp(argument(c, 2, "y", toBig)) }

func arithmetic(operate func(c call, x, y *big.Int) *big.Int) func(call) int {
	return func(c call) int {
		return c.give(c.wrap("BigInt", operate(c, must(toBig(c.Get(1)))(c), must(toBig(c.Get(2)))(c))))
	}
}

// divide returns the quotient and the remainder.
func (c call) divide(x, y *big.Int) [2]*big.Int {
	if y.Sign() == 0 {
		c.fail("division by zero")
	}
	return must(sequence.Heavy(c.Job(), x.BitLen(), func() (both [2]*big.Int) {
		both[0], both[1] = sequence.FloorDivide(x, y)
		return both
	}))(c)
}

func power(c call, x, y *big.Int) *big.Int {
	if y.Sign() < 0 {
		c.fail("a negative power is a fraction; use 0 or more")
	}
	return must(sequence.Power(c.Job(), x, y))(c)
}

// digits spells a bigint, and leaves other values alone.
func (c call) digits(v lua.LValue) lua.LValue {
	n, ok := unwrap[*big.Int](v)
	if !ok {
		return v
	}
	return lua.LString(must(sequence.Heavy(c.Job(), 3*n.BitLen(), n.String))(c))
}
