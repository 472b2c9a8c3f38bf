package watch

import (
	"math"
	"sync/atomic"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// A reach is all that a function can read from outside, at one moment. It errs only towards too much.
type reach struct {
	variables []*variable
	tables    []*wholeTable
	builtins  map[string]bool
	// assigned names an upvalue or a global that the code can assign to, or is "".
	assigned string
	// opaque says that it has a value that may change unseen, such as a coroutine.
	opaque bool
	digest uint64
}

// opaqueValues numbers the opaque values, so that no two digests agree on their word.
var opaqueValues atomic.Uint64

// An explorer makes a reach, from the bytecode of the functions that it meets.
type explorer struct {
	reach
	*Monitor
	globals *lua.LTable
	met     map[any]int // the variables and the values that have been met, numbered in order
	pending []lua.LValue
}

func (m *Monitor) reachOf(fn *lua.LFunction) *reach {
	e := &explorer{Monitor: m, globals: fn.Env, met: map[any]int{}, reach: reach{builtins: map[string]bool{}}}
	e.value(fn)
	for i := 0; i < len(e.pending); i++ {
		switch v := e.pending[i].(type) {
		case *lua.LTable:
			e.table(v)
		case *lua.LFunction:
			e.function(v)
		default:
			e.object(v)
		}
	}
	return new(e.reach)
}

func (e *explorer) mix(n uint64) {
	e.digest = (e.digest ^ n + 1) * 0x9e3779b97f4a7c15
	e.digest ^= e.digest >> 29
}

func (e *explorer) mixText(text string) {
	e.mix(uint64(len(text)))
	for i := range len(text) {
		e.mix(uint64(text[i]))
	}
}

// value takes in a value of which any part may be read.
func (e *explorer) value(v lua.LValue) {
	e.mix(uint64(v.Type()))
	switch v := v.(type) {
	case lua.LNumber:
		e.mix(math.Float64bits(float64(v)))
	case lua.LString, lua.LBool, *lua.LNilType:
		e.mixText(v.String())
	default:
		if e.met[v] == 0 {
			e.met[v] = len(e.met) + 1
			e.pending = append(e.pending, v)
		}
		e.mix(uint64(e.met[v]))
	}
}

// variable takes in a variable, but not its value.
func (e *explorer) variable(holder any, name string, get func() any) {
	if v := e.variableAt(place{holder, name}, get); e.met[v] == 0 {
		e.met[v] = len(e.met) + 1
		e.reach.variables = append(e.reach.variables, v)
	}
}

func (e *explorer) table(t *lua.LTable) {
	e.tables = append(e.tables, e.wholeTableOf(t))
	e.value(t.Metatable)
	guess := 0
	for key := lua.LNil; ; {
		index, field, value := table.Next(t, key, &guess)
		if table.IsNil(value) {
			return
		}
		if key = field; index != 0 {
			key = lua.LNumber(index)
		}
		e.value(key)
		e.value(value)
	}
}

// field takes in the variable t[name], and returns its value.
func (e *explorer) field(t *lua.LTable, name string) lua.LValue {
	e.variable(weak.Make(t), name, func() any { return t.RawGetString(name) })
	value := t.RawGetString(name)
	if value == lua.LNil {
		e.variable(weak.Make(t), "(metatable)", func() any { return t.Metatable })
		if t.Metatable != lua.LNil {
			e.value(t)
		}
	}
	return value
}

func (e *explorer) object(v lua.LValue) {
	object := e.describe(v)
	if fn, ok := v.(*lua.LFunction); ok && object.Name == "" {
		object.Name = thread.StandardName(fn)
	}
	e.builtins[object.Name] = true
	e.mixText(object.Name)
	switch object.Name {
	case "getfenv", "load", "loadstring", "loadfile", "dofile":
		e.value(e.globals)
	case "require":
		e.modules()
	case "":
		e.opaque = true
		e.mix(opaqueValues.Add(1))
	}
	for _, fn := range object.Functions {
		e.value(fn)
	}
	if data, ok := v.(*lua.LUserData); ok && object.State != nil {
		e.variable(weak.Make(data), "", object.State)
	}
}

// modules takes in those that have been loaded. A sandbox hides them, and nothing there can change them.
func (e *explorer) modules() {
	e.mix(opaqueValues.Add(1))
	if pack, ok := e.globals.RawGetString("package").(*lua.LTable); ok {
		if loaded, ok := pack.RawGetString("loaded").(*lua.LTable); ok {
			loaded.ForEach(func(_, module lua.LValue) {
				if module != e.globals && module != pack {
					e.value(module)
				}
			})
		}
	}
}

func (e *explorer) function(fn *lua.LFunction) {
	if fn.IsG {
		e.object(fn)
		return
	}
	e.variable(weak.Make(fn), "(environment)", func() any { return fn.Env })
	e.code(fn.Proto, fn.Env, fn.Upvalues, fn.Proto.DbgUpvalues)
}

// code takes in a function's instructions. An upvalue is nil if it is a local of a function that is being explored.
func (e *explorer) code(proto *lua.FunctionProto, globals *lua.LTable, upvalues []*lua.Upvalue, names []string) {
	e.mix(uint64(proto.NumParameters)<<8 | uint64(proto.IsVarArg))
	for _, constant := range proto.Constants {
		if lua.LVCanConvToString(constant) {
			e.value(constant)
		}
	}
	for _, word := range proto.Code {
		e.mix(uint64(word))
	}
	for pc := 0; pc < len(proto.Code); pc++ {
		switch i := bytecode.Instruction(proto.Code[pc]); i.Op() {
		case lua.OP_GETGLOBAL:
			e.path(e.field(globals, proto.Constants[i.Bx()].String()), proto, pc)
		case lua.OP_SETGLOBAL:
			e.assigned = proto.Constants[i.Bx()].String()
			e.field(globals, e.assigned)
		case lua.OP_GETUPVAL, lua.OP_SETUPVAL:
			if upvalue := upvalues[i.B()]; upvalue != nil {
				e.variable(weak.Make(upvalue), names[i.B()], func() any { return upvalue.Value() })
				e.path(upvalue.Value(), proto, pc)
				if i.Op() == lua.OP_SETUPVAL {
					e.assigned = names[i.B()]
				}
			}
		case lua.OP_SELF: // which may call a function that was added to the strings
			if name, ok := bytecode.ConstantKey(proto, pc); ok {
				e.stringMethod(name)
			}
		case lua.OP_CLOSURE:
			inner := proto.FunctionPrototypes[i.Bx()]
			captured := make([]*lua.Upvalue, inner.NumUpvalues)
			for n := range captured { // an instruction follows for each
				pc++
				if capture := bytecode.Instruction(proto.Code[pc]); capture.Op() == lua.OP_GETUPVAL {
					captured[n] = upvalues[capture.B()]
				}
			}
			e.code(inner, globals, captured, inner.DbgUpvalues)
		}
	}
}

// path takes in a value that the instruction at pc loads. Where the next ones only
// look up names in it, as in config.limits.most, the rest of those tables is left out.
func (e *explorer) path(value lua.LValue, proto *lua.FunctionProto, pc int) {
	register := bytecode.Instruction(proto.Code[pc]).A()
	for pc++; pc < len(proto.Code); pc++ {
		i := bytecode.Instruction(proto.Code[pc])
		t, isTable := value.(*lua.LTable)
		if !isTable || i.Op() != lua.OP_GETTABLEKS || i.A() != register || i.B() != int(register) {
			break
		}
		name, ok := bytecode.ConstantKey(proto, pc)
		if !ok {
			break
		}
		value = e.field(t, name)
	}
	e.value(value)
}

func (e *explorer) stringMethod(name string) {
	if methods, ok := e.state.GetMetaField(lua.LString(""), "__index").(*lua.LTable); ok {
		e.value(e.field(methods, name))
	}
}
