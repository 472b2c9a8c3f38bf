package stdlib

import (
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/show"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

var baseLibrary = functions{
	{"assert", baseAssert},
	{"collectgarbage", baseCollect},
	{"error", baseError},
	{"gcinfo", func(a args) int { return a.giveNumber(math.Floor(float64(limits.InUse() / limits.KiB))) }},
	{"getfenv", baseGetEnvironment},
	{"getmetatable", func(a args) int { return a.Give(a.GetMetatable(a.any(1))) }},
	{"load", baseLoad},
	{"loadstring", func(a args) int { return a.loadText(a.text(1), a.optText(2, a.text(1)), nil) }},
	{"pcall", func(a args) int { return a.report(a.vm.Catch(a.Job(), nil, a.any(1), a.from(2))) }},
	{"print", basePrint},
	{"rawequal", func(a args) int { return a.Give(lua.LBool(a.any(1) == a.any(2))) }},
	{"rawget", func(a args) int { return a.Give(table.Get(a.table(1), a.any(2))) }},
	{"rawset", func(a args) int {
		thread.RawSet(a.table(1), a.any(2), a.any(3))
		return a.Give(a.Get(1))
	}},
	{"select", baseSelect},
	{"setfenv", baseSetEnvironment},
	{"setmetatable", baseSetMetatable},
	{"tonumber", baseToNumber},
	{"tostring", func(a args) int { return a.Give(a.toString(a.any(1))) }},
	{"type", func(a args) int { return a.Give(typeNames[a.any(1).Type()]) }},
	{"unpack", baseUnpack},
	{"xpcall", func(a args) int { return a.report(a.vm.Catch(a.Job(), a.any(2), a.any(1), a.from(3))) }},
}

func openBase(vm *core.VM) {
	globals := install(vm, "", openStock(vm, lua.OpenBase), baseLibrary)
	globals.RawSetString("_printregs", lua.LNil)
	globals.RawSetString("_GOPHER_LUA_VERSION", lua.LNil)
	vm.Loaded = vm.State().G.Registry.RawGetString("_LOADED").(*lua.LTable)

	iterator := func(name string, kind thread.Iterator, run func(args) int) *lua.LFunction {
		fn := newFunction(vm, "", name, run)
		thread.BuiltinOf(fn).Iterates = kind
		return fn
	}
	globals.RawSetString("next", iterator("next", thread.Pairs, baseNext))
	pairsStep, ipairsStep := iterator("next", thread.Pairs, baseNext), iterator("(for generator)", thread.IPairs, nextItem)
	install(vm, "", globals, functions{
		{"pairs", func(a args) int { return a.Give(pairsStep, a.table(1), lua.LNil) }},
		{"ipairs", func(a args) int { return a.Give(ipairsStep, a.table(1), lua.LNumber(0)) }},
	})
}

// nextItem is the iterator that ipairs returns.
func nextItem(a args) int {
	i := a.int(2) + 1
	if value := table.GetInt(a.table(1), i); !table.IsNil(value) {
		return a.Give(a.Number(float64(i)), value)
	}
	return 0
}

func baseNext(a args) int {
	key, value := a.Next(a.table(1), a.Get(2))
	if table.IsNil(key) {
		return a.Give(key)
	}
	return a.Give(key, value)
}

// report returns the outcome of a protected call: true and the results, or false and the error.
func (a args) report(out []lua.LValue, failure *fault.Error) int {
	if failure == nil {
		return a.Give(lua.LTrue) + a.Give(out...)
	}
	if failure.Fatal {
		panic(failure)
	}
	return a.Give(lua.LFalse, failure.Value)
}

func baseAssert(a args) int {
	if lua.LVIsFalse(a.any(1)) {
		a.throw(lua.LString(a.optText(2, "assertion failed!")), 1)
	}
	return a.GetTop()
}

func baseError(a args) int {
	value, depth := a.Get(1), a.optInt(2, 1)
	if message, ok := coerce.ToText(value); ok && depth > 0 {
		value = lua.LString(message)
	}
	return a.throw(value, depth)
}

// throw raises a value, and blames the line that is running at a depth in the stack.
func (a args) throw(value lua.LValue, depth int) int {
	level, _ := a.level(nil, max(0, depth))
	panic(fault.Thrown{Value: value, Blamed: level.Place()})
}

// environmentOwner returns the function that getfenv or setfenv is asked about,
// as itself or by its level. Level 0 is the running library function.
func (a args) environmentOwner() *lua.LFunction {
	if fn, ok := a.Get(1).(*lua.LFunction); ok {
		return fn
	}
	depth := a.optInt(1, 1)
	if depth < 0 {
		a.bad(1, "level must be non-negative")
	}
	level, found := a.level(nil, depth)
	if !found {
		a.bad(1, "invalid level")
	}
	if level.Function() == nil {
		fault.Fail("no function environment for tail call at level %d", depth)
	}
	return level.Function()
}

func baseGetEnvironment(a args) int {
	if fn := a.environmentOwner(); !fn.IsG {
		return a.Give(fn.Env)
	}
	return a.Give(a.Env)
}

func baseSetEnvironment(a args) int {
	environment, fn := a.table(2), a.environmentOwner()
	switch {
	case a.Get(1) == lua.LNumber(0):
		a.Env = environment
		return 0
	case fn.IsG:
		fault.Fail("'setfenv' cannot change environment of given object")
	}
	fn.Env = environment
	return a.Give(fn)
}

func baseCollect(a args) int {
	switch option := a.optText(1, "collect"); option {
	case "count":
		fault.Check(a.vm.CheckChance(`collectgarbage("count")`))
		return a.Give(lua.LNumber(limits.InUse() / limits.KiB))
	case "collect", "step":
		if a.vm.Config.System != nil {
			runtime.GC()
		}
		if option == "step" {
			return a.Give(lua.LTrue)
		}
	case "stop", "restart", "setpause", "setstepmul":
	default:
		a.bad(1, "invalid option '"+option+"'")
	}
	return a.Give(lua.LNumber(0))
}

func basePrint(a args) int {
	a.vm.NotePrint(a.Get(1))
	count := a.GetTop()
	if count == 0 {
		a.write("\n")
	}
	for n := 1; n <= count; n++ {
		text, ok := coerce.ToText(a.printed(a.Get(n)))
		if !ok {
			fault.Fail("'tostring' must return a string to 'print'")
		}
		if n < count {
			a.write(text + "\t")
		} else {
			a.write(text + "\n")
		}
	}
	return 0
}

// printed is what print writes for a value: what the global tostring makes of
// it. A sandbox has no prompt to look at a table with, so there it is the table's contents.
func (a args) printed(v lua.LValue) lua.LValue {
	if replaced, ok := a.Env.RawGetString("tostring").(*lua.LFunction); ok && !replaced.IsG {
		return a.CallOne(replaced, v)
	}
	if v.Type() == lua.LTTable && a.vm.Config.System == nil && a.GetMetaField(v, "__tostring") == lua.LNil {
		return lua.LString(show.Values(a.Thread, []lua.LValue{v}, false))
	}
	return a.toString(v)
}

func (a args) write(text string) {
	_, err := io.WriteString(a.vm.Config.Stdout, text)
	fault.Check(err)
}

func (a args) toString(v lua.LValue) lua.LValue {
	if method := a.GetMetaField(v, "__tostring"); method != lua.LNil {
		return a.CallOne(method, v)
	}
	if text, ok := coerce.ToText(v); ok {
		return lua.LString(text)
	}
	return lua.LString(v.String())
}

func baseSelect(a args) int {
	count := a.GetTop() - 1
	if text, ok := a.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return a.giveNumber(float64(count))
	}
	n := a.int(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		a.bad(1, "index out of range")
	}
	return max(0, count-n+1)
}

