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
	watcher *native.Watcher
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

	// calls counts the native calls, and giveUps those that gave up, the last at giveUpLine.
	calls, giveUps, giveUpLine int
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

// codeOf returns the code of a function of some kind.
func (rt *Runtime) codeOf(fn *lua.LFunction, k *kind) *hookCode {
	host, epoch := hookHost, rt.binder.Lua.Epoch()
	host.Name = rt.binder.NameOf
	var usage *native.Usage
	var fields game.Fields
	var checked uint64
	reads := func() game.Fields {
		if usage == nil || checked != *epoch && !usage.IsCurrent() {
			usage = native.UsageOf(fn, k.signature, &host)
			fields = fieldsIn(usage)
		}
		checked = *epoch
		return fields
	}
	slow := &checkedHook{luaHook: luaHook{rt, fn, rt.monitor.Watch(fn), reads}, interpret: k.interpret}
	code := &hookCode{
		watcher: native.Watch(fn, k.signature, &host, epoch),
		reads:   reads, slowly: slow.call, fingerprint: slow.fingerprint, runtime: rt, fn: fn,
	}
	if !fn.IsG && fn.Proto.IsVarArg == 0 {
		code.parameters = int(fn.Proto.NumParameters)
	}
	return code
}

// Reads implements game.Code.
func (c *hookCode) Reads() game.Fields { return c.reads() }

// WhyInterpreted implements game.Code. A function that was taken but gives up in
// most of its calls does not run natively in any useful sense, so it says that too.
func (c *hookCode) WhyInterpreted() string {
	program, why := c.watcher.Current()
	switch {
	case program == nil || 2*c.giveUps <= c.calls:
		return why
	case c.giveUpLine == 0:
		return "most calls give a result that only the interpreter can read"
	}
	return fmt.Sprintf("most calls meet a value or an operation at line %d that only the interpreter handles", c.giveUpLine)
}

// Tree returns the function as it now stands, or nil if it cannot run natively.
func (c *hookCode) Tree() *native.Tree {
	program, _ := c.watcher.Current()
	if program == nil {
		return nil
	}
	return program.Tree
}

// begin starts a native call, which the caller must end. It returns nil if there can be none.
func (c *hookCode) begin(job *limits.Job) *hookCall {
	program, call := c.watcher.ForCall(), c.call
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
		call.machine.ForRules = c.fn == nil // code that came as a tree is the referee's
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
		c.giveUps++
		c.giveUpLine = call.machine.Line()
	}
	return answered
}
