package hook

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// A hookCode is the game.Code of a hook, and runs it natively. Like the hook, it is
// for one goroutine at a time.
type hookCode struct {
	// watcher follows a Lua function. It is nil for code that came as a tree, which has fixed instead.
	watcher *native.Watcher
	fixed   *native.Program
	reads   func() game.Fields
	// slowly answers what a native call cannot.
	slowly      caller
	fingerprint func() uint64
	// runtime and fn are nil for code that came as a tree.
	runtime *Runtime
	fn      *lua.LFunction
	// parameters is how many the function has, or 0 if it takes any number.
	parameters int

	// call serves every call but one that begins inside another, as it can through emit.
	call *hookCall

	// calls counts the native calls, and setbacks those that gave up, the last at setbackLine.
	calls, setbacks, setbackLine int
}

// A hookCall is a machine, with the arguments of its current call and room for its results.
type hookCall struct {
	machine *native.Machine
	program *native.Program
	busy    bool
	inner   *hookCall // for a call that begins while this one is busy

	view      *game.View
	moveState game.State
	mayList   bool // as for a view

	offer    func(*game.MoveRequest) bool
	offered  int
	emitted  game.MoveRequest // for an emit of heaps, so it has nothing but those
	heaps    []int            // holds the heaps of requests
	requests []game.MoveRequest
}

// codeOf returns the code of a function. Without a signature, its arguments are numbers.
func (rt *Runtime) codeOf(fn *lua.LFunction, signature ...native.Argument) *hookCode {
	host, epoch := hookHost, rt.binder.Lua.Epoch()
	host.Name = rt.binder.NameOf
	var usage *native.Usage
	var fields game.Fields
	var checked uint64
	return &hookCode{
		watcher: native.Watch(fn, signature, &host, epoch),
		reads: func() game.Fields {
			if usage == nil || checked != *epoch && !usage.IsCurrent() {
				usage = native.UsageOf(fn, signature, &host)
				fields = fieldsIn(usage)
			}
			checked = *epoch
			return fields
		},
	}
}

// Reads implements game.Code.
func (c *hookCode) Reads() game.Fields { return c.reads() }

// WhyInterpreted implements game.Code. A function that was taken but gives up in
// most of its calls does not run natively in any useful sense, so it says that too.
func (c *hookCode) WhyInterpreted() string {
	program, why := c.current()
	switch {
	case program == nil || 2*c.setbacks <= c.calls:
		return why
	case c.setbackLine == 0:
		return "most calls give a result that only the interpreter can read"
	}
	return fmt.Sprintf("most calls meet a value or an operation at line %d that only the interpreter handles", c.setbackLine)
}

// Tree returns the function as it now stands, or nil if it cannot run natively.
func (c *hookCode) Tree() *native.Tree {
	program, _ := c.current()
	if program == nil {
		return nil
	}
	return program.Tree
}

func (c *hookCode) current() (program *native.Program, why string) {
	if c.watcher == nil {
		if c.fixed == nil {
			return nil, "it runs in another process"
		}
		return c.fixed, ""
	}
	return c.watcher.Current()
}

// program returns nil if the next call is to be interpreted.
func (c *hookCode) program() *native.Program {
	if c.watcher == nil {
		return c.fixed
	}
	return c.watcher.ForCall()
}

// begin starts a native call, which the caller must end. It returns nil if there can be none.
func (c *hookCode) begin(job *limits.Job) *hookCall {
	program := c.fixed
	if c.watcher != nil {
		program = c.watcher.ForCall()
	}
	call := c.call
	if call == nil || call.busy || call.program != program {
		call = c.spareCall(program)
	}
	if call != nil {
		call.busy = true
		call.machine.Begin(job)
	}
	return call
}

// spareCall finds or makes a call that is not busy. It returns nil if there is no program.
func (c *hookCode) spareCall(program *native.Program) *hookCall {
	if program == nil {
		return nil
	}
	place := &c.call
	for *place != nil && (*place).busy {
		place = &(*place).inner
	}
	if *place == nil || (*place).program != program {
		call := &hookCall{program: program}
		call.machine = program.NewMachine(call)
		call.machine.ForRules = c.watcher == nil // code that came as a tree is the referee's
		*place = call
	}
	return *place
}

// end finishes a call, and returns answered.
func (c *hookCode) end(call *hookCall, answered bool) bool {
	call.busy = false
	if call.machine.IsBloated() {
		c.call = nil // any call that is still busy ends without its place in the list
	}
	c.calls++
	if !answered {
		c.setbacks++
		c.setbackLine = call.machine.Line()
	}
	return answered
}

// truthFor calls a function of whole numbers for its truth. ok is false if the interpreter must be asked.
func (c *hookCode) truthFor(job *limits.Job, numbers []int) (truth, ok bool) {
	call := c.begin(job)
	if call == nil {
		return false, false
	}
	m := call.machine
	for _, n := range numbers {
		m.Push(native.Value(n))
	}
	ok = m.Run() == native.Finished
	return m.Result(0).IsTrue(), c.end(call, ok)
}
