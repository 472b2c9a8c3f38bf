package thread

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// registers are those of the running function.
type registers = [window]lua.LValue

// registersOf returns a frame's registers. Any call may move them.
func (t *Thread) registersOf(f *frame) *registers { return (*registers)(t.reg.array[f.LocalBase:]) }

// operand returns the register or constant that a B or C names.
func operand(r *registers, constants []lua.LValue, n int) lua.LValue {
	if n&bytecode.ConstantBit != 0 {
		return constants[uint8(n)]
	}
	return r[uint8(n)]
}

// bothNumbers returns two values as floats, and whether both are numbers.
func bothNumbers(left, right lua.LValue) (x, y float64, ok bool) {
	a, leftOK := left.(lua.LNumber)
	b, rightOK := right.(lua.LNumber)
	return float64(a), float64(b), leftOK && rightOK
}

// isTrue reports whether a value is neither nil nor false.
func isTrue(v lua.LValue) bool {
	if b, ok := v.(lua.LBool); ok {
		return bool(b)
	}
	return !table.IsNil(v)
}

// run runs the current frame, which is a Lua function's, until entry returns or
// the thread is suspended.
//
// A case that can finish its instruction without calling Lua or raising an error
// does so, and continues. Any other breaks out of the switch, to step, after
// which everything is read afresh. A test is always followed by a jump, which it
// takes or skips itself.
//
//nolint:gocognit // one flat case for each operation, in one function so that the state stays in locals
func (t *Thread) run(entry *frame) {
	s := t.private()
reload:
	f := s.currentFrame
	code, constants := f.Fn.Proto.Code, f.Fn.Proto.Constants
	r, pc := t.registersOf(f), f.Pc
	for {
		i := bytecode.Instruction(code[pc])
		pc++
		var jumps bool
		switch i.Op() {
		case lua.OP_MOVE, lua.OP_MOVEN: // the moves that a MOVEN stands for still follow it
			r[i.A()] = r[uint8(i.B())]
			continue
		case lua.OP_LOADK:
			r[i.A()] = constants[i.Bx()]
			continue
		case lua.OP_LOADBOOL:
			r[i.A()] = lua.LBool(i.B() != 0)
			if i.C() != 0 {
				pc++
			}
			continue
		case lua.OP_LOADNIL:
			for n := int(i.A()); n <= i.B(); n++ {
				r[uint8(n)] = lua.LNil
			}
			continue
		case lua.OP_GETUPVAL:
			r[i.A()] = f.Fn.Upvalues[i.B()].Value()
			continue
		case lua.OP_SETUPVAL:
			f.Fn.Upvalues[i.B()].SetValue(r[i.A()])
			continue

		case lua.OP_GETGLOBAL:
			if value, found := table.Field(f.Fn.Env, string(constants[i.Bx()].(lua.LString))); found {
				r[i.A()] = value
				continue
			}
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			container, ok := r[uint8(i.B())].(*lua.LTable)
			if !ok {
				break
			}
			key := operand(r, constants, i.C())
			var value lua.LValue
			if item := listItem(container, key); item != nil {
				value = *item
			} else {
				value = table.Get(container, key)
			}
			if !table.IsNil(value) || table.IsNil(container.Metatable) {
				r[i.A()] = value
				continue
			}
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			container, ok := r[i.A()].(*lua.LTable)
			if !ok {
				break
			}
			key, value := operand(r, constants, i.B()), operand(r, constants, i.C())
			if item := listItem(container, key); item != nil && !table.IsNil(*item) && !table.IsNil(value) {
				table.NoteWrite(container)
				*item = value
				continue
			}
			if table.IsNil(container.Metatable) && isKey(key) {
				table.Set(container, key, value)
				continue
			}
		case lua.OP_SELF:
			object := r[uint8(i.B())]
			if method := t.plainMethod(object, operand(r, constants, i.C())); method != nil {
				r[i.A()], r[i.A()+1] = method, object
				continue
			}
		case lua.OP_NEWTABLE:
			r[i.A()] = table.New(sizeHint(i.B()), sizeHint(i.C()))
			continue
		case lua.OP_LEN:
			if list, ok := r[uint8(i.B())].(*lua.LTable); ok && table.IsNil(list.Metatable) {
				r[i.A()] = t.result(float64(table.Len(list)))
				continue
			}

		case lua.OP_ADD:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				r[i.A()] = t.result(x + y)
				continue
			}
		case lua.OP_SUB:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				r[i.A()] = t.result(x - y)
				continue
			}
		case lua.OP_MUL:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				r[i.A()] = t.result(x * y)
				continue
			}
		case lua.OP_DIV:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				r[i.A()] = t.result(x / y)
				continue
			}
		case lua.OP_MOD:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				r[i.A()] = t.result(Modulo(x, y))
				continue
			}
		case lua.OP_UNM:
			if x, ok := r[uint8(i.B())].(lua.LNumber); ok {
				r[i.A()] = t.Number(-float64(x))
				continue
			}
		case lua.OP_NOT:
			r[i.A()] = lua.LBool(!isTrue(r[uint8(i.B())]))
			continue

		case lua.OP_EQ:
			equal, known := plainlyEqual(operand(r, constants, i.B()), operand(r, constants, i.C()))
			if known {
				jumps = equal == (i.A() != 0)
				goto branch
			}
		case lua.OP_LT:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				jumps = x < y == (i.A() != 0)
				goto branch
			}
		case lua.OP_LE:
			if x, y, ok := bothNumbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
				jumps = x <= y == (i.A() != 0)
				goto branch
			}
		case lua.OP_TEST:
			jumps = isTrue(r[i.A()]) == (i.C() != 0)
			goto branch
		case lua.OP_TESTSET:
			value := r[uint8(i.B())]
			jumps = isTrue(value) == (i.C() != 0)
			if jumps {
				r[i.A()] = value
			}
			goto branch
		case lua.OP_JMP:
			goto jump
		case lua.OP_FORLOOP: // FORPREP has made all three numbers
			a := i.A()
			limit, step := r[a+1].(lua.LNumber), r[a+2].(lua.LNumber)
			next := r[a].(lua.LNumber) + step
			if step > 0 && next <= limit || step <= 0 && next >= limit {
				counter := t.result(float64(next))
				r[a], r[a+3] = counter, counter
				goto jump
			}
			continue
		case lua.OP_TFORLOOP:
			f.Pc = pc
			jumps = t.iterate(f, r, i)
			r = t.registersOf(f)
			goto branch

		case lua.OP_CALL:
			f.Pc = pc
			if fn, ok := r[i.A()].(*lua.LFunction); ok && !fn.IsG && takesExactly(fn, i.B()-1) {
				t.tick()
				base := f.LocalBase + int(i.A())
				t.reserve(base + 1)
				t.reg.top = frameTop(t.push(fn, base, i.B()-1, i.C()-1))
			} else if t.callInstruction(f, r, i) == suspended {
				return
			}
			goto reload
		case lua.OP_RETURN:
			if i.B() == 2 && f.NRet == 1 && f != entry && t.openBelow <= f.LocalBase { // one result, as wanted
				t.reg.array[f.ReturnBase] = r[i.A()]
				t.pop(f, f.ReturnBase+1, t.reg.top)
				t.reg.top = frameTop(f.Parent)
				goto reload
			}
			if f == entry {
				t.lastReturn.proto, t.lastReturn.pc = f.Fn.Proto, pc-1
				t.returnInstruction(f, i)
				return
			}
			t.returnInstruction(f, i)
			t.backInLua(f.NRet)
			goto reload
		}
		f.Pc = pc
		if t.step(f, i) == suspended {
			return
		}
		goto reload

	branch:
		pc++
		if !jumps {
			continue
		}
		i = bytecode.Instruction(code[pc-1])
	jump:
		if i.Distance() < 0 {
			f.Pc = pc
			t.tick()
		}
		pc += i.Distance()
	}
}

