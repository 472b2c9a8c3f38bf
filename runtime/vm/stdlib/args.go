package stdlib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// args is a call to a function of the standard library. Its methods convert
// arguments, and complain, as Lua 5.1 does.
type args struct {
	*thread.Thread
	vm   *core.VM
	name string
}

// Get returns argument n, counted from 1, or nil if there are fewer.
func (a args) Get(n int) lua.LValue {
	if all := a.Arguments(); n <= len(all) {
		return all[n-1]
	}
	return lua.LNil
}

// from returns the arguments from the nth on, without copying them.
func (a args) from(n int) []lua.LValue {
	all := a.Arguments()
	return all[min(n-1, len(all)):]
}

// giveNumber returns one number as the result.
func (a args) giveNumber(n float64) int { return a.Give(a.Number(n)) }

// bad raises the error for argument n. As in Lua 5.1, the object of a method is not counted.
func (a args) bad(n int, why string) {
	level, _ := a.level(nil, 0)
	if _, kind := level.Name(); kind == "method" {
		n--
	}
	if n == 0 {
		fault.Fail("calling '%s' on bad self (%s)", a.name, why)
	}
	fault.Fail("bad argument #%d to '%s' (%s)", n, a.name, why)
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

// metatable is a table, or nil that is really given.
func (a args) metatable(n int) lua.LValue {
	meta := a.Get(n)
	if a.GetTop() < n || meta != lua.LNil && meta.Type() != lua.LTTable {
		a.bad(n, "nil or table expected")
	}
	return meta
}

func (a args) text(n int) string {
	s, ok := coerce.ToText(a.Get(n))
	if !ok {
		a.expected(n, "string")
	}
	return s
}

func (a args) optText(n int, otherwise string) string {
	if table.IsNil(a.Get(n)) {
		return otherwise
	}
	return a.text(n)
}

func (a args) number(n int) float64 {
	x, ok := coerce.ToNumber(a.Get(n))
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
	if table.IsNil(a.Get(n)) {
		return otherwise
	}
	return a.int(n)
}

// checkResults refuses to return more values than a stack can sensibly take.
func (a args) checkResults(n int) {
	const most = 250000
	if n > most {
		fault.Fail("too many results to %s: the limit is %d", a.name, most)
	}
}
