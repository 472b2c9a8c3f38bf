package core

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"
)

// Levels yields the calls of a coroutine or, for nil, those of the coroutine or
// main program that is running. They come innermost first, across protected calls.
func (vm *VM) Levels(co *Coroutine) iter.Seq[thread.Level] {
	const mostTailCalls = 1000 // a loop of them can have replaced any number
	co = cmp.Or(co, vm.current)
	threads := vm.active
	if co != vm.current {
		threads = []*thread.Thread{co.thread}
	}
	return func(yield func(thread.Level) bool) {
		for _, t := range slices.Backward(threads) {
			if t == nil { // the coroutine has returned
				return
			}
			for level := range t.Levels(mostTailCalls) {
				if !yield(level) {
					return
				}
			}
			if co != nil && t == co.thread {
				return
			}
		}
	}
}

// places returns the innermost lines of Lua that are running, at most so many, across
// coroutines too. It looks at no more calls than depth, and a recursion counts as one.
func (vm *VM) places(most, depth int) (found []fault.Place) {
	for _, t := range slices.Backward(vm.active) {
		for level := range t.Levels(0) {
			latest, first := level.TailCallers()
			for _, place := range [...]fault.Place{level.Place(), latest, first} {
				if place.File != "" && len(found) < most && !slices.Contains(found, place) {
					found = append(found, place)
				}
			}
			depth--
			if len(found) == most || depth == 0 {
				return found
			}
		}
	}
	return found
}

// usualDepth is how far down the stack to look for the callers of an error, which a script may raise and catch very often.
const usualDepth = 200

// RunningFile is the source name of the innermost running Lua function, or "".
func (vm *VM) RunningFile() string { return append(vm.places(1, usualDepth), fault.Place{})[0].File }

// capture turns a panic in running Lua into an Error. The failed calls must still stand.
func (vm *VM) capture(job *limits.Job, panicked any) *fault.Error {
	const longestChain = 10
	if failure, ok := panicked.(*fault.Error); ok {
		return failure
	}
	var at fault.Place
	depth := usualDepth
	if raised, ok := panicked.(fault.Raised); ok && errors.Is(raised.Err, fault.ErrOverflow) || job.Stopped() != nil {
		depth = math.MaxInt // to find the call that began the recursion
	}
	chain := vm.places(longestChain, depth)
	if len(chain) > 0 {
		at = chain[0]
	}
	failure := vm.quote(vm.classify(job, at, panicked))
	if i := slices.Index(chain, failure.Place); i >= 0 {
		failure.Callers = chain[i+1:]
	}
	return failure
}

// classify makes the Error for each kind of panic. Once the job has stopped, that is the only error.
func (vm *VM) classify(job *limits.Job, at fault.Place, panicked any) *fault.Error {
	if stop := job.Stopped(); stop != nil {
		if raised, ok := panicked.(fault.Raised); ok && errors.Is(raised.Err, stop) && fault.Excerpt(raised.Err) != "" {
			stop = raised.Err // it knows the line in the script that was called
		}
		failure := fault.At(at, stop)
		failure.Fatal = true
		return failure
	}
	switch p := panicked.(type) {
	case fault.Raised:
		failure := fault.At(at, p.Err)
		_, failure.Fatal = errors.AsType[*fault.Exit](p.Err)
		if operand, ok := p.Err.(*thread.OperandError); ok { //nolint:errorlint // a wrapped one arose in another script
			failure.NilGlobal = operand.NilGlobal
		}
		return failure
	case fault.Thrown:
		return vm.fromThrown(at, p)
	}
	return fault.At(at, fmt.Errorf("internal error: %v", panicked))
}

// fromThrown makes the Error for a value that a script has raised.
func (vm *VM) fromThrown(at fault.Place, thrown fault.Thrown) *fault.Error {
	text, isText := thrown.Value.(lua.LString)
	if !isText {
		return &fault.Error{Value: thrown.Value, Message: at.Prefix() + describeObject(thrown.Value), Place: at}
	}
	message := thrown.Blamed.Prefix() + string(text)
	failure := &fault.Error{Value: lua.LString(message), Message: message, Place: at}
	switch {
	case vm.caught != nil && isSameString(text, vm.caught.Value):
		failure.Cause = vm.caught // so it is still the failure that it was
	case thrown.Blamed.File != "":
		failure.Place = thrown.Blamed
	case !thrown.Placed:
		failure.Message = at.Prefix() + message
	}
	return failure
}

// isSameString reports whether v is that very string, and not just one with the same words.
func isSameString(text lua.LString, v lua.LValue) bool {
	other, ok := v.(lua.LString)
	return ok && len(text) == len(other) && unsafe.StringData(string(text)) == unsafe.StringData(string(other))
}

// describeObject is the message for a raised value that is no string.
func describeObject(value lua.LValue) string {
	if number, ok := coerce.ToText(value); ok {
		return number
	}
	if t, ok := value.(*lua.LTable); ok {
		if message, ok := t.RawGetString("message").(lua.LString); ok {
			return string(message)
		}
	}
	return fmt.Sprintf("(error object is a %s value)", value.Type())
}

// quote lets a failure show the lines of source that the VM has loaded.
func (vm *VM) quote(failure *fault.Error) *fault.Error {
	failure.SourceLine = func(at fault.Place) string {
		for _, source := range slices.Backward(vm.sources[at.File]) {
			if source.FirstLine <= at.Line {
				return source.Line(at.Line)
			}
		}
		return ""
	}
	return failure
}
