package vm

import (
	"slices"
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
)

var tableLibrary = library{
	{"concat", tableConcat},
	{"foreach", tableForEach},
	{"foreachi", tableForEachIndex},
	{"getn", func(a args) int { return a.give(lua.LNumber(a.table(1).Len())) }},
	{"insert", tableInsert},
	{"maxn", tableMaxN},
	{"pack", tablePack},
	{"remove", tableRemove},
	{"sort", tableSort},
	{"unpack", baseUnpack},
}

func (vm *VM) openTable() { vm.module("table", tableLibrary) }

func tableConcat(a args) int {
	t, separator := a.table(1), a.optText(2, "")
	first, last := a.optInt(3, 1), a.optInt(4, t.Len())
	parts, size := make([]string, 0, max(0, min(last-first+1, 1024))), 0.0
	for i := first; i <= last; i++ {
		value := index(t, i)
		text, ok := toText(value)
		if !ok {
			a.fail("invalid value (%s) at index %d in table for 'concat'", value.Type(), i)
		}
		parts, size = append(parts, text), size+float64(len(text)+len(separator))
	}
	reserveString(a.LState, size)
	return a.give(lua.LString(strings.Join(parts, separator)))
}

func tableForEach(a args) int {
	t, visit := a.table(1), a.function(2)
	for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
		if result := callOne(a.LState, visit, key, value); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}

func tableForEachIndex(a args) int {
	t, visit := a.table(1), a.function(2)
	for i := range t.Len() {
		if result := callOne(a.LState, visit, lua.LNumber(i+1), t.RawGetInt(i+1)); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}

func tableInsert(a args) int {
	t := a.table(1)
	end := t.Len() + 1
	switch a.GetTop() {
	case 2:
		t.RawSetInt(end, a.Get(2))
	case 3:
		position := a.int(2)
		if position >= 1 && position < end {
			t.Insert(position, a.Get(3))
			break
		}
		for i := end; i > position; i-- { // a position below 1 shifts what lies above it
			check(a.Job().Stopped())
			t.RawSetInt(i, index(t, i-1))
		}
		t.RawSetInt(position, a.Get(3))
	default:
		a.fail("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableMaxN(a args) int {
	var most lua.LNumber
	a.table(1).ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, n)
		}
	})
	return a.give(most)
}

func tablePack(a args) int {
	t := a.CreateTable(a.GetTop(), 1)
	for i := 1; i <= a.GetTop(); i++ {
		t.RawSetInt(i, a.Get(i))
	}
	t.RawSetString("n", lua.LNumber(a.GetTop()))
	return a.give(t)
}

func tableRemove(a args) int {
	t := a.table(1)
	length := t.Len()
	position := a.optInt(2, length)
	if position < 1 || position > length {
		return 0
	}
	return a.give(t.Remove(position))
}

func tableSort(a args) int {
	t := a.table(1)
	less := a.LessThan
	if a.Get(2) != lua.LNil {
		before := a.function(2)
		less = func(x, y lua.LValue) bool { return lua.LVAsBool(callOne(a.LState, before, x, y)) }
	}
	check(a.Job().Reserve("sorting this list", 16*limits.Bytes(t.Len())))
	items := slices.Grow([]lua.LValue(nil), t.Len())
	for i := range t.Len() {
		items = append(items, t.RawGetInt(i+1))
	}
	compared := 0
	sort.Slice(items, func(i, j int) bool {
		compared++
		if compared%4096 == 0 {
			check(a.Job().Stopped())
		}
		return less(items[i], items[j])
	})
	for i, item := range items {
		t.RawSetInt(i+1, item)
	}
	return 0
}