// step runs an instruction for which the loop has no shortcut. It may call Lua,
// change the current frame, or raise an error.
func (t *Thread) step(f *frame, i bytecode.Instruction) progress {
	r, constants := t.registersOf(f), f.Fn.Proto.Constants
	var result lua.LValue
	switch i.Op() {
	case lua.OP_GETGLOBAL:
		result = t.index(f.Fn.Env, constants[i.Bx()], noOperand)
		if name := constants[i.Bx()].String(); table.IsNil(result) && IsMisspeltBoolean(name) {
			fault.Fail("%s is not defined; Lua writes %s", name, strings.ToLower(name))
		}
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		result = t.index(r[uint8(i.B())], operand(r, constants, i.C()), i.B())
	case lua.OP_SELF:
		object := r[uint8(i.B())]
		result = t.index(object, operand(r, constants, i.C()), i.B())
		t.registersOf(f)[i.A()+1] = object
	case lua.OP_CONCAT:
		result = t.concatenate(f, i.B(), i.C())
	case lua.OP_SETGLOBAL:
		t.assign(f.Fn.Env, constants[i.Bx()], r[i.A()], noOperand)
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		t.assign(r[i.A()], operand(r, constants, i.B()), operand(r, constants, i.C()), int(i.A()))
	case lua.OP_SETLIST:
		t.setList(f, i)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		result = t.arithmetic(f, i, i.B(), i.C())
	case lua.OP_UNM:
		result = t.arithmetic(f, i, i.B(), i.B())
	case lua.OP_LEN:
		result = t.length(i, r[uint8(i.B())])
	case lua.OP_LT, lua.OP_LE:
		t.checkComparable(operand(r, constants, i.B()), operand(r, constants, i.C()), i.Op() == lua.OP_LE)
		t.delegate(i)
	case lua.OP_FORPREP:
		t.prepareFor(r, i)
		f.Pc += i.Distance()
	case lua.OP_TAILCALL:
		return t.tailCall(f, i)
	case lua.OP_CLOSURE:
		t.delegate(i)
		t.openBelow = max(t.openBelow, frameTop(f))
	case lua.OP_VARARG:
		t.delegate(i)
		t.backInLua(i.B() - 1)
	default:
		t.delegate(i)
	}
	if result != nil {
		t.registersOf(f)[i.A()] = result
	}
	return running
}

// delegate runs an instruction by gopher-lua's own handler.
func (t *Thread) delegate(i bytecode.Instruction) { handlers[i.Op()](&t.LState, uint32(i), nil) }

// sizeHint decodes the size of a new table: three bits of mantissa below an exponent.
func sizeHint(encoded int) int {
	if encoded < 8 {
		return encoded
	}
	return (8 + encoded&7) << (encoded>>3 - 1)
}

// setList stores a constructor's list items, which lie in the registers after the table.
func (t *Thread) setList(f *frame, i bytecode.Instruction) {
	first := f.LocalBase + int(i.A()) + 1
	end := first + i.B()
	if i.B() == 0 { // up to the last result of a call
		end = t.reg.top
	}
	table.SetItems(t.reg.array[first-1].(*lua.LTable), (i.C()-1)*lua.FieldsPerFlush+1, t.reg.array[first:end])
	t.closeTop(f)
}

// IsMisspeltBoolean reports whether a global must not be read while it is nil: to take True
// for nil would silently give the opposite of what was meant.
func IsMisspeltBoolean(name string) bool {
	return name == "True" || name == "False" || name == "TRUE" || name == "FALSE"
}
