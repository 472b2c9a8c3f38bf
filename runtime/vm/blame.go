package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// This file finds the line to blame when a function ran well, but gave the wrong thing.

// ending is how a Call that succeeded came to its end.
type ending struct {
	thread.Return
	results int
	printed lua.LValue // what it printed last, or Go's nil
}

func (vm *VM) noteEnding(t *thread.Thread, results []lua.LValue, printed bool) {
	vm.lastCall = ending{results: len(results)}
	vm.lastCall.Return, _ = t.LastReturn()
	if printed {
		vm.lastCall.printed = vm.library.LastPrinted
	}
}

// Blame puts the file and first line of fn before err.
func (vm *VM) Blame(fn *lua.LFunction, err error) error {
	if fn.IsG {
		return err
	}
	return vm.BlameLine(fn.Proto.SourceName, fn.Proto.LineDefined, err)
}

// ReturnPlace is the return statement that ended the latest Call, which must have
// been of fn. If that fell off the end of a function, it is that end. For a Go
// function the file is "".
func (vm *VM) ReturnPlace(fn *lua.LFunction) (file string, line int) {
	if fn.IsG {
		return "", 0
	}
	return vm.lastCall.Place.File, vm.lastCall.Place.Line
}

// BlameReturn is Blame at the ReturnPlace.
func (vm *VM) BlameReturn(fn *lua.LFunction, err error) error {
	file, line := vm.ReturnPlace(fn)
	return vm.BlameLine(file, line, err)
}

// BlameLine puts a file and line before err, unless the file is "".
func (vm *VM) BlameLine(file string, line int, err error) error {
	if file == "" {
		return err
	}
	return vm.quote(fault.At(fault.Place{File: file, Line: line}, err))
}

// WhyNoResult says why the latest Call gave nothing or nil, as a clause that starts with "it".
func (vm *VM) WhyNoResult() string {
	last := vm.lastCall
	why := "it returned nil"
	switch {
	case last.FellOff:
		why = "it reached its end without a return"
	case last.results == 0:
		why = "it returned nothing"
	}
	if last.printed == nil || table.IsNil(last.printed) {
		return why
	}
	printed, isText := coerce.ToText(last.printed)
	if !isText {
		printed = "a " + last.printed.Type().String()
	}
	return fmt.Sprintf("%s; it printed %s, but print only shows a value, and return gives it", why, text.Line(printed, 40))
}
