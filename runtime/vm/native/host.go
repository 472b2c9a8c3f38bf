package native

import lua "github.com/yuin/gopher-lua"

// Host describes what the surrounding program offers to native functions. Each
// part must give what its counterpart in Lua gives, or else call Machine.Refuse.
type Host struct {
	// Records are the kinds of read-only argument that a function can be given.
	Records []*RecordKind
	// Functions has the host's functions by their place among the globals, such as
	// "bit.bxor", or by the name that an Argument gives them. A method is listed
	// under its record or its class, as in "view:can_move".
	Functions map[string]HostFunction
	// Callers names those of Functions whose one argument is a Lua function. That is read too,
	// and the Index of the Builtin node says which of the tree's functions it is.
	Callers []string
	// Name returns the name in Functions of a Go function, or "".
	Name func(*lua.LFunction) string
	// Describe returns the class of a userdata that never changes, and a text that
	// says all about it. Its methods get that text as their first argument.
	Describe func(*lua.LUserData) (class, text string, ok bool)
}

// HostFunction returns the results for some arguments. It may overwrite the
// arguments, as append(args[:0], result) does, and must not keep them.
type HostFunction func(m *Machine, args []Value) []Value

// RecordKind describes a value with named fields. To read any other is an error. A call sees at most one record of
// each kind, so a field needs no receiver.
type RecordKind struct {
	Name   string
	Fields map[string]*RecordField
}

// RecordField describes one field. Its value comes from Get if that is set. Otherwise
// the host stores it before each call, which makes it as quick to read as a local.
type RecordField struct {
	// Type is what the field can be, and Record the kind of record, if it can be one.
	// A field of TableType is a list of whole numbers.
	Type   Type
	Record string

	Get func(*Machine) Value
	// Input is the index that the host gives to Machine.SetList, for a list, or else to Machine.SetInput.
	Input uint8
	// Fresh says that Lua gets a new copy of the stored list each time, and so may change it.
	Fresh bool
}

// Inputs is how many values, and how many lists, a host can store.
const Inputs = 4

// SetInput stores the value of a field for the next call.
func (m *Machine) SetInput(input uint8, v Value) { m.registers[input%Inputs] = v }

// SetList stores the list of a field for the next call, which only reads it.
func (m *Machine) SetList(input uint8, list []int) { m.lists[input%Inputs] = list }

// NewList returns a table of the call's own with some numbers in it, for a field's Get.
func (m *Machine) NewList(list []int) Value { return m.copyList(list, false) }

func (f *RecordField) value(m *Machine) Value {
	switch {
	case f.Get != nil:
		return f.Get(m)
	case f.Type == TableType:
		return m.copyList(m.lists[f.Input], !f.Fresh)
	}
	return m.registers[f.Input]
}

// RecordValue returns the record of the kind Host.Records[index].
func RecordValue(index int) Value { return fromBits(recordBits + uint64(index)) }

// Argument is an argument that is the same in every call: the record of some kind,
// or one of the host's functions.
type Argument struct{ Record, Function string }

// record returns a kind of record, which must exist, and its index.
func (h *Host) record(name string) (*RecordKind, int) {
	for i, kind := range h.Records {
		if kind.Name == name {
			return kind, i
		}
	}
	panic("native: the host has no record " + name)
}
