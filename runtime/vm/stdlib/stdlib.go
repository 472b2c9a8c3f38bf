// Package stdlib is the standard library of Lua 5.1, and the smaller one of a sandbox.
//
// It replaces nearly all of gopher-lua's, which often answers as Go would, and
// has functions that cannot be interrupted or that allocate without limit. The
// tests of package vm compare it with the real lua5.1.
package stdlib

import (
	"bufio"
	"io"
	"iter"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// Host is what the library needs from the VM that it is opened in.
type Host interface {
	// State has the globals.
	State() *lua.LState
	// Load makes a function of a chunk whose lines errors should quote.
	Load(chunk *compile.Chunk) *lua.LFunction
	// Catch is a protected call by a script. handler may be nil.
	Catch(job *limits.Job, handler, fn lua.LValue, in []lua.LValue) ([]lua.LValue, *fault.Error)
	// Levels yields a coroutine's calls, or for nil those now running, innermost first.
	Levels(coroutine *lua.LState) iter.Seq[thread.Level]

	// Seed restarts the stream that Random returns.
	Seed(seed uint64)
	Random() (*rand.Rand, error)
	// CheckChance refuses a thing that differs from call to call, where answers are being remembered.
	CheckChance(thing string) error

	// These are the functions of the library coroutine. Running returns nil outside one.
	NewCoroutine(fn *lua.LFunction) *lua.LState
	Resume(job *limits.Job, coroutine *lua.LState, in []lua.LValue) ([]lua.LValue, *fault.Error)
	Yield(caller *thread.Thread) int
	Status(coroutine *lua.LState) string
	Running() *lua.LState
}

// Config is the world that the library reaches.
type Config struct {
	Stdout io.Writer
	// System, if set, opens io, os, debug and package. Without it the library is a sandbox's.
	System *System
	// Module finds what a sandbox may require.
	Module func(job *limits.Job, name string) (*compile.Chunk, error)
}

// System is what the library needs outside a sandbox, besides the file system.
type System struct {
	// Stdin returns the standard input, whose reads end when job does.
	Stdin  func(job *limits.Job) *bufio.Reader
	Stderr io.Writer
}

// Library is the standard library of one VM.
type Library struct {
	// Prints counts the calls of print, and LastPrinted is the first value of the latest.
	Prints      int
	LastPrinted lua.LValue

	host   Host
	root   *lua.LState
	config Config
	loaded *lua.LTable // the modules that require has found
}

// Open puts the standard library among the host's globals.
func Open(host Host, config Config) *Library {
	lib := &Library{host: host, root: host.State(), config: config}
	lib.openBase()
	lib.openString()
	lib.module("table", tableLibrary)
	lib.openMath()
	lib.module("coroutine", coroutineLibrary)
	if config.System == nil {
		lib.openSandbox()
		return lib
	}
	lib.openPackage()
	lib.openIO()
	lib.install("os.", lib.openStock(lua.OpenOs), osLibrary)
	lib.install("debug.", lib.openStock(lua.OpenDebug), debugLibrary)
	return lib
}

// Preload makes require(name) return a module that the host has built.
func (lib *Library) Preload(name string, module lua.LValue) { lib.loaded.RawSetString(name, module) }

// functions is a set of library functions by name.
type functions []struct {
	name string
	run  func(a args) int
}

// sourcesOfChance are the functions, besides math.random, whose results are no function of their arguments.
var sourcesOfChance = []string{"math.randomseed", "os.clock", "os.date", "os.time", "os.tmpname", "io.read", "gcinfo"}

// function makes one library function. Errors use its name, without the prefix.
func (lib *Library) function(prefix, name string, run func(args) int) *lua.LFunction {
	if plain := run; slices.Contains(sourcesOfChance, prefix+name) {
		run = func(a args) int {
			fault.Check(lib.host.CheckChance(prefix + name))
			return plain(a)
		}
	}
	fn := lib.root.NewFunction(func(L *lua.LState) int { return run(args{thread.Of(L), lib, name}) })
	mark := &thread.Builtin{Name: prefix + name}
	mark.Shortcut = shortcuts[mark.Name]
	mark.Mark(fn)
	return fn
}

// install puts functions in a table, which scripts know by a prefix such as "math.".
func (lib *Library) install(prefix string, into *lua.LTable, list functions) *lua.LTable {
	for _, f := range list {
		into.RawSetString(f.name, lib.function(prefix, f.name, f.run))
	}
	return into
}

// module makes a global table of functions, which require also finds.
func (lib *Library) module(name string, list functions) *lua.LTable {
	module := lib.install(name+".", table.New(0, len(list)), list)
	lib.root.SetGlobal(name, module)
	lib.Preload(name, module)
	return module
}

// openStock opens one of gopher-lua's own libraries, for those of its functions that are right.
func (lib *Library) openStock(opener lua.LGFunction) *lua.LTable {
	return thread.Of(lib.root).CallOne(lib.root.NewFunction(opener)).(*lua.LTable)
}
