package core

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

// maxNesting caps protected calls and coroutines inside one another, as each
// has a call stack of its own. Lua 5.1 has the same cap.
const maxNesting = 200

var errNesting = errors.New("stack overflow: protected calls or coroutines are nested 200 deep")

// Call calls fn protected. Any error is a *fault.Error.
func (vm *VM) Call(job *limits.Job, fn lua.LValue, in ...lua.LValue) (out []lua.LValue, err error) {
	prints := vm.prints
	err = vm.Protect(job, func(t *thread.Thread) {
		out = t.CallAll(fn, in...)
		vm.lastCall = ending{Return: t.LastReturn(), results: len(out), printed: vm.prints > prints}
	})
	return out, err
}

// Pure runs body protected, on a thread that it may call Lua on as often as it
// likes. Meanwhile math.random is an error: the answers will be remembered.
func (vm *VM) Pure(job *limits.Job, body func(*lua.LState)) error {
	if job.SparesHooks() {
		defer job.BeginRules()()
	}
	vm.pure++
	err := vm.Protect(job, func(t *thread.Thread) { body(&t.LState) })
	vm.pure--
	return err
}

// Catch is a script's pcall or, with a handler, its xpcall.
func (vm *VM) Catch(job *limits.Job, handler, fn lua.LValue, in []lua.LValue) (out []lua.LValue, failure *fault.Error) {
	failure = vm.protect(job, handler, func(t *thread.Thread) { out = t.CallAll(fn, in...) })
	if failure != nil {
		vm.caught = failure
	}
	return out, failure
}

// Raise turns err into a Lua error at the line that is running. If no script
// catches it, it is the cause of the *fault.Error that Call returns.
func (*VM) Raise(err error) { fault.Raise(err) }

// Epoch returns the address of a counter that moves whenever a protected call
// ends or a coroutine gives way.
func (vm *VM) Epoch() *uint64 { return &vm.epoch }

// Protect runs body on a thread that it may call Lua on, and returns the failure of any such call.
func (vm *VM) Protect(job *limits.Job, body func(*thread.Thread)) error {
	if failure := vm.protect(job, nil, body); failure != nil {
		return failure
	}
	return nil
}

// protect runs body and returns its failure, if any, as a handler that is not nil has changed it.
//
// When gopher-lua raises an error it detaches every closure on that thread from
// its locals, those of the callers too. So each protected call gets a thread
// with no callers on it.
func (vm *VM) protect(job *limits.Job, handler lua.LValue, body func(*thread.Thread)) (failure *fault.Error) {
	if len(vm.active) >= maxNesting {
		return fault.At(fault.Place{}, errNesting)
	}
	if job.Profile != nil {
		defer job.Profile.Enter()()
	}
	t := vm.takeThread()
	vm.enter(job, t)
	defer func() {
		if panicked := recover(); panicked != nil {
			failure = vm.handle(job, handler, vm.capture(job, panicked))
			t.Abandon()
		}
		vm.leave()
		vm.releaseThread(t)
	}()
	body(t)
	return nil
}

// handle passes a failure through xpcall's handler, while the failed calls still stand.
func (vm *VM) handle(job *limits.Job, handler lua.LValue, failure *fault.Error) *fault.Error {
	if handler == nil || failure.Fatal {
		return failure
	}
	again := vm.protect(job, nil, func(t *thread.Thread) { failure.Value = t.CallOne(handler, failure.Value) })
	switch {
	case again != nil && again.Fatal:
		return again
	case again != nil:
		failure.Value = lua.LString("error in error handling")
	}
	return failure
}

func (vm *VM) enter(job *limits.Job, t *thread.Thread) {
	t.Begin(job)
	vm.active = append(vm.active, t)
}

func (vm *VM) leave() {
	vm.epoch++
	last := len(vm.active) - 1
	vm.active[last], vm.active = nil, vm.active[:last]
}

// takeThread returns a thread with no calls on it. They are dear, and are used again.
func (vm *VM) takeThread() *thread.Thread {
	last := len(vm.idle) - 1
	if last < 0 {
		return vm.root.Sibling()
	}
	t := vm.idle[last]
	vm.idle[last], vm.idle = nil, vm.idle[:last]
	return t
}

func (vm *VM) releaseThread(t *thread.Thread) {
	if len(vm.idle) < maxNesting {
		t.SetTop(0)
		t.Env = vm.root.Env // which setfenv(0, ...) may have changed
		vm.idle = append(vm.idle, t)
	}
}
