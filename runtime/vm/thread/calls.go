package thread

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// While a Lua function runs, the registry's top is just past its registers, so
// that a metamethod's arguments can be pushed there. The exception is a list of
// values of unknown length, from a call or from "...": then the top marks its
// end, until the next instruction takes the list.

// frameTop is the end of a Lua function's registers.
func frameTop(f *frame) int { return f.LocalBase + int(f.Fn.Proto.NumUsedRegisters) }

// backInLua puts the top right for the current frame, which has just been given values.
func (t *Thread) backInLua(wanted int) {
	if wanted != lua.MultRet {
		t.reg.top = frameTop(t.private().currentFrame)
	}
}

// closeTop drops what is left of a list of values that reached past f's registers.
func (t *Thread) closeTop(f *frame) {
	top := frameTop(f)
	if t.reg.top > top {
		clear(t.reg.array[top:t.reg.top])
	}
	t.reg.top = top
}

// progress says whether the loop may go on after an instruction.
type progress bool

const (
	running   progress = false
	suspended progress = true
)

// reserve makes the registry reach a whole window past base.
func (t *Thread) reserve(base int) {
	if base+window > len(t.reg.array) {
		t.growValues(base + window)
	}
}

func (t *Thread) growValues(size int) {
	if size > maxValues {
		fault.Raise(fault.ErrOverflow)
	}
	grown := make([]lua.LValue, min(2*size, maxValues))
	copy(grown, t.reg.array)
	t.reg.array = grown
}

// growCalls keeps a spare segment on the call stack, so that gopher-lua never finds it full.
func (t *Thread) growCalls() {
	c := t.calls
	if int(c.segIdx) >= maxCalls/lua.FramesPerSegment {
		fault.Raise(fault.ErrOverflow)
	}
	if int(c.segIdx)+3 > len(c.segments) {
		c.segments = append(c.segments, nil)
	}
}

// push starts a call of the function at base, whose arguments follow it.
func (t *Thread) push(fn *lua.LFunction, base, arguments, wanted int) *frame {
	c, s := t.calls, t.private()
	if c.segSp == lua.FramesPerSegment {
		t.growCalls()
		c.segIdx++
		c.segSp = 0
		if c.segments[c.segIdx] == nil {
			c.segments[c.segIdx] = new(segment)
		}
	}
	f := &c.segments[c.segIdx][c.segSp%lua.FramesPerSegment]
	f.Idx = int(c.segIdx)*lua.FramesPerSegment + int(c.segSp)
	c.segSp++
	f.Fn, f.Parent, f.Pc, f.TailCall = fn, s.currentFrame, 0, 0
	f.Base, f.LocalBase, f.ReturnBase, f.NArgs, f.NRet = base, base+1, base, arguments, wanted
	s.currentFrame = f
	return f
}

// startLua readies the registers of a Lua function without "...". Only missing
// parameters are set to nil: compiled code writes any other register before it reads it.
func (t *Thread) startLua(f *frame) {
	proto := f.Fn.Proto
	r := t.registersOf(f)
	for n := f.NArgs; n < int(proto.NumParameters); n++ {
		r[uint8(n)] = lua.LNil
	}
	t.closeTop(f)
}

// finish ends the call f with the count values at first as its results. The call has used the slots below used.
func (t *Thread) finish(f *frame, first, count, used int) {
	values, to, wanted := t.reg.array, f.ReturnBase, f.NRet
	if wanted == lua.MultRet {
		wanted = count
	}
	for n := range wanted {
		if n < count {
			values[to+n] = values[first+n]
		} else {
			values[to+n] = lua.LNil
		}
	}
	t.reg.top = to + wanted
	t.pop(f, to+wanted, used)
}

// pop takes f off the call stack. It clears the slots from free up to used, so that they keep nothing alive.
func (t *Thread) pop(f *frame, free, used int) {
	for values := t.reg.array[:used]; free < len(values); free++ { // too few to be worth the call that clear makes
		values[free] = nil
	}
	c := t.calls
	if c.segSp == 0 {
		c.segIdx--
		c.segSp = lua.FramesPerSegment
	}
	c.segSp--
	t.private().currentFrame, f.Fn = f.Parent, nil
}

