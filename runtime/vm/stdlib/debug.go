package stdlib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// debugLibrary replaces the functions of gopher-lua's debug that look at the
// stack, which protected calls spread over several threads, and adds those it lacks.
var debugLibrary = functions{
	{"gethook", func(a args) int { return a.Give(lua.LNil, lua.LString(""), lua.LNumber(0)) }}, // none can be set
	{"getinfo", debugGetInfo},
	{"getlocal", debugGetLocal},
	{"getmetatable", func(a args) int { return a.Give(a.rawMetatable(a.any(1))) }},
	{"getregistry", func(a args) int { return a.Give(a.G.Registry) }},
	{"getupvalue", func(a args) int {
		if name, value := a.GetUpvalue(a.function(1), a.int(2)); name != "" {
			return a.Give(lua.LString(name), value)
		}
		return 0
	}},
	{"setlocal", debugSetLocal},
	{"setmetatable", func(a args) int {
		if t, ok := a.Get(1).(*lua.LTable); ok {
			table.NoteWrite(t)
		}
		a.SetMetatable(a.any(1), a.metatable(2))
		return a.Give(lua.LTrue)
	}},
	{"traceback", debugTraceback},
}

// rawMetatable returns a metatable even if its __metatable field hides it.
func (a args) rawMetatable(v lua.LValue) lua.LValue {
	switch v := v.(type) {
	case *lua.LTable:
		return v.Metatable
	case *lua.LUserData:
		return v.Metatable
	}
	return a.GetMetatable(v)
}

// optionalCoroutine returns the coroutine that may come before a debug function's
// other arguments, or nil, and the number of the first of those.
func (a args) optionalCoroutine() (coroutine *core.Coroutine, first int) {
	if coroutine := core.CoroutineOf(a.Get(1)); coroutine != nil {
		return coroutine, 2
	}
	return nil, 1
}

// level finds a call by its depth. The running library function is level 0.
func (a args) level(coroutine *core.Coroutine, depth int) (level thread.Level, found bool) {
	for level := range a.vm.Levels(coroutine) {
		if depth == 0 {
			return level, true
		}
		depth--
	}
	return level, false
}

func debugGetInfo(a args) int {
	coroutine, n := a.optionalCoroutine()
	var level thread.Level
	fn, isFunction := a.Get(n).(*lua.LFunction)
	if !isFunction {
		if _, isNumber := coerce.ToNumber(a.Get(n)); !isNumber {
			a.bad(n, "function or level expected")
		}
		var found bool
		level, found = a.level(coroutine, a.int(n))
		if !found {
			return a.Give(lua.LNil)
		}
		fn = level.Function()
	}
	info := table.New(0, 0)
	for _, option := range a.optText(n+1, "flnSu") {
		if !describe(info, option, fn, level) {
			a.bad(n+1, "invalid option")
		}
	}
	return a.Give(info)
}

// describe sets the fields of info that one letter of getinfo's options asks for.
// fn is nil for a call that a tail call has replaced.
func describe(info *lua.LTable, option rune, fn *lua.LFunction, level thread.Level) (known bool) {
	switch option {
	case 'S':
		describeSource(info, fn)
	case 'l':
		line := -1
		if place := level.Place(); place.File != "" {
			line = place.Line
		}
		info.RawSetString("currentline", lua.LNumber(line))
	case 'n':
		name, kind := level.Name()
		if kind != "" {
			info.RawSetString("name", lua.LString(name))
		}
		info.RawSetString("namewhat", lua.LString(kind))
	case 'u':
		upvalues := 0
		if fn != nil && !fn.IsG {
			upvalues = len(fn.Upvalues)
		}
		info.RawSetString("nups", lua.LNumber(upvalues))
	case 'f':
		if fn != nil {
			info.RawSetString("func", fn)
		}
	case 'L':
		if fn != nil && !fn.IsG {
			lines := table.New(0, 0)
			for _, line := range fn.Proto.DbgSourcePositions {
				table.SetInt(lines, line, lua.LTrue)
			}
			info.RawSetString("activelines", lines)
		}
	default:
		return false
	}
	return true
}

func describeSource(info *lua.LTable, fn *lua.LFunction) {
	what, source, short, first, last := "C", "=[C]", "[C]", -1, -1
	switch {
	case fn == nil:
		what, source, short = "tail", "=(tail call)", "(tail call)"
	case !fn.IsG:
		what, source, short = "Lua", compile.ChunkNameOf(fn), fn.Proto.SourceName
		first, last = fn.Proto.LineDefined, fn.Proto.LastLineDefined
		if first == 0 {
			what = "main"
		}
	}
	info.RawSetString("what", lua.LString(what))
	info.RawSetString("source", lua.LString(source))
	info.RawSetString("short_src", lua.LString(short))
	info.RawSetString("linedefined", lua.LNumber(first))
	info.RawSetString("lastlinedefined", lua.LNumber(last))
}

// local finds the local that getlocal or setlocal names, and returns the number of the next argument.
func (a args) local() (name string, slot *lua.LValue, next int) {
	coroutine, n := a.optionalCoroutine()
	level, found := a.level(coroutine, a.int(n))
	if !found {
		a.bad(n, "level out of range")
	}
	name, slot = level.Local(a.int(n + 1))
	return name, slot, n + 2
}

func debugGetLocal(a args) int {
	name, slot, _ := a.local()
	if slot == nil {
		return a.Give(lua.LNil)
	}
	return a.Give(lua.LString(name), *slot)
}

func debugSetLocal(a args) int {
	name, slot, next := a.local()
	if slot == nil {
		return a.Give(lua.LNil)
	}
	counts := slices.Contains([]string{"(for index)", "(for limit)", "(for step)"}, name)
	if counts && a.any(next).Type() != lua.LTNumber {
		a.bad(next, name+" must stay a number")
	}
	*slot = a.any(next)
	return a.Give(lua.LString(name))
}

func debugTraceback(a args) int {
	const innermost, outermost = 10, 10 // the calls that are kept of a deep stack
	coroutine, n := a.optionalCoroutine()
	message, isText := coerce.ToText(a.Get(n))
	switch {
	case isText:
		message += "\n"
	case a.Get(n) != lua.LNil:
		return a.Give(a.Get(n))
	}
	skip := 0
	if coroutine == nil || coroutine == a.vm.Running() {
		skip = 1 // traceback itself
	}
	levels := slices.Collect(a.vm.Levels(coroutine))
	levels = levels[min(max(0, a.optInt(n+1, skip)), len(levels)):]
	lines := []string{message + "stack traceback:"}
	for i, level := range levels {
		if i < innermost || i >= len(levels)-outermost || len(levels) == innermost+1+outermost {
			lines = append(lines, traceLine(level))
		} else if i == innermost {
			lines = append(lines, "...")
		}
	}
	return a.Give(lua.LString(strings.Join(lines, "\n\t")))
}

func traceLine(level thread.Level) string {
	fn, where := level.Function(), cmp.Or(level.Place().Prefix(), "[C]: ")
	switch name, kind := level.Name(); {
	case fn == nil:
		return "(tail call): ?"
	case kind != "":
		return fmt.Sprintf("%sin function '%s'", where, name)
	case fn.IsG:
		return where + "?"
	case fn.Proto.LineDefined == 0:
		return where + "in main chunk"
	}
	return fmt.Sprintf("%sin function <%s:%d>", where, fn.Proto.SourceName, fn.Proto.LineDefined)
}
