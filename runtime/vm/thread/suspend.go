package thread

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/table"
)

// A suspended thread is plain data, with nothing on any Go stack, so the collector
// frees it like a table. A metamethod or an iterator is called by an instruction
// that waits in Go for its result. Suspending drops that Go call, and Continue
// finishes the instruction once the result is there.

// suspend is what a Go function returns to leave the loop.
const suspend = -1

// unwinding is the panic that drops the Go calls of waiting instructions.
type unwinding struct{}

// CanSuspend reports whether the running Go function is the only one on the
// thread. Another, such as table.sort, could not be taken up again.
func (t *Thread) CanSuspend() bool {
	if t.runs == 1 {
		return true
	}
	for f := t.private().currentFrame.Parent; f != nil; f = f.Parent {
		if f.Fn.IsG {
			return false
		}
	}
	return true
}

// Suspend suspends a thread that CanSuspend. The running Go function must return its result.
func (t *Thread) Suspend() int {
	if t.runs > 1 {
		t.waiting += t.runs - 1
		panic(unwinding{})
	}
	return suspend
}

// Start calls fn as the first function of a coroutine. It returns fn's results
// or, if the thread is then suspended, the arguments of the function that did it.
func (t *Thread) Start(fn lua.LValue, in []lua.LValue) (out []lua.LValue, finished bool) {
	return t.untilSuspended(func() {
		t.Give(fn)
		t.Call(t.Give(in...), lua.MultRet)
	})
}

// Continue makes the function that suspended the thread return in, and goes on like Start.
func (t *Thread) Continue(in []lua.LValue) (out []lua.LValue, finished bool) {
	return t.untilSuspended(func() {
		s := t.private()
		yield, first := s.currentFrame, t.reg.top
		t.finish(yield, first, t.Give(in...), first+len(in))
		t.runs = 1
		if yield.Parent != nil && yield.Parent.isCalling() {
			t.backInLua(yield.NRet)
			t.run(t.innermostEntry())
		}
		for s.currentFrame.isLua() {
			t.waiting--
			t.finishInstruction(s.currentFrame)
			t.run(t.innermostEntry())
		}
	})
}

func (t *Thread) untilSuspended(run func()) (out []lua.LValue, finished bool) {
	func() {
		defer func() {
			if panicked := recover(); panicked != nil && panicked != (unwinding{}) {
				panic(panicked)
			}
		}()
		run()
	}()
	t.runs = 0
	if f := t.private().currentFrame; f != nil {
		return t.takeFrom(f.LocalBase), false
	}
	return t.takeFrom(0), true
}

// innermostEntry returns the latest call that an instruction waits for, or else the thread's first.
func (t *Thread) innermostEntry() *frame {
	if t.waiting == 0 {
		return &t.calls.segments[0][0]
	}
	f := t.private().currentFrame
	for f.Parent.isCalling() {
		f = f.Parent
	}
	return f
}

// finishInstruction does what f's last instruction had left to do after its call, which has just returned.
func (t *Thread) finishInstruction(f *frame) {
	i, r := f.site().instruction(), t.registersOf(f)
	result := t.reg.array[t.reg.top-1]
	t.closeTop(f)
	switch i.Op() {
	case lua.OP_SETGLOBAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS:
	case lua.OP_TFORLOOP:
		r[i.A()+2] = r[i.A()+3]
		if table.IsNil(r[i.A()+3]) {
			f.Pc++ // past the jump back
		}
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		holds, constants := isTrue(result), f.Fn.Proto.Constants
		if i.Op() == lua.OP_LE && !t.share("__le", operand(r, constants, i.B()), operand(r, constants, i.C())) {
			holds = !holds // a <= b was asked as b < a
		}
		if holds != (i.A() != 0) {
			f.Pc++ // past the jump that follows a test
		}
	case lua.OP_CONCAT:
		last := i.C()
		for r[last] == nil { // joined already
			last--
		}
		r[last-1], r[last] = result, nil
		joined := t.concatenate(f, i.B(), last-1)
		t.registersOf(f)[i.A()] = joined
	case lua.OP_SELF:
		r[i.A()], r[i.A()+1] = result, r[uint8(i.B())]
	default:
		r[i.A()] = result
	}
}
