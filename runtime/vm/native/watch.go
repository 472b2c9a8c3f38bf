package native

import lua "github.com/yuin/gopher-lua"

// What checking costs, counted in interpreted calls.
const (
	checksPerCall = 16  // looking at so many values is like one call
	readingCost   = 256 // reading and compiling a function
)

// Watcher keeps the program of a Lua function true to its upvalues, its globals and
// the tables that it uses. Like the function, it is for one goroutine at a time.
//
// Those can change only while Lua runs. So the watcher looks at them only when a
// counter says that Lua has run, and a solver that calls a hook a million times in
// a row pays for one check.
type Watcher struct {
	fn        *lua.LFunction
	signature []Argument
	host      *Host
	epoch     *uint64

	checked uint64 // the epoch at which program was last right
	read    bool
	program *Program
	why     string
	assumed assumptions
	// debt is how many calls must be interpreted before the next check. It keeps the
	// cost of looking, or of reading a function whose upvalues change all the time,
	// below the cost of interpreting.
	debt int
}

// Watch returns a watcher for fn, which is not read until it is needed.
//
// signature gives the arguments that are the same in every call. If it is empty,
// the caller pushes them all instead. *epoch must grow whenever Lua has run in fn's state.
func Watch(fn *lua.LFunction, signature []Argument, host *Host, epoch *uint64) *Watcher {
	return &Watcher{fn: fn, signature: signature, host: host, epoch: epoch, checked: *epoch - 1}
}

// Fixed returns a watcher whose Current never changes, for a function that is away from its Lua state.
func Fixed(program *Program, why string) *Watcher {
	return &Watcher{epoch: new(uint64), program: program, why: why}
}

// ForCall returns the program to use for the next call, or nil if that call is to be interpreted.
func (w *Watcher) ForCall() *Program {
	if w.checked == *w.epoch {
		return w.program
	}
	return w.afterLua()
}

//go:noinline
func (w *Watcher) afterLua() *Program {
	if w.debt > 0 {
		w.debt--
		return nil
	}
	program, _ := w.Current()
	return program
}

// Current returns the program as things stand, whatever it costs to find out. If
// there is none, why has the file and line that prevent it, and the reason.
func (w *Watcher) Current() (program *Program, why string) {
	if w.checked == *w.epoch {
		return w.program, w.why
	}
	w.checked, w.debt = *w.epoch, 0
	if !w.read || !w.assumed.hold() {
		if w.read {
			w.debt = readingCost + w.assumed.cost
		}
		var tree *Tree
		tree, w.why, w.assumed = read(w.fn, w.signature, w.host)
		w.read, w.program = true, nil
		if tree != nil {
			w.program = Compile(tree, w.host)
		}
	}
	w.debt += w.assumed.cost / checksPerCall
	if w.program == nil {
		w.debt += readingCost
	}
	return w.program, w.why
}