// runGo runs the Go function of the current frame f.
func (t *Thread) runGo(f *frame) progress {
	count := f.Fn.GFunction(&t.LState)
	if count == suspend {
		return suspended
	}
	t.finish(f, t.reg.top-count, count, t.reg.top)
	return running
}

// runCurrent runs a call that has just been pushed, to its end. It is the main
// loop of the LState, so gopher-lua's own Call arrives here.
func (t *Thread) runCurrent() {
	f := t.private().currentFrame
	t.growCalls()
	t.reserve(f.LocalBase)
	t.runs++
	limits.Descend(t.runs)
	if f.Fn.IsG {
		t.runGo(f)
	} else {
		t.tick()
		t.run(f)
	}
	t.runs--
}

// callable returns the function that a call of the value at base runs. For an
// object with __call, it makes the object the first argument.
func (t *Thread) callable(base, arguments, operand int) (fn *lua.LFunction, newArguments int) {
	object := t.reg.array[base]
	if fn, ok := object.(*lua.LFunction); ok {
		return fn, arguments
	}
	fn, ok := t.GetMetaField(object, "__call").(*lua.LFunction)
	if !ok {
		t.failCall(object, operand)
	}
	t.reserve(base + arguments)
	copy(t.reg.array[base+1:], t.reg.array[base:base+1+arguments])
	t.reg.array[base] = fn
	t.reg.top = max(t.reg.top, base+2+arguments)
	return fn, arguments + 1
}

func takesVarargs(fn *lua.LFunction) bool { return fn.Proto.IsVarArg&lua.VarArgIsVarArg != 0 }

// takesExactly reports whether a Lua function has just so many parameters, and no "...".
func takesExactly(fn *lua.LFunction, arguments int) bool {
	return int(fn.Proto.NumParameters) == arguments && !takesVarargs(fn)
}

// callSite returns where the function of a CALL or TAILCALL is, and how many arguments follow it.
func (t *Thread) callSite(f *frame, i bytecode.Instruction) (base, arguments int) {
	base = f.LocalBase + int(i.A())
	if i.B() == 0 {
		return base, t.reg.top - base - 1
	}
	return base, i.B() - 1
}

// callInstruction makes a call from the Lua function f. A Go function runs to its
// end, and a Lua function becomes the current frame.
func (t *Thread) callInstruction(f *frame, r *registers, i bytecode.Instruction) progress {
	base, arguments := t.callSite(f, i)
	wanted := i.C() - 1
	fn, ok := r[i.A()].(*lua.LFunction)
	if !ok {
		fn, arguments = t.callable(base, arguments, int(i.A()))
	}
	if fn.IsG {
		return t.callGo(fn, base, arguments, wanted)
	}
	t.tick()
	if takesVarargs(fn) {
		t.delegateCall(i, base, arguments)
		return running
	}
	t.reserve(base + 1)
	t.startLua(t.push(fn, base, arguments, wanted))
	return running
}

// delegateCall has gopher-lua start a function with "...", whose arguments it rearranges.
func (t *Thread) delegateCall(i bytecode.Instruction, base, arguments int) {
	const countedByTop = 0x1ff // clearing these bits makes B zero
	t.growCalls()
	t.reg.top = base + 1 + arguments
	t.delegate(i &^ countedByTop)
	callee := t.private().currentFrame
	t.reg.top = frameTop(callee)
	t.reserve(callee.LocalBase)
}

// callGo calls a Go function from Lua.
func (t *Thread) callGo(fn *lua.LFunction, base, arguments, wanted int) progress {
	if b := BuiltinOf(fn); b != nil && b.Shortcut != nil && wanted <= 1 {
		if result := b.Shortcut(t, t.reg.array[base+1:base+1+arguments]); result != nil {
			t.reg.array[base], t.reg.top = result, base+1
			t.backInLua(wanted)
			return running
		}
	}
	f := t.push(fn, base, arguments, wanted)
	t.reg.top = base + 1 + arguments
	if t.runGo(f) == suspended {
		return suspended
	}
	t.backInLua(wanted)
	t.tickAfterGo()
	return running
}

