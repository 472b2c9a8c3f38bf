package nim

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// call is one call of a builtin. Its methods raise a Lua error, under the
// builtin's name, where an argument will not do.
type call struct {
	*lua.LState
	*Lab
	name string
}

func (c call) give(results ...lua.LValue) int {
	for _, result := range results {
		c.Push(result)
	}
	return len(results)
}

func (c call) check(err error) {
	if err == nil {
		return
	}
	if c.Job().Stopped() == nil {
		err = fmt.Errorf("%s: %w", c.name, err)
	}
	c.lua.Raise(err)
}

func (c call) fail(format string, values ...any) { c.check(fmt.Errorf(format, values...)) }

// must is check for a value and an error: must(f())(c).
func must[T any](value T, err error) func(call) T {
	return func(c call) T {
		c.check(err)
		return value
	}
}

// argument converts argument n, which the error calls name.
func argument[T any](c call, n int, name string, convert func(lua.LValue) (T, error)) T {
	value, err := convert(c.Get(n))
	if err != nil {
		c.fail("%s: %w", name, err)
	}
	return value
}

// optional is argument, with a value for nil.
func optional[T any](c call, n int, name string, convert func(lua.LValue) (T, error), otherwise T) T {
	if c.Get(n) == lua.LNil {
		return otherwise
	}
	return argument(c, n, name, convert)
}

// atMost refuses arguments that would be silently ignored.
func (c call) atMost(n int, advice string) {
	if c.Get(n+1) != lua.LNil {
		c.fail("too many arguments; %s", advice)
	}
}

// unwrap returns the Go value inside a userdata.
func unwrap[T any](v lua.LValue) (value T, ok bool) {
	if data, isData := v.(*lua.LUserData); isData {
		value, ok = data.Value.(T)
	}
	return value, ok
}

// self returns the receiver of a method.
func self[T any](c call, noun string) T {
	value, ok := unwrap[T](c.Get(1))
	if !ok {
		c.fail("got %s, want %s first; a method is called with a colon", show(c.Get(1)), noun)
	}
	return value
}

// show describes a value in an error.
func show(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return strconv.Quote(text.Clip(string(v), 40))
	case lua.LNumber:
		if n := float64(v); n == math.Trunc(n) && math.Abs(n) < 1e18 {
			return strconv.FormatInt(int64(n), 10)
		}
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case *lua.LNilType, lua.LBool:
		return v.String()
	}
	if section := SectionOf(v); section != nil {
		return section.noun
	}
	return "a " + v.Type().String()
}

func mismatch(v lua.LValue, want string) error { return fmt.Errorf("got %s, want %s", show(v), want) }

var errInexact = errors.New("numbers from 2^53 up are not exact")

// toInt is the one place that refuses fractions and inexact numbers.
func toInt(v lua.LValue) (int, error) {
	n, ok := v.(lua.LNumber)
	if b, isBig := unwrap[*big.Int](v); isBig {
		rough, _ := b.Float64()
		n, ok = lua.LNumber(rough), true
	}
	switch x := float64(n); {
	case !ok || x != math.Trunc(x):
		return 0, mismatch(v, "a whole number")
	case math.Abs(x) > game.MaxTokens:
		return 0, fmt.Errorf("got %s, but %w; stay below that", show(v), errInexact)
	}
	return int(n), nil
}

func toCount(v lua.LValue) (int, error) {
	n, err := toInt(v)
	if n < 0 {
		return 0, mismatch(v, "a whole number, 0 or more")
	}
	return n, err
}

func toSeat(v lua.LValue) (int, error) {
	if v != lua.LNumber(1) && v != lua.LNumber(2) {
		return 0, mismatch(v, "1 or 2")
	}
	return toInt(v)
}

func toBool(v lua.LValue) (bool, error) {
	b, ok := v.(lua.LBool)
	if !ok {
		return false, mismatch(v, "true or false")
	}
	return bool(b), nil
}

func toText(v lua.LValue) (string, error) {
	text, ok := v.(lua.LString)
	if !ok {
		return "", mismatch(v, "a string")
	}
	return string(text), nil
}

func toFunction(v lua.LValue) (*lua.LFunction, error) {
	fn, ok := v.(*lua.LFunction)
	if !ok {
		return nil, mismatch(v, "a function")
	}
	return fn, nil
}

// Job returns the job that the builtin runs in.
func (c call) Job() *limits.Job { return c.Context().(*limits.Job) }
