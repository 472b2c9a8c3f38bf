// Package core is one Lua state, before any library is put in it: the protected calls
// into it, its coroutines, its errors and its random stream.
package core

import (
	"bufio"
	"io"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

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
	Module func(job *limits.Job, name string) (*compile.Chunk, error)
}

// System is what a VM needs outside a sandbox, besides the file system.
type System struct {
	// Stdin returns the standard input, whose reads end when job does.
	Stdin  func(job *limits.Job) *bufio.Reader
	Stderr io.Writer
}

// VM is one Lua state, with its own globals and its own random stream.
type VM struct {
	Config Config
	// Loaded has the modules that require has found. The standard library sets it.
	Loaded *lua.LTable

	root    *thread.Thread               // owns the globals, and runs no script
	sources map[string][]*compile.Source // what has been loaded under each name, for excerpts

	active  []*thread.Thread // those of the protected calls and coroutines now running, innermost last
	idle    []*thread.Thread
	current *Coroutine // nil outside any
	epoch   uint64
	caught  *fault.Error // what a script caught last, in case it is raised again

	lastCall    ending
	prints      int        // how many calls of print there have been
	lastPrinted lua.LValue // the first value of the latest

	stream stream
	random *rand.Rand
	pure   int // above 0 while math.random is forbidden
}

// New makes a VM with no globals.
func New(config Config) *VM {
	vm := &VM{Config: config, root: thread.NewRoot(), sources: map[string][]*compile.Source{}}
	vm.stream.report = config.Drew
	vm.random = rand.New(&vm.stream)
	vm.Seed(config.Seed)
	return vm
}

// State gives access to the globals and to constructors. Run nothing on it: use Call.
func (vm *VM) State() *lua.LState { return &vm.root.LState }

// Preload makes require(name) return a module that the host has built.
func (vm *VM) Preload(name string, module lua.LValue) { vm.Loaded.RawSetString(name, module) }

// Load makes a function of a chunk, and remembers its lines for error messages.
func (vm *VM) Load(chunk *compile.Chunk) *lua.LFunction {
	earlier := vm.sources[chunk.Name]
	if chunk.FirstLine == 1 {
		earlier = nil // the file was read afresh
	}
	source := chunk.Source // a copy, so that the code can be freed
	vm.sources[chunk.Name] = append(earlier, &source)
	return chunk.Function(vm.State())
}

// Run compiles source and calls it.
func (vm *VM) Run(job *limits.Job, source compile.Source, in ...lua.LValue) ([]lua.LValue, error) {
	chunk, err := compile.Compile(job, source)
	if err != nil {
		return nil, err
	}
	return vm.Call(job, vm.Load(chunk), in...)
}
