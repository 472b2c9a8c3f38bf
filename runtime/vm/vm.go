// Package vm is a Lua 5.1 that can be trusted, built on gopher-lua: a loader
// that steers round the compiler's faults, protected calls that leave closures
// whole, a standard library that answers as 5.1 does, and a sandbox.
//
// It knows no game. A VM must be used by one goroutine at a time.
package vm

import (
	"bufio"
	"io"
	"math/rand/v2"

	"nimlab/builtins/base/limits"

	lua "github.com/yuin/gopher-lua"
)

// StackOptions sizes the stacks of every Lua thread. The call depth is that of Lua 5.1.
var StackOptions = lua.Options{
	CallStackSize:       20000,
	MinimizeStackMemory: true,
	RegistrySize:        256,
	RegistryGrowStep:    16384,
	RegistryMaxSize:     1 << 20,
	SkipOpenLibs:        true,
}

// Config is the world that a VM sees.
type Config struct {
	Stdout io.Writer
	// Seed starts math.random.
	Seed uint64
	// Drew, if set, is told of every number taken from the random stream.
	Drew func(n uint64)
	// System, if set, opens io, os, debug and package. Without it the VM is a sandbox.
	System *System
	// Module finds what a sandbox may require.
	Module func(job *limits.Job, name string) (*Chunk, error)
}

// System is what a VM outside the sandbox needs besides the file system.
type System struct {
	// Stdin returns the standard input, whose reads end when job does.
	Stdin  func(job *limits.Job) *bufio.Reader
	Stderr io.Writer
}

// VM is one Lua state, with its own globals and its own random stream.
type VM struct {
	root    *lua.LState // owns the globals, and runs no script
	config  Config
	idle    []*thread
	active  []*lua.LState // the threads of the protected calls and coroutines now running
	current *coroutine
	caught  *Error // what pcall caught last, in case it is raised again
	chunks  map[string][]*Chunk
	stream  stream
	prints  int
	random  *rand.Rand
	epoch   uint64
	pure    int // above 0 while math.random is forbidden
}

// New makes a VM.
func New(config Config) *VM {
	vm := &VM{root: lua.NewState(StackOptions), config: config, chunks: map[string][]*Chunk{}}
	vm.stream.report = config.Drew
	vm.random = rand.New(&vm.stream)
	vm.Seed(config.Seed)
	vm.openBase()
	vm.openString()
	vm.openTable()
	vm.openMath()
	vm.openCoroutine()
	nameFunctions("", vm.root.G.Global)
	for _, name := range []string{"math", "string", "table"} {
		nameFunctions(name+".", vm.root.GetGlobal(name))
	}
	if config.System == nil {
		vm.openSandbox()
	} else {
		vm.openSystem()
	}
	return vm
}

// State gives access to the globals and to constructors. Run nothing on it: use Call.
func (vm *VM) State() *lua.LState { return vm.root }

// Epoch returns the address of a counter that moves whenever a protected call ends.
func (vm *VM) Epoch() *uint64 { return &vm.epoch }

// RunningFile is the source name of the innermost running Lua function, or "".
func (vm *VM) RunningFile() string { return vm.running().file }

// Prints counts the calls of print so far.
func (vm *VM) Prints() int { return vm.prints }

// StandardName returns the name under which the standard library has a Go
// function, such as "math.min" or "ipairs", or "" for any other function.
func StandardName(fn *lua.LFunction) string {
	if !fn.IsG || len(fn.Upvalues) != 1 {
		return ""
	}
	name, _ := fn.Upvalues[0].Value().(lua.LString)
	return string(name)
}

// nameFunctions marks the functions of a library for StandardName.
func nameFunctions(prefix string, library lua.LValue) {
	library.(*lua.LTable).ForEach(func(key, value lua.LValue) {
		if fn, ok := value.(*lua.LFunction); ok && len(fn.Upvalues) == 0 {
			fn.Upvalues = []*lua.Upvalue{{}}
			fn.Upvalues[0].SetValue(lua.LString(prefix + key.String()))
		}
	})
}

// library is a set of functions by name.
type library []struct {
	name string
	run  func(a args) int
}

// install puts a library's functions in t.
func (vm *VM) install(t *lua.LTable, lib library) *lua.LTable {
	for i := range lib {
		f := &lib[i]
		t.RawSetString(f.name, vm.root.NewFunction(func(L *lua.LState) int { return f.run(args{L, vm, f.name}) }))
	}
	return t
}

// module makes a global table of functions, which require also finds.
func (vm *VM) module(name string, lib library) *lua.LTable {
	t := vm.install(vm.root.CreateTable(0, len(lib)+4), lib)
	vm.root.SetGlobal(name, t)
	vm.loaded().RawSetString(name, t)
	return t
}

func (vm *VM) loaded() *lua.LTable {
	return vm.root.G.Registry.RawGetString("_LOADED").(*lua.LTable)
}

// open runs one of gopher-lua's own library openers.
func (vm *VM) open(opener lua.LGFunction) *lua.LTable {
	vm.root.Push(vm.root.NewFunction(opener))
	vm.root.Call(0, 1)
	defer vm.root.Pop(1)
	return vm.root.CheckTable(-1)
}
