package vm

import (
	"errors"
	"iter"
	"runtime"
	"weak"

	"nimlab/builtins/base/limits"

	lua "github.com/yuin/gopher-lua"
)

// A coroutine is a Lua thread on a Go coroutine. gopher-lua's own lose values,
// panic on a tail-called yield, and die with the context that made them.
type coroutine struct {
	L       *lua.LState
	handle  weak.Pointer[lua.LState] // what scripts hold
	status  string
	values  []lua.LValue // on their way in or out
	failure *Error
	resume  func() (struct{}, bool)
	suspend func(struct{}) bool
}

// abandoned unwinds a suspended coroutine that no script can reach any more.
type abandoned struct{}

var coroutineLibrary = library{
	{"create", func(a args) int { return a.give(a.newCoroutine()) }},
	{"resume", func(a args) int {
		return a.report(a.vm.resume(a.Job(), a.coroutine(1), valuesFrom(a.LState, 2)))
	}},
	{"running", func(a args) int {
		if co := a.vm.current; co != nil && co.handle.Value() != nil {
			return a.give(co.handle.Value())
		}
		return a.give(lua.LNil)
	}},
	{"status", func(a args) int { return a.give(lua.LString(a.coroutine(1).status)) }},
	{"wrap", coroutineWrap},
	{"yield", coroutineYield},
}

func (vm *VM) openCoroutine() { vm.module("coroutine", coroutineLibrary) }

// newCoroutine returns a handle: a value of type thread that runs nothing. The
// thread that does run is never garbage while it is suspended, but the handle can be.
func (a args) newCoroutine() *lua.LState {
	fn, vm := a.function(1), a.vm
	co := &coroutine{L: vm.newState(), status: "suspended"}
	handle := &lua.LState{Env: a.CreateTable(1, 0)}
	handle.Env.RawSetInt(1, &lua.LUserData{Value: co, Metatable: lua.LNil})
	co.handle = weak.Make(handle)
	var stop func()
	co.resume, stop = iter.Pull(func(suspend func(struct{}) bool) {
		defer func() {
			if r := recover(); r != nil && r != (abandoned{}) {
				co.values, co.failure = nil, vm.capture(co.L, r)
			}
		}()
		co.suspend = suspend
		co.values = callAll(co.L, fn, co.values)
	})
	runtime.AddCleanup(handle, func(stop func()) { stop() }, stop)
	return handle
}

func coroutineOf(v lua.LValue) *coroutine {
	if handle, ok := v.(*lua.LState); ok {
		if data, ok := handle.Env.RawGetInt(1).(*lua.LUserData); ok {
			co, _ := data.Value.(*coroutine)
			return co
		}
	}
	return nil
}

func (a args) coroutine(n int) *coroutine {
	co := coroutineOf(a.Get(n))
	if co == nil {
		a.bad(n, "coroutine expected")
	}
	return co
}

func (vm *VM) resume(job *limits.Job, co *coroutine, in []lua.LValue) ([]lua.LValue, *Error) {
	if co.status != "suspended" {
		return nil, vm.errorAt(place{}, errors.New("cannot resume "+co.status+" coroutine"))
	}
	if len(vm.active) >= maxNesting {
		return nil, vm.errorAt(place{}, errNesting)
	}
	defer runtime.KeepAlive(co.handle.Value())
	outer := vm.current
	if outer != nil {
		outer.status = "normal"
	}
	co.status, co.values, vm.current = "running", in, co
	co.L.SetContext(job)
	vm.active = append(vm.active, co.L)
	_, alive := co.resume()
	vm.leave()
	co.status, vm.current = "suspended", outer
	if !alive {
		co.status, co.L = "dead", nil
	}
	if outer != nil {
		outer.status = "running"
	}
	return co.values, co.failure
}

func coroutineWrap(a args) int {
	handle, vm := a.newCoroutine(), a.vm
	return a.give(a.NewFunction(func(L *lua.LState) int {
		out, failure := vm.resume(jobOf(L), coroutineOf(handle), valuesFrom(L, 1))
		if failure == nil {
			return pushAll(L, out)
		}
		if _, isText := failure.Value.(lua.LString); isText && !failure.fatal && len(failure.message) < 200 {
			raise(failure) // which adds the caller's line, as in Lua 5.1
		}
		panic(failure)
	}))
}

func coroutineYield(a args) int {
	co := a.vm.current
	if co == nil || co.L != a.LState {
		a.fail("attempt to yield across metamethod/C-call boundary: yield works inside a coroutine, and not under pcall")
	}
	co.values = valuesFrom(a.LState, 1)
	if !co.suspend(struct{}{}) {
		panic(abandoned{})
	}
	return a.give(co.values...)
}
