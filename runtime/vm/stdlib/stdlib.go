// Package stdlib is the standard library of Lua 5.1, and the smaller one of a sandbox.
//
// It replaces nearly all of gopher-lua's, which often answers as Go would, and
// has functions that cannot be interrupted or that allocate without limit. The
// tests of package vm compare it with the real lua5.1.
package stdlib

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// Open puts the standard library among the globals of a VM.
func Open(vm *core.VM) {
	openBase(vm)
	openString(vm)
	newModule(vm, "table", tableLibrary)
	openMath(vm)
	newModule(vm, "coroutine", coroutineLibrary)
	if vm.Config.System == nil {
		openSandbox(vm)
		return
	}
	openPackage(vm)
	openIO(vm)
	install(vm, "os.", openStock(vm, lua.OpenOs), osLibrary)
	install(vm, "debug.", openStock(vm, lua.OpenDebug), debugLibrary)
}

// functions is a set of library functions by name.
type functions []struct {
	name string
	run  func(a args) int
}

// sourcesOfChance are the functions, besides math.random, whose results are no function of their arguments.
var sourcesOfChance = []string{"math.randomseed", "os.clock", "os.date", "os.time", "io.read", "gcinfo"}

// newFunction makes one library function. Errors use its name, without the prefix.
func newFunction(vm *core.VM, prefix, name string, run func(args) int) *lua.LFunction {
	mark := &thread.Builtin{Name: prefix + name}
	if plain := run; slices.Contains(sourcesOfChance, mark.Name) {
		run = func(a args) int {
			fault.Check(vm.CheckChance(mark.Name))
			return plain(a)
		}
	}
	fn := vm.State().NewFunction(func(L *lua.LState) int { return run(args{thread.Of(L), vm, name}) })
	mark.Shortcut = shortcuts[mark.Name]
	mark.Mark(fn)
	return fn
}

// install puts functions in a table, which scripts know by a prefix such as "math.".
func install(vm *core.VM, prefix string, into *lua.LTable, list functions) *lua.LTable {
	for _, f := range list {
		into.RawSetString(f.name, newFunction(vm, prefix, f.name, f.run))
	}
	return into
}

// newModule makes a global table of functions, which require also finds.
func newModule(vm *core.VM, name string, list functions) *lua.LTable {
	t := install(vm, name+".", table.New(0, len(list)), list)
	vm.State().SetGlobal(name, t)
	vm.Preload(name, t)
	return t
}

// openStock opens one of gopher-lua's own libraries, for those of its functions that are right.
func openStock(vm *core.VM, opener lua.LGFunction) *lua.LTable {
	return thread.Of(vm.State()).CallOne(vm.State().NewFunction(opener)).(*lua.LTable)
}