// tailCall makes the callee take over f. A Go function is simply called, as in
// Lua 5.1: a RETURN of all its results always follows.
func (t *Thread) tailCall(f *frame, i bytecode.Instruction) progress {
	base, arguments := t.callSite(f, i)
	fn, arguments := t.callable(base, arguments, int(i.A()))
	if fn.IsG {
		return t.callGo(fn, base, arguments, lua.MultRet)
	}
	t.tick()
	t.noteTailCall(f)
	if takesVarargs(fn) {
		t.delegateCall(i, base, arguments)
		return running
	}
	t.closeUpvalues(f)
	t.reg.top = max(t.reg.top, frameTop(f))
	copy(t.reg.array[f.Base:], t.reg.array[base:base+1+arguments])
	f.Fn, f.Pc, f.LocalBase, f.NArgs = fn, 0, f.Base+1, arguments
	f.TailCall++
	t.startLua(f)
	return running
}

func (t *Thread) returnInstruction(f *frame, i bytecode.Instruction) {
	first, count := f.LocalBase+int(i.A()), i.B()-1
	if count < 0 {
		count = t.reg.top - first
	}
	if t.openBelow > f.LocalBase {
		t.closeUpvalues(f)
	}
	t.finish(f, first, count, max(t.reg.top, frameTop(f)))
}

// closeUpvalues gives the closures that use the registers of the current frame f
// variables of their own.
func (t *Thread) closeUpvalues(f *frame) {
	t.delegate(bytecode.New(lua.OP_CLOSE, 0, 0))
	t.openBelow = min(t.openBelow, f.LocalBase)
}

// Call is LState.Call, and explains a value that cannot be called.
func (t *Thread) Call(arguments, wanted int) {
	base := t.reg.top - arguments - 1
	fn, arguments := t.callable(base, arguments, noOperand)
	if !fn.IsG && takesVarargs(fn) {
		t.LState.Call(arguments, wanted)
		return
	}
	t.reserve(base + 1)
	if f := t.push(fn, base, arguments, wanted); !fn.IsG {
		t.startLua(f)
	}
	t.runCurrent()
}

// CallOne calls fn, unprotected, for one result.
func (t *Thread) CallOne(fn lua.LValue, in ...lua.LValue) lua.LValue {
	t.Give(fn)
	t.Call(t.Give(in...), 1)
	t.reg.top--
	result := t.reg.array[t.reg.top]
	t.reg.array[t.reg.top] = nil
	return result
}

// CallAll calls fn, unprotected, and returns all its results.
func (t *Thread) CallAll(fn lua.LValue, in ...lua.LValue) []lua.LValue {
	base := t.reg.top
	t.Give(fn)
	t.Call(t.Give(in...), lua.MultRet)
	return t.takeFrom(base)
}

// takeFrom pops the values from a slot up.
func (t *Thread) takeFrom(base int) []lua.LValue {
	values := t.reg.array[base:t.reg.top]
	taken := append([]lua.LValue{}, values...)
	clear(values)
	t.reg.top = base
	return taken
}

// Give pushes values, and returns their number as a Go function must.
func (t *Thread) Give(values ...lua.LValue) int {
	top := t.reg.top
	if top+len(values) > len(t.reg.array) {
		t.growValues(top + len(values))
	}
	for n, value := range values {
		t.reg.array[top+n] = value
	}
	t.reg.top += len(values)
	return len(values)
}

// Arguments returns the stack of the running Go function, not a copy. It is
// good until the thread next pushes a value or calls.
func (t *Thread) Arguments() []lua.LValue {
	return t.reg.array[t.private().currentFrame.LocalBase:t.reg.top]
}

// iterate makes one step of a generic for, and reports whether the body runs again.
// From A on, the registers hold the iterator, its state, the control value and the variables.
func (t *Thread) iterate(f *frame, r *registers, i bytecode.Instruction) bool {
	a := i.A()
	key, value := t.plainStep(r[a], r[a+1], r[a+2])
	if key != nil {
		r[a+3], r[a+4] = key, value
		for n := 2; n < i.C(); n++ {
			r[a+3+uint8(n)] = lua.LNil
		}
	} else {
		t.reg.top = f.LocalBase + int(a) + 3
		t.Give(r[a], r[a+1], r[a+2])
		t.Call(2, i.C())
		t.backInLua(i.C())
		t.tickAfterGo()
		r = t.registersOf(f)
	}
	r[a+2] = r[a+3]
	return !table.IsNil(r[a+3])
}
