package vm

import (
	"errors"
	"io"
	"runtime"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
)

var baseLibrary = library{
	{"assert", baseAssert},
	{"collectgarbage", baseCollect},
	{"error", baseError},
	{"load", baseLoad},
	{"loadstring", func(a args) int { return a.loadText(a.text(1), a.optText(2, a.text(1))) }},
	{"next", baseNext},
	{"pcall", func(a args) int { return a.pcall(nil, valuesFrom(a.LState, 2)) }},
	{"print", basePrint},
	{"rawset", func(a args) int {
		a.RawSet(a.table(1), a.any(2), a.any(3))
		return a.give(a.Get(1))
	}},
	{"select", baseSelect},
	{"setmetatable", baseSetMetatable},
	{"tonumber", baseToNumber},
	{"tostring", func(a args) int { return a.give(toString(a.LState, a.any(1))) }},
	{"unpack", baseUnpack},
	{"xpcall", func(a args) int { return a.pcall(a.any(2), valuesFrom(a.LState, 3)) }},
}

func (vm *VM) openBase() {
	globals := vm.install(vm.open(lua.OpenBase), baseLibrary)
	globals.RawSetString("_printregs", lua.LNil)
	globals.RawSetString("_GOPHER_LUA_VERSION", lua.LNil)
	next := vm.root.NewFunction(globals.RawGetString("next").(*lua.LFunction).GFunction)
	step := vm.root.NewFunction(func(L *lua.LState) int { return ipairsStep(args{L, vm, "ipairs"}) })
	vm.install(globals, library{
		{"pairs", func(a args) int { return a.give(next, a.table(1), lua.LNil) }},
		{"ipairs", func(a args) int { return a.give(step, a.table(1), lua.LNumber(0)) }},
	})
}

func ipairsStep(a args) int {
	i := a.int(2) + 1
	if value := index(a.table(1), i); value != lua.LNil {
		return a.give(lua.LNumber(i), value)
	}
	return 0
}

// index is t[i], raw. RawGetInt alone sees only the list part.
func index(t *lua.LTable, i int) lua.LValue {
	if i < 1 || i >= lua.MaxArrayIndex {
		return t.RawGet(lua.LNumber(i))
	}
	return t.RawGetInt(i)
}

func baseNext(a args) int {
	t, key := a.table(1), a.Get(2)
	// After table.remove the key may lie past the list's end, where Next skips a field.
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n)) &&
		t.RawGetInt(int(n)) == lua.LNil {
		if last := t.Len(); last == 0 {
			key = lua.LNil
		} else if int(n) > last {
			key = lua.LNumber(last)
		}
	}
	key, value := t.Next(key)
	if key == lua.LNil {
		return a.give(key)
	}
	return a.give(key, value)
}

func baseAssert(a args) int {
	if lua.LVIsFalse(a.any(1)) {
		a.throwAt(1, a.optText(2, "assertion failed!"))
	}
	return a.GetTop()
}

func baseError(a args) int {
	level := a.optInt(2, 1)
	if message, ok := toText(a.Get(1)); ok && level > 0 {
		a.throwAt(level, message)
	}
	panic(thrown{a.Get(1)})
}

func (a args) throwAt(level int, message string) {
	_, at, _ := frame(a.LState, level)
	panic(thrown{lua.LString(at.prefix() + message)})
}

func baseCollect(a args) int {
	switch option := a.optText(1, "collect"); option {
	case "count":
		return a.give(lua.LNumber(limits.InUse() / limits.KiB))
	case "collect", "step":
		if a.vm.config.System != nil {
			runtime.GC()
		}
		if option == "step" {
			return a.give(lua.LTrue)
		}
	case "stop", "restart", "setpause", "setstepmul":
	default:
		a.bad(1, "invalid option '"+option+"'")
	}
	return a.give(lua.LNumber(0))
}

func baseLoad(a args) int {
	if text, ok := a.Get(1).(lua.LString); ok { // as from Lua 5.2 on
		env, _ := a.Get(4).(*lua.LTable)
		n := a.loadText(string(text), a.optText(2, string(text)))
		if fn, ok := a.Get(-1).(*lua.LFunction); ok && env != nil {
			fn.Env = env
		}
		return n
	}
	reader := a.function(1)
	var text strings.Builder
	for text.Len() <= MaxSource {
		out, failure := a.vm.call(a.Job(), nil, reader)
		if failure != nil {
			return a.loadFailed(failure)
		}
		if len(out) == 0 || out[0] == lua.LNil || out[0] == lua.LString("") {
			break
		}
		piece, ok := toText(out[0])
		if !ok {
			return a.loadFailed(errors.New("reader function must return a string"))
		}
		text.WriteString(piece)
	}
	return a.loadText(text.String(), a.optText(2, "=(load)"))
}

func (a args) loadText(text, name string) int {
	chunk, err := Compile(a.Job(), Source{Name: chunkName(name), Text: text})
	if err != nil {
		return a.loadFailed(err)
	}
	return a.give(a.NewFunctionFromProto(chunk.proto))
}

func (a args) loadFailed(err error) int {
	check(a.Job().Stopped())
	if e, ok := errors.AsType[*Error](err); ok && e.fatal {
		panic(e)
	}
	return a.give(lua.LNil, lua.LString(err.Error()))
}

func chunkName(name string) string {
	const longest = 43
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	end := min(len(name), longest)
	if newline := strings.IndexAny(name[:end], "\r\n"); newline >= 0 {
		end = newline
	}
	if end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}

func basePrint(a args) int {
	a.vm.prints++
	for i, top := 1, a.GetTop(); i <= top; i++ {
		text, ok := toText(toString(a.LState, a.Get(i)))
		if !ok {
			a.fail("'tostring' must return a string to 'print'")
		}
		if i < top {
			a.write(text + "\t")
		} else {
			a.write(text + "\n")
			return 0
		}
	}
	a.write("\n")
	return 0
}

func (a args) write(text string) {
	_, err := io.WriteString(a.vm.config.Stdout, text)
	check(err)
}

func toString(L *lua.LState, v lua.LValue) lua.LValue {
	if method := L.GetMetaField(v, "__tostring"); method != lua.LNil {
		return callOne(L, method, v)
	}
	if text, ok := toText(v); ok {
		return lua.LString(text)
	}
	return lua.LString(v.String())
}

func baseSelect(a args) int {
	count := a.GetTop() - 1
	if text, ok := a.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return a.give(lua.LNumber(count))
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
	t, meta := a.table(1), a.Get(2)
	if a.GetTop() < 2 || meta != lua.LNil && meta.Type() != lua.LTTable {
		a.bad(2, "nil or table expected")
	}
	if a.GetMetaField(t, "__metatable") != lua.LNil {
		a.fail("cannot change a protected metatable")
	}
	t.Metatable = meta
	return a.give(t)
}

func baseToNumber(a args) int {
	base := a.optInt(2, 10)
	if base == 10 {
		if n, ok := toNumber(a.any(1)); ok {
			return a.give(lua.LNumber(n))
		}
		return a.give(lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(a.text(1), spaces))
	if base < 2 || base > 36 {
		a.bad(2, "base out of range")
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(digits, "+"), "-")
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return a.give(lua.LNil)
	}
	if negative && err == nil {
		n = -n // as C's strtoul has it
	}
	return a.give(lua.LNumber(n))
}

func baseUnpack(a args) int {
	t := a.table(1)
	first, last := a.optInt(2, 1), a.optInt(3, t.Len())
	count := max(0, last-first+1)
	if count > 64 {
		a.room(count)
	}
	for i := range count {
		a.Push(index(t, first+i))
	}
	return count
}