func baseSetMetatable(a args) int {
	t, meta := a.table(1), a.metatable(2)
	if a.GetMetaField(t, "__metatable") != lua.LNil {
		fault.Fail("cannot change a protected metatable")
	}
	table.NoteWrite(t)
	t.Metatable = meta
	return a.Give(t)
}

func baseToNumber(a args) int {
	base := a.optInt(2, 10)
	if base == 10 {
		if n, ok := coerce.ToNumber(a.any(1)); ok {
			return a.Give(lua.LNumber(n))
		}
		return a.Give(lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(a.text(1), coerce.Spaces))
	if base < 2 || base > 36 {
		a.bad(2, "base out of range")
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdefghijklmnopqrstuvwxyz"[:base]) != "" {
		return a.Give(lua.LNil)
	}
	n, err := strconv.ParseUint(digits, base, 64) // one that is too large becomes the largest
	if negative && err == nil {
		n = -n // as C's strtoul has it
	}
	return a.Give(lua.LNumber(n))
}

func baseUnpack(a args) int {
	t := a.table(1)
	first, last := a.optInt(2, 1), a.optInt(3, table.Len(t))
	count := max(0, last-first+1)
	a.checkResults(count)
	for i := range count {
		a.Give(table.GetInt(t, first+i))
	}
	return count
}
