// Package vm is a Lua 5.1 that can be trusted, built on gopher-lua.
//
// The packages below it each do one part: compile turns text into code, thread
// runs that code, table keeps tables small, core is a Lua state with its protected
// calls, and stdlib is the standard library and the sandbox. This one offers a
// host all that it needs of them, under one import.
//
// It knows no game. A VM must be used by one goroutine at a time.
package vm

import (
	"os"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/show"
	"nimlab/runtime/vm/stdlib"
	"nimlab/runtime/vm/thread"
)

type (
	// VM is one Lua state, with its own globals and its own random stream.
	VM = core.VM
	// Config is the world that a VM sees.
	Config = core.Config
	// Source is Lua text and where it came from.
	Source = compile.Source
	// Chunk is compiled Lua. Any number of VMs may load it.
	Chunk = compile.Chunk
	// Error is a script's failure, in loading or in running.
	Error = fault.Error
	// Exit is the cause of the error with which os.exit ends a script.
	Exit = fault.Exit
	// System is what a VM outside the sandbox needs besides the file system.
	System = core.System
)

// New makes a VM with the standard library.
func New(config Config) *VM {
	vm := core.New(config)
	stdlib.Open(vm)
	return vm
}

// MaxSource is the longest script that loads.
const MaxSource = compile.MaxSource

// ReadFile reads a script, or as much of it as shows that it is too long.
func ReadFile(path string) (Source, error) { return compile.ReadFile(path) }

// ReadCapped is ReadFile for the results of opening a file. It closes the file.
func ReadCapped(file *os.File, err error) ([]byte, error) { return compile.ReadCapped(file, err) }

// Compile is the one way from text to code. Unless job ends, any error is an *Error.
func Compile(job *limits.Job, source Source) (*Chunk, error) { return compile.Compile(job, source) }

// Outline spells a script in words that its copies share, as compile.Outline describes.
func Outline(script string) []string { return compile.Outline(script) }

// Excerpt returns the source line at which err first arose, and the calls that led there, or "".
func Excerpt(err error) string { return fault.Excerpt(err) }

// Fields lists the names that can follow a dot after v, without running any Lua.
func Fields(L *lua.LState, v lua.LValue) []string { return thread.Fields(L, v) }

// Show shows values as the prompt echoes them, and tables by their contents. For
// a terminal it quotes strings and breaks wide tables into lines.
func Show(job *limits.Job, machine *VM, values []lua.LValue, terminal bool) (shown string, err error) {
	err = machine.Protect(job, func(t *thread.Thread) { shown = show.Values(t, values, terminal) })
	return shown, err
}
