package vm

import (
	"errors"

	"nimlab/builtins/base/limits"

	lua "github.com/yuin/gopher-lua"
)

// maxNesting caps protected calls and coroutines inside one another, as each
// has a call stack of its own. Lua 5.1 has the same cap.
const maxNesting = 200

var errNesting = errors.New("stack overflow: protected calls or coroutines are nested 200 deep")

// A thread runs protected calls, one at a time.
//
// When gopher-lua raises an error it detaches every closure on that thread from
// its locals, those of the callers too. So each protected call gets a thread
// with no callers on it. Threads are dear, and are kept for the next call.
type thread struct {
	L       *lua.LState
	entry   *lua.LFunction
	body    func(*lua.LState)
	handler lua.LValue
	failure *Error
}

// thrown carries a Lua error value up the Go stack, and raised a Go error.
type (
	thrown struct{ value lua.LValue }
	raised struct{ err error }
)

func throw(L *lua.LState) { panic(thrown{L.Get(-1)}) }

// unwind makes PCall reset a thread. Its StackTrace is not empty, which spares
// a traceback that is slow and cannot be interrupted.
var unwind = &lua.ApiError{Type: lua.ApiErrorRun, Object: lua.LNil, StackTrace: " "}

func (vm *VM) newState() *lua.LState {
	L, _ := vm.root.NewThread() // root has no context, so there is nothing to cancel
	L.Panic = throw
	return L
}

func (vm *VM) takeThread() *thread {
	if n := len(vm.idle); n > 0 {
		th := vm.idle[n-1]
		vm.idle[n-1], vm.idle = nil, vm.idle[:n-1]
		return th
	}
	th := &thread{L: vm.newState()}
	th.entry = th.L.NewFunction(func(L *lua.LState) int {
		L.Panic = throw
		defer func() {
			if r := recover(); r != nil {
				th.failure = vm.handle(L, th.handler, vm.capture(L, r))
				panic(unwind)
			}
		}()
		th.body(L)
		return 0
	})
	return th
}

// handle passes a failure through xpcall's handler, while the stack still stands.
func (vm *VM) handle(L *lua.LState, handler lua.LValue, failure *Error) *Error {
	if handler == nil || failure.fatal {
		return failure
	}
	results, again := vm.call(jobOf(L), nil, handler, failure.Value)
	switch {
	case again != nil && again.fatal:
		return again
	case again != nil:
		failure.Value = lua.LString("error in error handling")
	default:
		failure.Value = append(results, lua.LNil)[0]
	}
	return failure
}

func (vm *VM) protect(job *limits.Job, handler lua.LValue, body func(*lua.LState)) *Error {
	if len(vm.active) >= maxNesting {
		return &Error{Value: lua.LString(errNesting.Error()), message: errNesting.Error()}
	}
	th := vm.takeThread()
	th.body, th.handler = body, handler
	th.L.SetContext(job)
	vm.active = append(vm.active, th.L)
	th.L.Push(th.entry)
	_ = th.L.PCall(0, 0, nil) // the entry function records any failure
	vm.leave()
	failure := th.failure
	th.body, th.handler, th.failure = nil, nil, nil
	if failure == nil || len(vm.active) > 0 && !failure.fatal {
		vm.idle = append(vm.idle, th) // else let go of whatever its stacks still point to
	}
	return failure
}

func (vm *VM) leave() {
	vm.epoch++
	last := len(vm.active) - 1
	vm.active[last], vm.active = nil, vm.active[:last]
}

func (vm *VM) call(job *limits.Job, handler, fn lua.LValue, in ...lua.LValue) (out []lua.LValue, failure *Error) {
	failure = vm.protect(job, handler, func(L *lua.LState) { out = callAll(L, fn, in) })
	return out, failure
}

// callAll calls fn, unprotected, and returns all its results.
func callAll(L *lua.LState, fn lua.LValue, in []lua.LValue) []lua.LValue {
	base := L.GetTop()
	L.Push(fn)
	pushAll(L, in)
	L.Call(len(in), lua.MultRet)
	out := valuesFrom(L, base+1)
	L.SetTop(base)
	return out
}

// callOne calls fn, unprotected, for one result.
func callOne(L *lua.LState, fn lua.LValue, in ...lua.LValue) lua.LValue {
	L.Push(fn)
	pushAll(L, in)
	L.Call(len(in), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

func pushAll(L *lua.LState, values []lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func valuesFrom(L *lua.LState, first int) []lua.LValue {
	out := make([]lua.LValue, max(0, L.GetTop()-first+1))
	for i := range out {
		out[i] = L.Get(first + i)
	}
	return out
}

// Call calls fn protected. Any error is an *Error.
func (vm *VM) Call(job *limits.Job, fn lua.LValue, in ...lua.LValue) ([]lua.LValue, error) {
	out, failure := vm.call(job, nil, fn, in...)
	if failure != nil {
		return nil, failure
	}
	return out, nil
}

// Pure runs body protected, on a thread that it may call Lua on as often as it
// likes. Meanwhile math.random is an error: the answers will be remembered.
func (vm *VM) Pure(job *limits.Job, body func(*lua.LState)) error {
	vm.pure++
	failure := vm.protect(job, nil, body)
	vm.pure--
	if failure != nil {
		return failure
	}
	return nil
}

// Raise turns err into a Lua error at the line that is running. If no script
// catches it, it is the cause of the *Error that Call returns.
func (*VM) Raise(err error) { raise(err) }

func raise(err error) { panic(raised{err}) }

// check raises err, if there is one.
func check(err error) {
	if err != nil {
		raise(err)
	}
}

// pcall is the tail of pcall and xpcall.
func (a args) pcall(handler lua.LValue, in []lua.LValue) int {
	out, failure := a.vm.call(a.Job(), handler, a.any(1), in...)
	return a.report(out, failure)
}

// report returns true and the results, or false and the error.
func (a args) report(out []lua.LValue, failure *Error) int {
	if failure == nil {
		a.Push(lua.LTrue)
		return 1 + pushAll(a.LState, out)
	}
	if failure.fatal {
		panic(failure)
	}
	a.vm.caught = failure
	return a.give(lua.LFalse, failure.Value)
}

// jobOf returns the job that a thread is running. Every thread's context is one.
func jobOf(L *lua.LState) *limits.Job { return L.Context().(*limits.Job) }

// Job returns the job that the library function runs in.
func (a args) Job() *limits.Job { return jobOf(a.LState) }
