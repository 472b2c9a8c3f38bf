package thread

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// Builtin is what the loop knows about a function of the standard library.
type Builtin struct {
	// Name is its full name, such as "math.min".
	Name string
	// Shortcut, if not nil, gives its one result without the cost of a call. It
	// may not call Lua, raise an error or take long. Where it cannot answer it
	// returns Go's nil, having changed nothing, and the function is called.
	Shortcut func(t *Thread, arguments []lua.LValue) lua.LValue
	// Iterates says which standard iterator it is, if any.
	Iterates Iterator
}

// Iterator names an iterator whose steps a generic for can make by itself.
type Iterator int

// The iterators that pairs and ipairs return.
const (
	Pairs Iterator = iota + 1
	IPairs
)

// A Builtin is a Lua value only so that an upvalue can hold it. No script can
// reach the upvalues of a Go function.
func (b *Builtin) String() string { return b.Name }

// Type implements lua.LValue.
func (*Builtin) Type() lua.LValueType { return lua.LTUserData }

// Mark makes BuiltinOf(fn) return b.
func (b *Builtin) Mark(fn *lua.LFunction) {
	fn.Upvalues = []*lua.Upvalue{{}}
	fn.Upvalues[0].SetValue(b)
}

// BuiltinOf returns the mark on a function, or nil.
func BuiltinOf(fn *lua.LFunction) *Builtin {
	if len(fn.Upvalues) != 1 {
		return nil
	}
	b, _ := fn.Upvalues[0].Value().(*Builtin)
	return b
}

// StandardName returns the Name in the mark on a function, or "" if it is not of the standard library.
func StandardName(fn *lua.LFunction) string {
	if b := BuiltinOf(fn); b != nil {
		return b.Name
	}
	return ""
}

// Next returns the key and value that follow key in a table, or nil twice.
func (t *Thread) Next(container *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	index, nextKey, value := table.Next(container, key, &t.nextGuess)
	if value == nil {
		fault.Fail("invalid key to 'next'")
	}
	if index > 0 {
		nextKey = t.result(float64(index))
	}
	return nextKey, value
}

// plainStep is one call of a standard iterator. For any other it returns Go's nil.
func (t *Thread) plainStep(iterator, state, control lua.LValue) (key, value lua.LValue) {
	fn, isFunction := iterator.(*lua.LFunction)
	container, isTable := state.(*lua.LTable)
	if !isFunction || !isTable {
		return nil, nil
	}
	b := BuiltinOf(fn)
	index, isNumber := control.(lua.LNumber)
	switch {
	case b == nil:
	case b.Iterates == Pairs:
		return t.Next(container, control)
	case b.Iterates == IPairs && isNumber && index >= 0 && index < 1<<53:
		value = table.GetInt(container, int(index)+1)
		if table.IsNil(value) {
			return value, value
		}
		return t.result(float64(int(index) + 1)), value
	}
	return nil, nil
}
