package thread

import (
	"errors"
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// methodsField names the metatable field in which a userdata may list its
// methods. object:name() looks there first, which spares a call of its __index function.
const methodsField = "__methods"

// longestChain is how many tables an __index or __newindex may pass through.
const longestChain = 100

// listItem returns the slot of a table's list that key names, or nil.
func listItem(container *lua.LTable, key lua.LValue) *lua.LValue {
	n, _ := key.(lua.LNumber)
	if list, i := table.List(container), int(n); uint(i-1) < uint(len(list)) && lua.LNumber(i) == n {
		return &list[i-1]
	}
	return nil
}

// isKey reports whether a table can have this key.
func isKey(key lua.LValue) bool {
	if n, ok := key.(lua.LNumber); ok {
		return !math.IsNaN(float64(n))
	}
	return !table.IsNil(key)
}

// field returns container[name] if container is a table that has it, and else Go's nil.
func field(container lua.LValue, name string) lua.LValue {
	if t, ok := container.(*lua.LTable); ok {
		value, _ := table.Field(t, name)
		return value
	}
	return nil
}

// plainMethod finds a method in the places where most are, or returns Go's nil.
func (t *Thread) plainMethod(object, key lua.LValue) lua.LValue {
	name := string(key.(lua.LString))
	switch o := object.(type) {
	case *lua.LUserData:
		return field(field(o.Metatable, methodsField), name)
	case *lua.LTable:
		if own, found := table.Field(o, name); found {
			return own
		}
		return field(field(o.Metatable, "__index"), name)
	}
	return field(t.GetMetaField(object, "__index"), name)
}

// Index returns object[key], with its metamethods.
func (t *Thread) Index(object, key lua.LValue) lua.LValue { return t.index(object, key, noOperand) }

// index is Index for an object that came from an operand, which an error names.
func (t *Thread) index(object, key lua.LValue, operand int) lua.LValue {
	for range longestChain {
		container, isTable := object.(*lua.LTable)
		if isTable {
			if value := table.Get(container, key); !table.IsNil(value) {
				return value
			}
		}
		switch handler := t.GetMetaField(object, "__index").(type) {
		case *lua.LFunction:
			return t.CallOne(handler, object, key)
		case *lua.LNilType:
			if !isTable {
				t.fail("index", object, operand)
			}
			return lua.LNil
		default:
			object, operand = handler, noOperand
		}
	}
	panic(fault.Raised{Err: errors.New("loop in gettable")})
}

// assign does object[key] = value, with its metamethods.
func (t *Thread) assign(object, key, value lua.LValue, operand int) {
	for range longestChain {
		handler := t.GetMetaField(object, "__newindex")
		container, isTable := object.(*lua.LTable)
		if isTable && (table.IsNil(handler) || !table.IsNil(table.Get(container, key))) {
			RawSet(container, key, value)
			return
		}
		switch handler.(type) {
		case *lua.LFunction:
			t.CallOne(handler, object, key, value)
			return
		case *lua.LNilType:
			t.fail("index", object, operand)
		}
		object, operand = handler, noOperand
	}
	fault.Fail("loop in settable")
}

// RawSet does container[key] = value without metamethods, and raises an error for a key that cannot be.
func RawSet(container *lua.LTable, key, value lua.LValue) {
	switch {
	case isKey(key):
		table.Set(container, key, value)
	case table.IsNil(key):
		fault.Fail("table index is nil")
	default:
		fault.Fail("table index is NaN")
	}
}
