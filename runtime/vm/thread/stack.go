package thread

import (
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/fault"
)

// A site is one instruction of a function.
type site struct {
	proto *lua.FunctionProto
	pc    int
}

func (s site) place() fault.Place {
	return fault.Place{File: s.proto.SourceName, Line: s.proto.DbgSourcePositions[s.pc]}
}

func (s site) instruction() bytecode.Instruction { return bytecode.Instruction(s.proto.Code[s.pc]) }

func (s site) locals() []string { return bytecode.Locals(s.proto, s.pc) }

// isLua reports whether there is a call, and of a Lua function.
func (f *frame) isLua() bool { return f != nil && !f.Fn.IsG }

// site is the instruction that a Lua function is running.
func (f *frame) site() site { return site{f.Fn.Proto, max(0, f.Pc-1)} }

// isCalling reports whether a Lua function has stopped at a call, and not at an
// instruction that waits for a metamethod or an iterator.
func (f *frame) isCalling() bool {
	op := f.site().instruction().Op()
	return op == lua.OP_CALL || op == lua.OP_TAILCALL
}

// Level is one call on a thread's stack. It is good until that call returns.
// The zero Level stands for a call that a tail call has replaced.
type Level struct {
	thread *Thread
	frame  *frame
}

// Levels yields the calls now running, innermost first, as Lua 5.1 counts them.
// Of the calls that tail calls have replaced in one frame, it yields at most mostLost.
func (t *Thread) Levels(mostLost int) iter.Seq[Level] {
	return func(yield func(Level) bool) {
		for f := t.private().currentFrame; f != nil; f = f.Parent {
			if !yield(Level{t, f}) {
				return
			}
			for range min(f.TailCall, mostLost) {
				if !yield(Level{}) {
					return
				}
			}
		}
	}
}

// Function returns the function that was called, or nil for the zero Level.
func (l Level) Function() *lua.LFunction {
	if l.frame == nil {
		return nil
	}
	return l.frame.Fn
}

// Place returns the line that is running, or nowhere unless the function is in Lua.
func (l Level) Place() fault.Place {
	if !l.frame.isLua() {
		return fault.Place{}
	}
	return l.frame.site().place()
}

// noteTailCall remembers where f is left by a call such as "return helper(g)", for a traceback.
func (t *Thread) noteTailCall(f *frame) {
	for len(t.tailCalls) <= f.Idx {
		t.tailCalls = append(t.tailCalls, [2]site{})
	}
	sites := &t.tailCalls[f.Idx]
	sites[0] = f.site()
	if f.TailCall == 0 {
		sites[1] = sites[0]
	}
}

// TailCallers returns the latest and the first of the tail calls that led to this call. Without any, both are nowhere.
func (l Level) TailCallers() (latest, first fault.Place) {
	if !l.frame.isLua() || l.frame.TailCall == 0 {
		return latest, first
	}
	sites := l.thread.tailCalls[l.frame.Idx]
	return sites[0].place(), sites[1].place()
}

// Name returns the name by which the function was called, and whether that is a
// "global", "local", "upvalue", "field" or "method". Both are "" if it is not known.
func (l Level) Name() (name, kind string) {
	f := l.frame
	if f == nil || f.TailCall > 0 || !f.Parent.isLua() || !f.Parent.isCalling() {
		return "", ""
	}
	call := f.Parent.site()
	from := l.thread.originOf(f.Parent, call.pc, int(call.instruction().A()))
	return from.name, from.kind
}

// Local returns the name and the slot of the nth local in scope, counted from 1
// without those that the compiler added. The slot is nil if there is none.
func (l Level) Local(n int) (name string, slot *lua.LValue) {
	if !l.frame.isLua() {
		return "", nil
	}
	for register, name := range l.frame.site().locals() {
		if strings.HasPrefix(name, bytecode.TemporaryPrefix) {
			continue
		}
		n--
		if slot := &l.thread.registersOf(l.frame)[register]; n == 0 && *slot != nil {
			return name, slot
		}
	}
	return "", nil
}

// Return describes how a Lua function ended.
type Return struct {
	// Place is its return statement or, if it FellOff, its end.
	Place fault.Place
	// FellOff says that it reached its end without a return statement.
	FellOff bool
}

// LastReturn describes the last Lua function to have returned to Go on this thread
// since Begin, or is zero. After a tail call, that is the function called last.
func (t *Thread) LastReturn() Return {
	last := t.lastReturn
	if last.proto == nil {
		return Return{}
	}
	return Return{last.place(), last.pc == len(last.proto.Code)-1}
}
