// Package bytecode reads and writes the instructions that gopher-lua compiles
// Lua into. The library names their operations, as lua.OP_MOVE, but keeps their
// layout to itself.
package bytecode

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Instruction is one instruction. From its highest bit down it has 6 bits of
// operation, 8 of A, 9 of C and 9 of B. Bx is C and B taken together.
type Instruction uint32

// ConstantBit marks a B or C that numbers a constant, and not a register.
const ConstantBit = 0x100

// MaxBx is the largest Bx, and so the number of a function's last constant.
const MaxBx = 1<<18 - 1

// zeroJump is the Bx of a jump that goes to the next instruction.
const zeroJump = MaxBx >> 1

// New makes an instruction. Where it has a B and no C, bx is B.
func New(op int, a uint8, bx int) Instruction { return Instruction(op<<26 | int(a)<<18 | bx) }

// NewJump makes a jump, which counts its distance from the next instruction.
func NewJump(op int, a uint8, distance int) Instruction { return New(op, a, distance+zeroJump) }

// Op is the operation.
func (i Instruction) Op() int { return int(i >> 26) }

// A is the first operand, mostly the register that takes the result.
func (i Instruction) A() uint8 { return uint8(i >> 18) }

// B is the second operand.
func (i Instruction) B() int { return int(i & 0x1ff) }

// C is the third operand.
func (i Instruction) C() int { return int(i>>9) & 0x1ff }

// Bx is the one wide operand of an instruction that has no B or C.
func (i Instruction) Bx() int { return int(i & MaxBx) }

// Distance is how far a jump goes, from the next instruction.
func (i Instruction) Distance() int { return i.Bx() - zeroJump }

// TemporaryPrefix starts the names of the locals that package compile adds to a
// function. No script can write such a name.
const TemporaryPrefix = "(temporary "

// Locals returns the names of the locals that are in scope at an instruction.
// The index of each is its register.
func Locals(proto *lua.FunctionProto, pc int) (names []string) {
	for _, local := range proto.DbgLocals {
		if local.StartPc <= pc && pc < local.EndPc {
			names = append(names, local.Name)
		}
	}
	return names
}

// IsHidden reports whether a local is one that the script did not declare.
func IsHidden(name string) bool { return strings.HasPrefix(name, "(") }

// ConstantKey returns the key of an instruction that looks into a value, if that is a constant string.
func ConstantKey(proto *lua.FunctionProto, pc int) (name string, ok bool) {
	operand := Instruction(proto.Code[pc]).C()
	constant := operand &^ ConstantBit
	if constant == operand { // a function with many constants loads the later ones into registers
		at := LastWriter(proto, pc, operand)
		if at < 0 || operand < len(Locals(proto, pc)) || Instruction(proto.Code[at]).Op() != lua.OP_LOADK {
			return "", false
		}
		constant = Instruction(proto.Code[at]).Bx()
	}
	key, ok := proto.Constants[constant].(lua.LString)
	return string(key), ok
}

// LastWriter returns the instruction that last set a register before pc, or -1
// if that depends on which way a branch went.
func LastWriter(proto *lua.FunctionProto, pc, register int) int {
	writer, skippedTo := -1, 0 // some jump passes over the instructions before skippedTo
	for at := 0; at < pc; at++ {
		i := Instruction(proto.Code[at])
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

func writes(i Instruction, register int) bool {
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
