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
	at := lastWriter(proto, pc, register)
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
		from = origin{kind: "field", name: constantName(proto, at, i.C()), owner: t.originOf(f, at, i.B()).value}
	case lua.OP_SELF:
		from = origin{kind: "method", name: constantName(proto, at, i.C()), owner: r[register+1]}
	}
	from.value = field(from.owner, from.name)
	if from.name == unknownName {
		from.owner = nil
	}
	return from
}

// unknownName is what Lua 5.1 calls a key that is computed.
const unknownName = "?"

// constantName returns the key that an operand holds, if it is a constant string.
func constantName(proto *lua.FunctionProto, pc, operand int) string {
	constant := operand &^ bytecode.ConstantBit
	if constant == operand { // a function with many constants loads the later ones into registers
		at := lastWriter(proto, pc, operand)
		if at < 0 || operand < len(bytecode.Locals(proto, pc)) || bytecode.Instruction(proto.Code[at]).Op() != lua.OP_LOADK {
			return unknownName
		}
		constant = bytecode.Instruction(proto.Code[at]).Bx()
	}
	if name, ok := proto.Constants[constant].(lua.LString); ok {
		return string(name)
	}
	return unknownName
}

// lastWriter returns the instruction that last set a register before pc, or -1
// if that depends on which way a branch went.
func lastWriter(proto *lua.FunctionProto, pc, register int) int {
	writer, skippedTo := -1, 0 // some jump passes over the instructions before skippedTo
	for at := 0; at < pc; at++ {
		i := bytecode.Instruction(proto.Code[at])
		if target := at + 1 + i.Distance(); i.Op() == lua.OP_JMP && target <= pc {
			skippedTo = max(skippedTo, target)
		}
		if writes(i, register) {
			writer = at
			if at < skippedTo {
				writer = -1
			}
		}
		if i.Op() == lua.OP_CLOSURE { // the words that list its upvalues look like moves
			at += int(proto.FunctionPrototypes[i.Bx()].NumUpvalues)
		}
	}
	return writer
}

func writes(i bytecode.Instruction, register int) bool {
	a := int(i.A())
	switch i.Op() {
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_SETLIST,
		lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_CLOSE, lua.OP_RETURN:
		return false
	case lua.OP_LOADNIL:
		return a <= register && register <= i.B()
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_VARARG, lua.OP_TFORLOOP:
		return register >= a
	}
	return register == a
}
