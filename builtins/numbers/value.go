package numbers

import (
	"errors"
	"math"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve"
)

// ValueFunction makes a canonical value.
var ValueFunction = bind.Builtin{
	Name:    "nim.value",
	Sig:     "(v: string|number|Value|{left: table?, right: table?}): Value",
	Help:    "A canonical value, from its printed form, from a number, or from lists of Left's and Right's options.",
	Example: `nim.value{left = {0}, right = {"*"}} --> ^`,
	Run:     func(c bind.Call) int { return giveValue(c, valueArgument(c, 1)) },
}

var valueSection = bind.Section{
	Name: "v", Class: "Value", Title: "Canonical values", Noun: "a value",
	About: "A value comes from r:value, g:value or nim.value. It has + and - with values, numbers and printed forms, and .. and tostring. " +
		"==, < and <= need a value on both sides, and two values may be neither equal, less nor greater.",
	Operators: withText(partizan.Value.Text, []bind.Builtin{
		{Name: "__add", Run: func(c bind.Call) int { return giveSum(c, valueArgument(c, 1), valueArgument(c, 2)) }},
		{Name: "__sub", Run: func(c bind.Call) int { return giveSum(c, valueArgument(c, 1), negative(c, valueArgument(c, 2))) }},
		{Name: "__unm", Run: func(c bind.Call) int { return giveValue(c, negative(c, selfValue(c))) }},
		{Name: "__eq", Run: func(c bind.Call) int { return c.Give(lua.LBool(selfValue(c) == valueArgument(c, 2))) }},
		{Name: "__le", Run: func(c bind.Call) int { return c.Give(lua.LBool(isAtMost(c))) }},
		{Name: "__lt", Run: func(c bind.Call) int {
			return c.Give(lua.LBool(isAtMost(c) && valueArgument(c, 1) != valueArgument(c, 2)))
		}},
	}),
	Builtins: []bind.Builtin{
		{
			Name:    "v:class",
			Sig:     `(): "L"|"R"|"N"|"P"`,
			Help:    "Who wins a game with this value: L if it is above 0, R if it is below, P if it is 0, and else N.",
			Example: `nim.value("^*"):class() --> N`,
			Run:     func(c bind.Call) int { return c.Give(lua.LString(solve.ClassOfValue(selfValue(c)))) },
		},
		{
			Name:    "v:mean",
			Sig:     "(): Value",
			Help:    "The number that each of very many copies is worth.",
			Example: `nim.value("{2|-1}"):mean() --> 1/2`,
			Run: func(c bind.Call) int {
				mean, _, err := new(partizan.Calculator).Heat(c.Job(), selfValue(c))
				return giveValue(c, bind.Must(mean, err)(c))
			},
		},
		{
			Name:    "v:temperature",
			Sig:     "(): Value",
			Help:    "How much a move is worth. For a number with the denominator d it is -1/d.",
			Example: `nim.value("{2|-1}"):temperature() --> 3/2`,
			Run: func(c bind.Call) int {
				_, temperature, err := new(partizan.Calculator).Heat(c.Job(), selfValue(c))
				return giveValue(c, bind.Must(temperature, err)(c))
			},
		},
	},
}

func selfValue(c bind.Call) partizan.Value { return bind.Self[partizan.Value](c, "a value") }

func giveValue(c bind.Call, v partizan.Value) int { return c.Give(c.Wrap("Value", v)) }

func giveSum(c bind.Call, a, b partizan.Value) int {
	return giveValue(c, bind.Must(new(partizan.Calculator).Sum(c.Job(), a, b))(c))
}

func negative(c bind.Call, v partizan.Value) partizan.Value {
	return bind.Must(new(partizan.Calculator).Negative(c.Job(), v))(c)
}

func isAtMost(c bind.Call) bool {
	return bind.Must(new(partizan.Calculator).AtMost(c.Job(), valueArgument(c, 1), valueArgument(c, 2)))(c)
}

// valueArgument takes all that nim.value does.
func valueArgument(c bind.Call, n int) partizan.Value {
	const deepest = 200 // which also stops a table that holds itself
	var calculator partizan.Calculator
	var toValue func(lua.LValue) (partizan.Value, error)
	toValues := func(list lua.LValue) ([]partizan.Value, error) { return bind.ToList(list, toValue) }
	depth := 0
	toValue = func(item lua.LValue) (partizan.Value, error) {
		switch item := item.(type) {
		case lua.LString:
			return calculator.Parse(c.Job(), string(item))
		case lua.LNumber:
			text, err := exactText(item)
			if err != nil {
				return partizan.Value{}, err
			}
			return calculator.Parse(c.Job(), text)
		case *lua.LTable:
			var left, right []partizan.Value
			if depth++; depth > deepest {
				c.Fail("the tables of options lie more than %d deep", deepest)
			}
			err := bind.ReadKeys(item, bind.Into("left", &left, toValues), bind.Into("right", &right, toValues))
			if depth--; err != nil {
				return partizan.Value{}, err
			}
			return calculator.Of(c.Job(), left, right)
		}
		if v, ok := bind.Unwrap[partizan.Value](item); ok {
			return v, nil
		}
		return partizan.Value{}, bind.Mismatch(item, `a value, a number, text such as "{1|0}", or a table with left and right`)
	}
	return bind.Argument(c, n, "v", toValue)
}

// exactText spells a number as a fraction. One that fills nearly all its bits, as 0.1 and 1/3 do, has been rounded.
func exactText(n lua.LNumber) (string, error) {
	const mostBits = 40
	_, err := bind.ToInt(n)
	if errors.Is(err, bind.ErrInexact) {
		return "", err
	}
	if mantissa, _ := math.Frexp(float64(n)); err != nil && math.Mod(math.Ldexp(mantissa, mostBits), 1) != 0 {
		return "", bind.Mismatch(n, "a fraction whose denominator is a power of 2")
	}
	return new(big.Rat).SetFloat64(float64(n)).RatString(), nil
}
