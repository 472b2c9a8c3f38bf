package vm

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// args is a call to a function of the standard library. Its methods convert
// arguments, and complain, as Lua 5.1 does.
type args struct {
	*lua.LState
	vm   *VM
	name string
}

func (a args) give(results ...lua.LValue) int { return pushAll(a.LState, results) }

// fail raises an error. Its result only lets a caller write "return".
func (a args) fail(format string, values ...any) int { panic(raised{fmt.Errorf(format, values...)}) }

func (a args) bad(n int, why string) int {
	return a.fail("bad argument #%d to '%s' (%s)", n, a.name, why)
}

func (a args) expected(n int, kind string) {
	got := "no value"
	if n <= a.GetTop() {
		got = a.Get(n).Type().String()
	}
	a.bad(n, kind+" expected, got "+got)
}

func (a args) any(n int) lua.LValue {
	if n > a.GetTop() {
		a.bad(n, "value expected")
	}
	return a.Get(n)
}

func (a args) table(n int) *lua.LTable {
	t, ok := a.Get(n).(*lua.LTable)
	if !ok {
		a.expected(n, "table")
	}
	return t
}

func (a args) function(n int) *lua.LFunction {
	fn, ok := a.Get(n).(*lua.LFunction)
	if !ok {
		a.expected(n, "function")
	}
	return fn
}

func (a args) text(n int) string {
	s, ok := toText(a.Get(n))
	if !ok {
		a.expected(n, "string")
	}
	return s
}

func (a args) optText(n int, otherwise string) string {
	if a.Get(n) == lua.LNil {
		return otherwise
	}
	return a.text(n)
}

func (a args) number(n int) float64 {
	x, ok := toNumber(a.Get(n))
	if !ok {
		a.expected(n, "number")
	}
	return x
}

// int truncates, and clamps so that sums of arguments cannot overflow.
func (a args) int(n int) int {
	x := a.number(n)
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-1<<60, min(x, 1<<60)))
}

func (a args) optInt(n, otherwise int) int {
	if a.Get(n) == lua.LNil {
		return otherwise
	}
	return a.int(n)
}

// room makes sure that the stack can take n results.
func (a args) room(n int) {
	const most = 250000
	if n > most {
		a.fail("too many results to %s: the limit is %d", a.name, most)
	}
	top := a.GetTop()
	a.SetTop(top + n) // grow once, not by steps
	a.SetTop(top)
}
