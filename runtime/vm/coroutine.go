package vm

import (
	"errors"
	"iter"
	"runtime"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// A coroutine is a Lua coroutine. gopher-lua's own lose values, panic on a
// tail-called yield, and die with the context that made them.
//
// Usually it is suspended by leaving its thread's loop. It is then plain data,
// which the collector frees like any other. But a yield inside a metamethod or an
// iterator has Go calls to keep. So a coroutine always runs on a carrier, and
// after such a yield it keeps that carrier, parked, until it is resumed.
type coroutine struct {
	vm     *VM
	thread *thread.Thread // nil once it has returned
	fn     *lua.LFunction // nil once it has started
	status string
	// handle is what scripts hold. It is set only while the coroutine is under
	// way, so that a parked carrier does not keep it alive.
	handle *lua.LState

	values   []lua.LValue // on their way in or out
	failure  *Error
	finished bool

	carrier     *carrier
	whenDropped runtime.Cleanup // ends a parked carrier once the handle is garbage
}

// NewCoroutine returns the handle of a new coroutine: a value of type thread that runs nothing.
func (vm *VM) NewCoroutine(fn *lua.LFunction) *lua.LState {
	co := &coroutine{vm: vm, thread: vm.takeThread(), fn: fn, status: "suspended"}
	holder := table.New(1, 0)
	table.SetInt(holder, 1, &lua.LUserData{Value: co})
	return &lua.LState{G: &lua.Global{Registry: holder}, Env: vm.root.Env}
}

func coroutineOf(handle *lua.LState) *coroutine {
	return table.GetInt(handle.G.Registry, 1).(*lua.LUserData).Value.(*coroutine)
}

// Status is coroutine.status.
func (*VM) Status(handle *lua.LState) string { return coroutineOf(handle).status }

// Running returns the coroutine that is running, or nil.
func (vm *VM) Running() *lua.LState {
	if vm.current == nil {
		return nil
	}
	return vm.current.handle
}

// Resume runs a coroutine until it yields, returns or fails.
func (vm *VM) Resume(job *limits.Job, handle *lua.LState, in []lua.LValue) ([]lua.LValue, *Error) {
	co, outer := coroutineOf(handle), vm.current
	if co.status != "suspended" {
		return nil, fault.At(fault.Place{}, errors.New("cannot resume "+co.status+" coroutine"))
	}
	if len(vm.active) >= maxNesting {
		return nil, fault.At(fault.Place{}, errNesting)
	}
	outer.setStatus("normal")
	co.status, co.handle, co.values, vm.current = "running", handle, in, co
	vm.enter(job, co.thread)
	co.ride()
	vm.leave()
	out := co.values
	co.status, co.handle, co.values, vm.current = "suspended", nil, nil, outer
	outer.setStatus("running")
	switch {
	case co.failure != nil: // its calls stay, for debug.traceback
		co.status, vm.caught = "dead", co.failure
	case co.finished:
		vm.releaseThread(co.thread)
		co.status, co.thread = "dead", nil
	}
	return out, co.failure
}

// setStatus does nothing for the main program, which is no coroutine.
func (co *coroutine) setStatus(status string) {
	if co != nil {
		co.status = status
	}
}

// ride lets a carrier run the coroutine until it gives way.
func (co *coroutine) ride() {
	if co.carrier == nil {
		co.carrier = co.vm.carriers.take()
		co.carrier.passenger = co
	} else {
		co.whenDropped.Stop()
	}
	co.carrier.resume()
	if co.carrier.passenger == nil {
		co.vm.carriers.put(co.carrier)
		co.carrier = nil
	} else {
		co.whenDropped = runtime.AddCleanup(co.handle, func(stop func()) { stop() }, co.carrier.stop)
	}
}

// dropped is the panic that unwinds a parked coroutine which no script can reach any more.
type dropped struct{}

// advance starts or continues the coroutine's thread. It runs on a carrier.
func (co *coroutine) advance() {
	defer func() {
		if panicked := recover(); panicked != nil && panicked != (dropped{}) {
			co.values, co.failure = nil, co.vm.capture(co.thread.Job(), panicked)
		}
	}()
	if fn := co.fn; fn != nil {
		co.fn = nil
		co.values, co.finished = co.thread.Start(fn, co.values)
	} else {
		co.values, co.finished = co.thread.Continue(co.values)
	}
}

// Yield is coroutine.yield, called on the thread t.
func (vm *VM) Yield(t *thread.Thread) int {
	co := vm.current
	if co == nil || co.thread != t {
		fault.Raise(errors.New("attempt to yield across metamethod/C-call boundary: yield works inside a coroutine, and not under pcall"))
	}
	if t.CanSuspend() {
		return thread.Suspend
	}
	co.values = t.Arguments()
	if !co.carrier.park(struct{}{}) {
		panic(dropped{})
	}
	return t.Give(co.values...)
}

// A carrier is a Go coroutine, which runs one Lua coroutine after another.
type carrier struct {
	passenger *coroutine // nil while it is idle, so that it keeps nothing alive
	resume    func() (struct{}, bool)
	park      func(struct{}) bool
	stop      func()
}

// carriers are the idle carriers of a VM.
type carriers struct{ idle []*carrier }

func (all *carriers) take() *carrier {
	if last := len(all.idle) - 1; last >= 0 {
		c := all.idle[last]
		all.idle[last], all.idle = nil, all.idle[:last]
		return c
	}
	c := new(carrier)
	c.resume, c.stop = iter.Pull(func(park func(struct{}) bool) {
		c.park = park
		for wanted := true; wanted; wanted = park(struct{}{}) {
			c.passenger.advance()
			c.passenger = nil
		}
	})
	return c
}

func (all *carriers) put(c *carrier) { all.idle = append(all.idle, c) }

// dismiss ends the idle carriers of a VM that has become garbage.
func (all *carriers) dismiss() {
	for _, c := range all.idle {
		c.stop()
	}
}
