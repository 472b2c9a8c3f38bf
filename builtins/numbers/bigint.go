package numbers

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/sequence"
)

// ToWhole takes a whole number, a string of digits or a bigint.
func ToWhole(v lua.LValue) (*big.Int, error) {
	if b, ok := bind.Unwrap[*big.Int](v); ok {
		return b, nil
	}
	if text, ok := v.(lua.LString); ok {
		b, ok := new(big.Int).SetString(strings.TrimSpace(string(text)), 10)
		if !ok {
			return nil, bind.Mismatch(v, "a string of digits")
		}
		return b, nil
	}
	n, err := bind.ToInt(v)
	if errors.Is(err, bind.ErrInexact) {
		err = fmt.Errorf("got %s, but %w; pass a string of digits or a bigint", bind.Show(v), bind.ErrInexact)
	}
	return big.NewInt(int64(n)), err
}

// ToNatural takes a whole number, a string of digits or a bigint that is 0 or more.
func ToNatural(v lua.LValue) (*big.Int, error) {
	b, err := ToWhole(v)
	if err == nil && b.Sign() < 0 {
		err = bind.Mismatch(v, "a whole number, 0 or more")
	}
	return b, err
}

// isExact reports whether a Lua number can hold n.
func isExact(n *big.Int) bool { return n.BitLen() <= 53 }

// wholeResult returns n in the form that the caller used: a number if no argument
// was a bigint or a string, and else a bigint. An n too large to be exact is always a bigint.
func wholeResult(c bind.Call, n *big.Int) lua.LValue {
	for i := 1; i <= c.GetTop(); i++ {
		if isBig(c.Get(i)) || c.Get(i).Type() == lua.LTString {
			return c.Wrap("BigInt", n)
		}
	}
	return NumberOrBig(c, n)
}

var bigintSection = bind.Section{
	Name: "bigint", Title: "bigint",
	Builtins: []bind.Builtin{
		{
			Name:    "bigint",
			Sig:     "(x: Whole): BigInt",
			Help:    "An integer of any size, from a whole number or a string of digits.",
			Example: "bigint(2)^64 + 1 --> 18446744073709551617",
			Run:     func(c bind.Call) int { return c.Give(c.Wrap("BigInt", bind.Argument(c, 1, "x", ToWhole))) },
		},
	},
}

var bigintMethods = bind.Section{
	Name: "n", Class: "BigInt", Title: "Big integers", Noun: "a bigint",
	About: "A bigint has + - * % ^ and .. with bigints, whole numbers and strings of digits, and tostring. " +
		"Lua cannot compare it with a number: == is false and < is an error, so use n:cmp.",
	Operators: withText(digitsOf, []bind.Builtin{
		{Name: "__add", Run: arithmetic(func(_ bind.Call, x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) })},
		{Name: "__sub", Run: arithmetic(func(_ bind.Call, x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) })},
		{Name: "__mul", Run: arithmetic(func(c bind.Call, x, y *big.Int) *big.Int { return bind.Must(sequence.Multiply(c.Job(), x, y))(c) })},
		{Name: "__mod", Run: arithmetic(func(c bind.Call, x, y *big.Int) *big.Int { return divide(c, x, y).remainder })},
		{Name: "__pow", Run: arithmetic(power)},
		{Name: "__div", Run: func(c bind.Call) int {
			c.Fail("/ would round; use x:div(y) for the whole quotient, and %% for the rest")
			return 0
		}},
		{Name: "__unm", Run: func(c bind.Call) int { return c.Give(c.Wrap("BigInt", new(big.Int).Neg(selfBig(c)))) }},
		{Name: "__eq", Run: func(c bind.Call) int { return c.Give(lua.LBool(compare(c) == 0)) }},
		{Name: "__lt", Run: func(c bind.Call) int { return c.Give(lua.LBool(compare(c) < 0)) }},
		{Name: "__le", Run: func(c bind.Call) int { return c.Give(lua.LBool(compare(c) <= 0)) }},
	}),
	Builtins: []bind.Builtin{
		{
			Name:    "n:div",
			Sig:     "(y: Whole): BigInt",
			Help:    "The quotient, rounded down.",
			Example: "bigint(-7):div(2) --> -4",
			Run:     arithmetic(func(c bind.Call, x, y *big.Int) *big.Int { return divide(c, x, y).quotient }),
		},
		{
			Name:    "n:cmp",
			Sig:     "(y: Whole): -1|0|1",
			Help:    "Whether n is below, equal to or above y.",
			Example: "bigint(5):cmp(5) --> 0",
			Run:     func(c bind.Call) int { return c.Give(bind.Number(compare(c))) },
		},
		{
			Name:    "n:tonumber",
			Sig:     "(): integer",
			Help:    "The same as a Lua number. From 2^53 up that is an error, since it would round.",
			Example: "bigint(5):tonumber() == 5 --> true",
			Run: func(c bind.Call) int {
				return c.Give(bind.Number(bind.Must(bind.ToInt(c.Wrap("BigInt", selfBig(c))))(c)))
			},
		},
	},
}

func selfBig(c bind.Call) *big.Int { return bind.Self[*big.Int](c, "a bigint") }

// compare returns -1, 0 or 1 as the first argument is below, equal to or above the second.
func compare(c bind.Call) int { return selfBig(c).Cmp(bind.Argument(c, 2, "y", ToWhole)) }

// arithmetic makes an operator. Lua calls it if either operand is a bigint.
func arithmetic(operate func(c bind.Call, x, y *big.Int) *big.Int) func(bind.Call) int {
	return func(c bind.Call) int {
		return c.Give(c.Wrap("BigInt", operate(c, bind.Must(ToWhole(c.Get(1)))(c), bind.Must(ToWhole(c.Get(2)))(c))))
	}
}

type division struct{ quotient, remainder *big.Int }

// divide returns the quotient, rounded down, and the remainder.
func divide(c bind.Call, x, y *big.Int) division {
	if y.Sign() == 0 {
		c.Fail("division by zero")
	}
	return bind.Must(sequence.Heavy(c.Job(), x.BitLen(), func() (d division) {
		d.quotient, d.remainder = sequence.FloorDivide(x, y)
		return d
	}))(c)
}

func power(c bind.Call, x, y *big.Int) *big.Int {
	if y.Sign() < 0 {
		c.Fail("a negative power is a fraction; use 0 or more")
	}
	return bind.Must(sequence.Power(c.Job(), x, y))(c)
}

// digitsOf spells a bigint, which takes about three times the memory of the number.
func digitsOf(n *big.Int, job *limits.Job) (string, error) {
	return sequence.Heavy(job, 3*n.BitLen(), n.String)
}
