package vm

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// instruction is one of gopher-lua's bytecodes.
type instruction uint32

func (i instruction) op() int   { return int(i >> 26) }
func (i instruction) a() int    { return int(i>>18) & 0xff }
func (i instruction) b() int    { return int(i & 0x1ff) }
func (i instruction) c() int    { return int(i>>9) & 0x1ff }
func (i instruction) bx() int   { return int(i & 0x3ffff) }
func (i instruction) jump() int { return i.bx() - 0x1ffff }

// constantBit marks an operand that is a constant and not a register.
const constantBit = 0x100

// A site is the instruction at which the VM raised an error.
type site struct {
	L     *lua.LState
	debug *lua.Debug
	fn    *lua.LFunction
	pc    int
}

// explain rewords an error of the VM's own as Lua 5.1 would, naming the value
// at fault and the name that was probably meant. It returns "" for other errors.
func explain(L *lua.LState, message string) string {
	if message == "registry overflow" {
		return errOverflow.Error()
	}
	fn, _, ok := frame(L, 0)
	calling := message == "attempt to call a non-function object"
	if !ok || fn.IsG {
		if calling {
			return "attempt to call a value that is not a function"
		}
		return ""
	}
	debug, _ := L.GetStack(0)
	// The library offers the line but not the instruction.
	pc := int(reflect.ValueOf(debug).Elem().FieldByName("frame").Elem().FieldByName("Pc").Int()) - 1
	s, i := site{L, debug, fn, pc}, instruction(fn.Proto.Code[pc])
	switch {
	case calling:
		return s.attempt("call", i.a())
	case strings.HasPrefix(message, "attempt to index a non-table"):
		switch i.op() {
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			return s.attempt("index", i.a())
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
			return s.attempt("index", i.b())
		}
	case strings.HasPrefix(message, "cannot perform"):
		if _, numeric := toNumber(s.value(i.b())); numeric {
			return s.attempt("perform arithmetic on", i.c())
		}
		return s.attempt("perform arithmetic on", i.b())
	case message == "__unm undefined":
		return s.attempt("perform arithmetic on", i.b())
	case message == "__len undefined":
		return s.attempt("get length of", i.b())
	case strings.HasPrefix(message, "for statement "):
		return strings.NewReplacer("for statement", "'for'", "init", "initial value").Replace(message)
	case strings.HasPrefix(message, "attempt to compare"):
		if kind := s.value(i.b()).Type(); kind == s.value(i.c()).Type() {
			return fmt.Sprintf("attempt to compare two %s values", kind)
		}
	}
	return ""
}

func (s site) value(operand int) lua.LValue {
	if operand&constantBit != 0 {
		return s.fn.Proto.Constants[operand&^constantBit]
	}
	if _, v := s.L.GetLocal(s.debug, operand+1); v != nil {
		return v
	}
	return lua.LNil
}

func (s site) attempt(verb string, operand int) string {
	value := s.value(operand)
	o := s.origin(s.pc, operand)
	if o.name == "" {
		return fmt.Sprintf("attempt to %s a %s value", verb, value.Type())
	}
	message := fmt.Sprintf("attempt to %s %s '%s' (a %s value)", verb, o.kind, o.name, value.Type())
	if value != lua.LNil {
		return message
	}
	if advice := closedAdvice(s.L, o.name); advice != "" && o.kind == "global" {
		return message + advice
	}
	return message + text.Suggest(o.name, s.neighbours(o))
}

// origin says where a register's value came from.
type origin struct {
	kind, name string
	owner      lua.LValue // the table it was looked up in, if known
	value      lua.LValue
}

func (s site) origin(pc, register int) origin {
	o := origin{owner: lua.LNil, value: s.value(register)}
	at := s.writer(pc, register)
	if at < 0 {
		return o
	}
	proto := s.fn.Proto
	switch i := instruction(proto.Code[at]); i.op() {
	case lua.OP_GETGLOBAL:
		o.kind, o.name, o.owner = "global", proto.Constants[i.bx()].String(), s.fn.Env
	case lua.OP_GETUPVAL:
		o.kind, o.name, o.value = "upvalue", proto.DbgUpvalues[i.b()], s.fn.Upvalues[i.b()].Value()
	case lua.OP_GETTABLEKS:
		if i.c()&constantBit != 0 {
			o.kind, o.name, o.owner = "field", s.value(i.c()).String(), s.origin(at, i.b()).value
		}
	case lua.OP_SELF:
		if i.c()&constantBit != 0 {
			o.kind, o.name, o.owner = "method", s.value(i.c()).String(), s.value(register+1)
		}
	case lua.OP_MOVE, lua.OP_MOVEN:
		o.kind = "local"
	}
	if t, ok := o.owner.(*lua.LTable); ok {
		o.value = t.RawGetString(o.name)
	}
	for _, call := range proto.DbgCalls {
		if call.Pc == pc && o.name == "" && call.Name != "?" {
			o.kind, o.name = cmp.Or(o.kind, "function"), call.Name
		}
	}
	return o
}

// writer finds the instruction that loaded a register for the one at pc, or -1
// if that is in doubt, as it is for a local variable that was set elsewhere.
func (s site) writer(pc, register int) int {
	proto, found := s.fn.Proto, -1
	op := instruction(proto.Code[pc]).op()
	calling := op == lua.OP_CALL || op == lua.OP_TAILCALL
	for at := 0; at < pc; at++ {
		switch i := instruction(proto.Code[at]); i.op() {
		case lua.OP_JMP:
			if !calling {
				found = -1
			}
		case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS,
			lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_CLOSE, lua.OP_NOP:
		default:
			if i.a() == register {
				found = at
			}
			if i.op() == lua.OP_CLOSURE {
				at += int(proto.FunctionPrototypes[i.bx()].NumUpvalues)
			}
		}
	}
	if found >= 0 && !calling && proto.DbgSourcePositions[found] != proto.DbgSourcePositions[pc] {
		return -1
	}
	return found
}

// neighbours lists the names that stand beside a missing one.
func (s site) neighbours(o origin) []string {
	names := Fields(s.L, o.owner)
	if o.kind == "global" {
		names = append(names, s.fn.Proto.DbgUpvalues...)
		for _, local := range s.fn.Proto.DbgLocals {
			if !strings.HasPrefix(local.Name, "(") {
				names = append(names, local.Name)
			}
		}
	}
	return names
}

// Fields lists the names that can follow a dot after v, without running any Lua.
func Fields(L *lua.LState, v lua.LValue) (names []string) {
	const longestChain, most = 8, 5000
	for range longestChain {
		if t, ok := v.(*lua.LTable); ok {
			for key, _ := t.Next(lua.LNil); key != lua.LNil && len(names) < most; key, _ = t.Next(key) {
				if name, ok := key.(lua.LString); ok {
					names = append(names, string(name))
				}
			}
		}
		v = L.GetMetaField(v, "__index")
		if v.Type() != lua.LTTable {
			break
		}
	}
	return names
}
