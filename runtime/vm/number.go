package vm

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const spaces = " \t\n\v\f\r"

// FormatNumber spells a number as Lua 5.1 does, but whole numbers below 2^53 in full.
func FormatNumber(n float64) string {
	switch {
	case n == 0 && math.Signbit(n):
		return "-0"
	case n == math.Trunc(n) && math.Abs(n) < 1<<53:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// ParseNumber reads a number as Lua 5.1 does.
func ParseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, spaces))
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.HasPrefix(strings.TrimLeft(text, "+-"), "0x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return ParseNumber(string(v))
	}
	return 0, false
}

func toText(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return FormatNumber(float64(v)), true
	}
	return "", false
}

// stringArithmetic gives strings the arithmetic metamethods. Without them the
// VM converts strings itself, and reads "010" as 8.
var stringArithmetic = library{
	{"__add", coerce(func(x, y float64) float64 { return x + y })},
	{"__sub", coerce(func(x, y float64) float64 { return x - y })},
	{"__mul", coerce(func(x, y float64) float64 { return x * y })},
	{"__div", coerce(func(x, y float64) float64 { return x / y })},
	{"__mod", coerce(func(x, y float64) float64 { return x - math.Floor(x/y)*y })},
	{"__pow", coerce(math.Pow)},
	{"__unm", func(a args) int {
		a.Push(a.Get(1))
		return coerce(func(x, _ float64) float64 { return -x })(a)
	}},
}

func coerce(operate func(x, y float64) float64) func(args) int {
	return func(a args) int {
		left, right := a.Get(1), a.Get(2)
		x, leftOK := toNumber(left)
		y, rightOK := toNumber(right)
		if leftOK && rightOK {
			return a.give(lua.LNumber(operate(x, y)))
		}
		if method := a.GetMetaField(right, a.name); right.Type() != lua.LTString && method != lua.LNil {
			return a.give(callOne(a.LState, method, left, right))
		}
		if leftOK {
			left = right
		}
		return a.fail("attempt to perform arithmetic on a %s value", left.Type())
	}
}
