package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// closedNames are the globals that a sandbox lacks.
var closedNames = []string{"debug", "dofile", "io", "loadfile", "module", "os", "package"}

// openSandbox takes away what reaches outside, and adds a require that finds
// only what the host offers.
func (vm *VM) openSandbox() {
	globals := vm.root.G.Global
	for _, name := range closedNames {
		globals.RawSetString(name, lua.LNil)
	}
	vm.root.G.Registry.RawSetString(sandboxMark, lua.LTrue)
	vm.install(globals, library{{"require", sandboxRequire}})
}

const sandboxMark = "sandbox"

// closedAdvice explains a global that is nil because of the sandbox, or returns "".
func closedAdvice(L *lua.LState, name string) string {
	if L.G.Registry.RawGetString(sandboxMark) == lua.LTrue && slices.Contains(closedNames, name) {
		return "; opponents and rules run in a sandbox, which has no " + name
	}
	return ""
}

func sandboxRequire(a args) int {
	name, loaded := a.text(1), a.vm.loaded()
	switch module := loaded.RawGetString(name); module {
	case lua.LNil:
	case lua.LFalse:
		a.fail("loop or previous error loading module '%s'", name)
	default:
		return a.give(module)
	}
	if a.vm.config.Module == nil {
		a.fail("module '%s' not found", name)
	}
	chunk, err := a.vm.config.Module(a.Job(), name)
	check(err)
	loaded.RawSetString(name, lua.LFalse)
	module := callOne(a.LState, a.vm.Load(chunk), lua.LString(name))
	if lua.LVIsFalse(module) {
		module = lua.LTrue
	}
	loaded.RawSetString(name, module)
	return a.give(module)
}

// Preload makes require(name) return a module that the host has built.
func (vm *VM) Preload(name string, module lua.LValue) { vm.loaded().RawSetString(name, module) }
