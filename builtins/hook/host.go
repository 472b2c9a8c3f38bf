package hook

import (
	"nimlab/builtins/engine/game"
	"nimlab/builtins/numbers"
	"nimlab/runtime/vm/native"
)

// This file describes to package native what a hook sees. It must agree with
// view.go, which gives the same to gopher-lua.

// hookHost is complete but for Name, which differs from state to state.
var hookHost = native.Host{
	Records:   []*native.RecordKind{&viewRecord, &moveRecord, lastIndex: &lastRecord},
	Functions: hookFunctions(),
	Describe:  numbers.DescribeNatively,
}

const lastIndex = 2

func hookFunctions() map[string]native.HostFunction {
	functions := numbers.NativeFunctions()
	functions["emit"] = nativeEmit
	functions["view:can_move"] = nativeCanMove
	return functions
}

func callOf(m *native.Machine) *hookCall { return m.Data.(*hookCall) }

func positionOf(m *native.Machine) *game.Position { return callOf(m).view.Position }

// numberField makes the native form of a field.
func numberField(field game.Field) *native.RecordField {
	if field.IsOptional() {
		return &native.RecordField{Type: optionalNumber, Get: func(m *native.Machine) native.Value { return nilIfZero(callOf(m).view.Read(field)) }}
	}
	return &native.RecordField{Type: native.NumberType, Get: func(m *native.Machine) native.Value { return native.Value(callOf(m).view.Read(field)) }}
}

// The fields that are stored before a call: the lists, and the numbers.
const (
	heapsInput, toInput              = 0, 1
	countInput, heapInput, partInput = 0, 1, 2
)

// show gives a call its game.
func (c *hookCall) show(v *game.View) {
	c.view = v
	c.machine.SetList(heapsInput, v.Position.Heaps)
}

// propose gives a call its move.
func (c *hookCall) propose(move *game.Move) {
	c.machine.SetList(toInput, move.To)
	c.machine.SetInput(countInput, native.Value(move.Count))
	c.machine.SetInput(heapInput, nilIfZero(move.Heap))
	c.machine.SetInput(partInput, nilIfZero(move.Part))
	c.moveState = move.State
}

// Types of fields.
const (
	optionalNumber = native.NumberType | native.NilType
	stateType      = native.NumberType | native.StringType | native.NilType
)

var viewRecord = native.RecordKind{Name: "view", Fields: map[string]*native.RecordField{
	"heaps":  {Type: native.TableType, Input: heapsInput, Fresh: true},
	"taken":  {Type: native.TableType, Get: func(m *native.Machine) native.Value { taken := takenIn(callOf(m).view); return m.NewList(taken[:]) }},
	"tokens": {Type: native.NumberType, Get: func(m *native.Machine) native.Value { return native.Value(positionOf(m).Heaps.Tokens()) }},
	"turn":   numberField(game.TurnField),
	"state":  {Type: stateType, Get: func(m *native.Machine) native.Value { return stateValue(m, positionOf(m).State) }},
	"last": {Type: native.RecordType | native.NilType, Record: "last", Get: func(m *native.Machine) native.Value {
		if callOf(m).view.Read(game.MovedField) == 0 {
			return native.NilValue()
		}
		return native.RecordValue(lastIndex)
	}},
}}

var moveRecord = native.RecordKind{Name: "move", Fields: map[string]*native.RecordField{
	"to":    {Type: native.TableType, Input: toInput},
	"count": {Type: native.NumberType, Input: countInput},
	"heap":  {Type: optionalNumber, Input: heapInput},
	"part":  {Type: optionalNumber, Input: partInput},
	"state": {Type: stateType, Get: func(m *native.Machine) native.Value { return stateValue(m, callOf(m).moveState) }},
}}

var lastRecord = native.RecordKind{Name: "last", Fields: lastFields()}

func lastFields() map[string]*native.RecordField {
	fields := map[string]*native.RecordField{
		"to":    {Type: native.TableType, Input: heapsInput},
		"state": {Type: stateType, Get: func(m *native.Machine) native.Value { return stateValue(m, positionOf(m).Last().State) }},
	}
	for _, field := range game.LastFields {
		fields[field.Name()] = numberField(field)
	}
	return fields
}

// fieldsIn returns what a function with some usage can pass to View.Note.
func fieldsIn(usage *native.Usage) (fields game.Fields) {
	add := func(record *native.RecordKind, candidates ...game.Field) {
		for _, field := range candidates {
			if usage.Reads(record.Fields[field.Name()]) {
				fields |= field.Needs()
			}
		}
	}
	add(&viewRecord, game.TurnField, game.TakenByFirst, game.MovedField)
	add(&lastRecord, game.LastFields...)
	return fields
}

func nilIfZero(n int) native.Value {
	if n == 0 {
		return native.NilValue()
	}
	return native.Value(n)
}

func stateValue(m *native.Machine, state game.State) native.Value {
	switch state := state.(type) {
	case float64:
		return native.Value(state)
	case string:
		return m.String(state)
	}
	return native.NilValue()
}

func nativeCanMove(m *native.Machine, args []native.Value) []native.Value {
	call := callOf(m)
	if !call.mayList {
		return m.Refuse()
	}
	can, err := call.view.Rules.CanMove(m.Job, call.view.Position)
	if err != nil {
		return m.Refuse()
	}
	return append(args[:0], native.Boolean(can))
}

func nativeEmit(m *native.Machine, args []native.Value) []native.Value {
	call := callOf(m)
	call.heaps = call.heaps[:0]
	if len(args) == 1 && !args[0].IsNumber() {
		items, entries, _ := m.Table(args[0])
		if len(entries) > 0 {
			return call.emitMove(args[0])
		}
		args = items
	}
	heaps, ok := call.readHeaps(args)
	if !ok {
		return m.Refuse()
	}
	call.offered++
	if ignores := call.view.Ignores; ignores != nil && ignores(heaps) {
		return nil
	}
	call.emitted.To = heaps
	if !call.offer(&call.emitted) {
		m.Halt()
	}
	return nil
}

func (c *hookCall) emitMove(move native.Value) []native.Value {
	request, ok := c.readOption(move)
	if !ok {
		return c.machine.Refuse()
	}
	c.offered++
	if !c.offer(&request) {
		c.machine.Halt()
	}
	return nil
}
