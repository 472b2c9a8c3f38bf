package core

import (
	"errors"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

// Coroutine is a Lua coroutine. gopher-lua's own lose values, panic on a
// tail-called yield, and die with the context that made them.
type Coroutine struct {
	// Handle is what scripts hold: a value of type thread that runs nothing. It is first, so that CoroutineOf can find the rest.
	Handle lua.LState
	// Status is what coroutine.status says.
	Status string

	thread *thread.Thread // nil once it has returned
	fn     *lua.LFunction // nil once it has started
}

// NewCoroutine makes a coroutine that will call fn.
func (vm *VM) NewCoroutine(fn *lua.LFunction) *Coroutine {
	return &Coroutine{Handle: lua.LState{Env: vm.root.Env}, Status: "suspended", thread: vm.takeThread(), fn: fn}
}

// CoroutineOf returns the coroutine whose Handle v is, or nil if v is of another type.
func CoroutineOf(v lua.LValue) *Coroutine {
	handle, _ := v.(*lua.LState)
	return (*Coroutine)(unsafe.Pointer(handle))
}

// Running returns the coroutine that is running, or nil.
func (vm *VM) Running() *Coroutine { return vm.current }

// Resume runs a coroutine until it yields, returns or fails.
func (vm *VM) Resume(job *limits.Job, co *Coroutine, in []lua.LValue) ([]lua.LValue, *fault.Error) {
	if co.Status != "suspended" {
		return nil, fault.At(fault.Place{}, errors.New("cannot resume "+co.Status+" coroutine"))
	}
	if len(vm.active) >= maxNesting {
		return nil, fault.At(fault.Place{}, errNesting)
	}
	outer := vm.current
	outer.setStatus("normal")
	co.Status, vm.current = "running", co
	vm.enter(job, co.thread)
	out, finished, failure := vm.advance(co, in)
	vm.leave()
	co.Status, vm.current = "suspended", outer
	outer.setStatus("running")
	switch {
	case failure != nil: // its calls stay, for debug.traceback
		co.Status, vm.caught = "dead", failure
	case finished:
		vm.releaseThread(co.thread)
		co.Status, co.thread = "dead", nil
	}
	return out, failure
}

// setStatus does nothing for the main program, which is no coroutine.
func (co *Coroutine) setStatus(status string) {
	if co != nil {
		co.Status = status
	}
}

// advance starts or continues the coroutine's thread.
func (vm *VM) advance(co *Coroutine, in []lua.LValue) (out []lua.LValue, finished bool, failure *fault.Error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			failure = vm.capture(co.thread.Job(), panicked)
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
		fault.Fail("attempt to yield across metamethod/C-call boundary: " +
			"yield works inside a coroutine, and not under pcall or another library function")
	}
	return t.Suspend()
}
