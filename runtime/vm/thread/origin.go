package thread

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/bytecode"
)

// origin says where the value in a register came from, as far as the code shows.
type origin struct {
	kind  string // "local", "upvalue", "global", "field" or "method"; "" if it has no name
	name  string
	owner lua.LValue // what the name was looked up in, or Go's nil
	value lua.LValue // what the name holds now, or Go's nil
}

// originOfOperand traces an operand of the running instruction.
func (t *Thread) originOfOperand(operand int) origin {
	if operand == noOperand || operand&bytecode.ConstantBit != 0 {
		return origin{}
	}
	f := t.private().currentFrame
	return t.originOf(f, f.Pc-1, operand)
}

// originOf traces the value that a register held at an instruction. It is a local,
// or else was put there by an earlier instruction of the same expression.
func (t *Thread) originOf(f *frame, pc, register int) origin {
	proto, r := f.Fn.Proto, t.registersOf(f)
	if locals := bytecode.Locals(proto, pc); register < len(locals) && !bytecode.IsHidden(locals[register]) {
		return origin{kind: "local", name: locals[register], value: r[register]}
	}
	at := bytecode.LastWriter(proto, pc, register)
	if at < 0 {
		return origin{}
	}
	var from origin
	switch i := bytecode.Instruction(proto.Code[at]); i.Op() {
	case lua.OP_MOVE, lua.OP_MOVEN:
		return t.originOf(f, at, i.B())
	case lua.OP_GETUPVAL:
		return origin{kind: "upvalue", name: proto.DbgUpvalues[i.B()], value: f.Fn.Upvalues[i.B()].Value()}
	case lua.OP_GETGLOBAL:
		from = origin{kind: "global", name: proto.Constants[i.Bx()].String(), owner: f.Fn.Env}
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		from = origin{kind: "field", name: keyName(proto, at), owner: t.originOf(f, at, i.B()).value}
	case lua.OP_SELF:
		from = origin{kind: "method", name: keyName(proto, at), owner: r[register+1]}
	}
	from.value = field(from.owner, from.name)
	if from.name == unknownName {
		from.owner = nil
	}
	return from
}

// unknownName is what Lua 5.1 calls a key that is computed.
const unknownName = "?"

func keyName(proto *lua.FunctionProto, pc int) string {
	if name, ok := bytecode.ConstantKey(proto, pc); ok {
		return name
	}
	return unknownName
}
