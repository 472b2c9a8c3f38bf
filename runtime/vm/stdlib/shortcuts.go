package stdlib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/thread"
)

// A shortcut answers the usual call of a function that inner loops use. See thread.Builtin.
type shortcut = func(t *thread.Thread, arguments []lua.LValue) lua.LValue

var shortcuts = map[string]shortcut{
	"math.floor": ofNumber(math.Floor), "math.ceil": ofNumber(math.Ceil),
	"math.abs": ofNumber(math.Abs), "math.sqrt": ofNumber(math.Sqrt),
	"math.max": choice(true), "math.min": choice(false),
	"type": func(_ *thread.Thread, arguments []lua.LValue) lua.LValue {
		if len(arguments) == 0 {
			return nil
		}
		return typeNames[arguments[0].Type()]
	},
}

// typeNames has the results of type, made Lua values once.
var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

func ofNumber(f func(float64) float64) shortcut {
	return func(t *thread.Thread, arguments []lua.LValue) lua.LValue {
		if len(arguments) == 1 {
			if x, ok := arguments[0].(lua.LNumber); ok {
				return t.Number(f(float64(x)))
			}
		}
		return nil
	}
}

// choice picks the larger of two numbers, or else the smaller.
func choice(larger bool) shortcut {
	return func(_ *thread.Thread, arguments []lua.LValue) lua.LValue {
		if len(arguments) != 2 {
			return nil
		}
		first, firstOK := arguments[0].(lua.LNumber)
		second, secondOK := arguments[1].(lua.LNumber)
		switch {
		case !firstOK || !secondOK:
			return nil
		case larger && second > first || !larger && second < first:
			return arguments[1]
		}
		return arguments[0]
	}
}
