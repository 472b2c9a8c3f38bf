package core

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
	printed bool
}

// NotePrint is told the first value of each call of print, which a beginner may mistake for return.
func (vm *VM) NotePrint(first lua.LValue) {
	vm.prints++
	vm.lastPrinted = first
}

// Blame puts the file and first line of fn before err.
func (vm *VM) Blame(fn *lua.LFunction, err error) error {
	if fn.IsG {
		return err
	}
	return vm.blameLine(fn.Proto.SourceName, fn.Proto.LineDefined, err)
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
	return vm.blameLine(file, line, err)
}

// blameLine puts a file and line before err, unless the file is "".
func (vm *VM) blameLine(file string, line int, err error) error {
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
	if !last.printed || table.IsNil(vm.lastPrinted) {
		return why
	}
	printed, isText := coerce.ToText(vm.lastPrinted)
	if !isText {
		printed = "a " + vm.lastPrinted.Type().String()
	}
	return fmt.Sprintf("%s; it printed %s, but print only shows a value, and return gives it", why, text.Line(printed, 40))
}
