// Package vm is a Lua 5.1 that can be trusted, built on gopher-lua. It has a Lua
// state, the protected calls into it, its coroutines, and its errors.
//
// The packages below it each do one part: compile turns text into code, thread
// runs that code, table keeps tables small, and stdlib is the standard library
// and the sandbox. A host needs only this one.
//
// It knows no game. A VM must be used by one goroutine at a time.
package vm

import (
	"io"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/stdlib"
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
	Module func(job *limits.Job, name string) (*Chunk, error)
}

// VM is one Lua state, with its own globals and its own random stream.
type VM struct {
	root    *thread.Thread // owns the globals, and runs no script
	library *stdlib.Library
	sources map[string][]*Source // what has been loaded under each name, for excerpts

	active   []*thread.Thread // those of the protected calls and coroutines now running, innermost last
	idle     []*thread.Thread
	current  *coroutine // nil outside any
	epoch    uint64
	caught   *Error // what a script caught last, in case it is raised again
	lastCall ending

	stream stream
	random *rand.Rand
	pure   int // above 0 while math.random is forbidden
}

// New makes a VM.
func New(config Config) *VM {
	vm := &VM{root: thread.NewRoot(), sources: map[string][]*Source{}}
	vm.stream.report = config.Drew
	vm.random = rand.New(&vm.stream)
	vm.Seed(config.Seed)
	vm.library = stdlib.Open(vm, stdlib.Config{Stdout: config.Stdout, System: config.System, Module: config.Module})
	return vm
}

// State gives access to the globals and to constructors. Run nothing on it: use Call.
func (vm *VM) State() *lua.LState { return &vm.root.LState }

// Preload makes require(name) return a module that the host has built.
func (vm *VM) Preload(name string, module lua.LValue) { vm.library.Preload(name, module) }

// Prints counts the calls of print so far.
func (vm *VM) Prints() int { return vm.library.Prints }

// Load makes a function of a chunk, and remembers its lines for error messages.
func (vm *VM) Load(chunk *Chunk) *lua.LFunction {
	earlier := vm.sources[chunk.Name]
	if chunk.FirstLine == 1 {
		earlier = nil // the file was read afresh
	}
	source := chunk.Source // a copy, so that the code can be freed
	vm.sources[chunk.Name] = append(earlier, &source)
	return chunk.Function(vm.State())
}

// Run compiles source and calls it.
func (vm *VM) Run(job *limits.Job, source Source, in ...lua.LValue) ([]lua.LValue, error) {
	chunk, err := Compile(job, source)
	if err != nil {
		return nil, err
	}
	return vm.Call(job, vm.Load(chunk), in...)
}
