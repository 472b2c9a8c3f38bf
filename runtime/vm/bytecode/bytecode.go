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
