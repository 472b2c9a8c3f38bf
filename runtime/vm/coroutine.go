package vm

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// A coroutine is a Lua coroutine. gopher-lua's own lose values, panic on a
// tail-called yield, and die with the context that made them.
type coroutine struct {
	vm     *VM
	thread *thread.Thread // nil once it has returned
	fn     *lua.LFunction // nil once it has started
	status string
	handle *lua.LState // what scripts hold
}

// NewCoroutine returns the handle of a new coroutine: a value of type thread that runs nothing.
func (vm *VM) NewCoroutine(fn *lua.LFunction) *lua.LState {
	co := &coroutine{vm: vm, thread: vm.takeThread(), fn: fn, status: "suspended"}
	holder := table.New(1, 0)
	table.SetInt(holder, 1, &lua.LUserData{Value: co})
	co.handle = &lua.LState{G: &lua.Global{Registry: holder}, Env: vm.root.Env}
	return co.handle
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
	co.status, vm.current = "running", co
	vm.enter(job, co.thread)
	out, finished, failure := co.advance(in)
	vm.leave()
	co.status, vm.current = "suspended", outer
	outer.setStatus("running")
	switch {
	case failure != nil: // its calls stay, for debug.traceback
		co.status, vm.caught = "dead", failure
	case finished:
		vm.releaseThread(co.thread)
		co.status, co.thread = "dead", nil
	}
	return out, failure
}

// setStatus does nothing for the main program, which is no coroutine.
func (co *coroutine) setStatus(status string) {
	if co != nil {
		co.status = status
	}
}

// advance starts or continues the coroutine's thread.
func (co *coroutine) advance(in []lua.LValue) (out []lua.LValue, finished bool, failure *Error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			failure = co.vm.capture(co.thread.Job(), panicked)
		}
	}()
	if fn := co.fn; fn != nil {
		co.fn = nil
		out, finished = co.thread.Start(fn, in)
	} else {
		out, finished = co.thread.Continue(in)
	}
	return out, finished, nil
}

// Yield is coroutine.yield, called on the thread t.
func (vm *VM) Yield(t *thread.Thread) int {
	if vm.current == nil || vm.current.thread != t || !t.CanSuspend() {
		fault.Raise(errors.New("attempt to yield across metamethod/C-call boundary: " +
			"yield works inside a coroutine, and not under pcall or another library function"))
	}
	return t.Suspend()
}
