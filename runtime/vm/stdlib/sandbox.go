package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

// closedNames are the globals that a sandbox lacks.
var closedNames = []string{"debug", "dofile", "io", "loadfile", "module", "os", "package"}

// openSandbox takes away what reaches outside, and adds a require that finds
// only what the host offers.
func openSandbox(vm *core.VM) {
	globals := vm.State().G.Global
	for _, name := range closedNames {
		globals.RawSetString(name, lua.LNil)
		thread.Of(vm.State()).ExplainAbsence(name, "opponents and rules run in a sandbox, which has no "+name)
	}
	install(vm, "", globals, functions{{"require", func(a args) int { return a.require(a.sandboxLoader) }}})
}

func (a args) sandboxLoader(name string) lua.LValue {
	if a.vm.Config.Module == nil {
		fault.Fail("module '%s' not found", name)
	}
	chunk, err := a.vm.Config.Module(a.Job(), name)
	fault.Check(err)
	return a.vm.Load(chunk)
}
