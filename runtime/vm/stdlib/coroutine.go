package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

var coroutineLibrary = functions{
	{"create", func(a args) int { return a.Give(&a.vm.NewCoroutine(a.function(1)).Handle) }},
	{"resume", func(a args) int { return a.report(a.vm.Resume(a.Job(), a.coroutine(1), a.from(2))) }},
	{"running", func(a args) int {
		if running := a.vm.Running(); running != nil {
			return a.Give(&running.Handle)
		}
		return a.Give(lua.LNil)
	}},
	{"status", func(a args) int { return a.Give(lua.LString(a.coroutine(1).Status)) }},
	{"wrap", coroutineWrap},
	{"yield", func(a args) int { return a.vm.Yield(a.Thread) }},
}

func (a args) coroutine(n int) *core.Coroutine {
	coroutine := core.CoroutineOf(a.Get(n))
	if coroutine == nil {
		a.bad(n, "coroutine expected")
	}
	return coroutine
}

func coroutineWrap(a args) int {
	const longestToPrefix = 200 // or an error through 200 coroutines would name them all
	vm, coroutine := a.vm, a.vm.NewCoroutine(a.function(1))
	return a.Give(a.NewFunction(func(L *lua.LState) int {
		caller := thread.Of(L)
		out, failure := vm.Resume(caller.Job(), coroutine, caller.Arguments())
		if failure == nil {
			return caller.Give(out...)
		}
		if failure.Value.Type() == lua.LTString && !failure.Fatal && len(failure.Message) < longestToPrefix {
			fault.Raise(failure) // which adds the caller's line, as in Lua 5.1
		}
		panic(failure)
	}))
}
