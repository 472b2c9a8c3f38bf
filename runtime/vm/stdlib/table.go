package stdlib

import (
	"slices"
	"sort"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

var tableLibrary = functions{
	{"concat", tableConcat},
	{"foreach", tableForEach},
	{"foreachi", tableForEachIndex},
	{"getn", func(a args) int { return a.giveNumber(float64(table.Len(a.table(1)))) }},
	{"insert", tableInsert},
	{"maxn", tableMaxN},
	{"pack", tablePack},
	{"remove", tableRemove},
	{"sort", tableSort},
	{"unpack", baseUnpack},
}

func tableConcat(a args) int {
	t, separator := a.table(1), a.optText(2, "")
	first, last := a.optInt(3, 1), a.optInt(4, table.Len(t))
	if first > last {
		return a.Give(lua.LString(""))
	}
	var parts []lua.LValue
	inList := first >= 1 && last <= table.Len(t) // as it nearly always is, and then nothing need be copied
	for i := first; i <= last; i++ {
		value := table.GetInt(t, i)
		if !lua.LVCanConvToString(value) {
			fault.Fail("invalid value (%s) at index %d in table for 'concat'", value.Type(), i)
		}
		if !inList {
			parts = append(parts, value)
		}
	}
	if inList {
		parts = table.List(t)[first-1 : last]
	}
	return a.Give(a.Join(parts, separator))
}

func tableForEach(a args) int {
	t, visit := a.table(1), a.function(2)
	for key, value := a.Next(t, lua.LNil); key != lua.LNil; key, value = a.Next(t, key) {
		if result := a.CallOne(visit, key, value); result != lua.LNil {
			return a.Give(result)
		}
	}
	return 0
}

func tableForEachIndex(a args) int {
	t, visit := a.table(1), a.function(2)
	for i := range table.Len(t) {
		if result := a.CallOne(visit, lua.LNumber(i+1), table.GetInt(t, i+1)); result != lua.LNil {
			return a.Give(result)
		}
	}
	return 0
}

func tableInsert(a args) int {
	t := a.table(1)
	end := table.Len(t) + 1
	switch a.GetTop() {
	case 2:
		table.SetInt(t, end, a.Get(2))
	case 3:
		position := a.int(2)
		if position >= 1 && position < end {
			table.Insert(t, position, a.Get(3))
			break
		}
		for i := end; i > position; i-- { // a position below 1 shifts what lies above it
			fault.Check(a.Job().Stopped())
			table.SetInt(t, i, table.GetInt(t, i-1))
		}
		table.SetInt(t, position, a.Get(3))
	default:
		fault.Fail("wrong number of arguments to 'insert'")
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
	return a.Give(most)
}

func tablePack(a args) int {
	t := table.New(a.GetTop(), 1)
	table.SetItems(t, 1, a.Arguments())
	t.RawSetString("n", lua.LNumber(a.GetTop()))
	return a.Give(t)
}

func tableRemove(a args) int {
	t := a.table(1)
	length := table.Len(t)
	position := a.optInt(2, length)
	if position < 1 || position > length {
		return 0
	}
	return a.Give(table.Remove(t, position))
}

func tableSort(a args) int {
	t := a.table(1)
	less := a.Less
	if a.Get(2) != lua.LNil {
		before := a.function(2)
		less = func(x, y lua.LValue) bool { return lua.LVAsBool(a.CallOne(before, x, y)) }
	}
	fault.Check(a.Job().Reserve("sorting this list", 16*limits.Bytes(table.Len(t))))
	items := slices.Clone(table.List(t)[:table.Len(t)]) // the order function may change the table
	compared := 0
	sort.Slice(items, func(i, j int) bool {
		compared++
		if compared%4096 == 0 {
			fault.Check(a.Job().Stopped())
		}
		return less(items[i], items[j])
	})
	for i, item := range items {
		table.SetInt(t, i+1, item)
	}
	return 0
}
