package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
)

// Intrinsics are Go functions that rewritten code calls. They are compiled as
// these strings and then swapped in as constants, so no script can replace them.
const (
	concatName  = "\x00intrinsic\x00concat"
	joinName    = "\x00intrinsic\x00join"
	numericName = "\x00intrinsic\x00numeric"
)

var intrinsics = map[string]lua.LGFunction{concatName: concat, joinName: join, numericName: numeric}

func numeric(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		if n, ok := ParseNumber(string(text)); ok {
			L.Push(lua.LNumber(n))
		}
	}
	return 1
}

// concat is the .. operator over its arguments, from the right.
func concat(L *lua.LState) int {
	for top := L.GetTop(); top > 1; top = L.GetTop() {
		first := top + 1
		for first > 1 && lua.LVCanConvToString(L.Get(first-1)) {
			first--
		}
		var joined lua.LValue
		if first < top {
			joined = concatTexts(L, first, top)
		} else {
			first = top - 1
			joined = concatObjects(L, L.Get(first), L.Get(top))
		}
		L.SetTop(first - 1)
		L.Push(joined)
	}
	return 1
}

func concatTexts(L *lua.LState, first, last int) lua.LValue {
	parts, size := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		text, _ := toText(L.Get(i))
		parts, size = append(parts, text), size+len(text)
	}
	reserveString(L, float64(size))
	return lua.LString(strings.Join(parts, ""))
}

func concatObjects(L *lua.LState, left, right lua.LValue) lua.LValue {
	for _, operand := range []lua.LValue{left, right} {
		if method := L.GetMetaField(operand, "__concat"); method != lua.LNil {
			return callOne(L, method, left, right)
		}
	}
	if lua.LVCanConvToString(left) {
		left = right
	}
	panic(raised{fmt.Errorf("attempt to concatenate a %s value", left.Type())})
}

func reserveString(L *lua.LState, size float64) {
	check(jobOf(L).Reserve("this string", limits.Bytes(size)))
}

// join builds a table from a list of offsets and runs. An offset of -1 marks a
// run of keyed fields. As in Lua 5.1, list items win over keys.
func join(L *lua.LState) int {
	runs, t := L.CheckTable(1), L.CreateTable(0, 0)
	for _, keyed := range []bool{true, false} {
		for i := 1; i < runs.Len(); i += 2 {
			offset, run := runs.RawGetInt(i).(lua.LNumber), runs.RawGetInt(i+1).(*lua.LTable)
			if keyed != (offset < 0) {
				continue
			}
			for key, value := run.Next(lua.LNil); key != lua.LNil; key, value = run.Next(key) {
				if keyed {
					t.RawSet(key, value)
				} else {
					t.RawSet(offset+key.(lua.LNumber), value)
				}
			}
		}
	}
	L.Push(t)
	return 1
}
