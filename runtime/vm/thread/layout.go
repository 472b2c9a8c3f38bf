package thread

import (
	"context"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// This file is all that the package assumes about the inside of gopher-lua
// v1.1.2. Each type has the fields of one of the library's, under the same
// names, and TestLayoutIsGopherLuas fails if a new version moves any.

// state is lua.LState.
type state struct {
	G       *lua.Global
	Parent  *lua.LState
	Env     *lua.LTable
	Panic   func(*lua.LState)
	Dead    bool
	Options lua.Options

	stop         int32
	reg          *registry
	stack        interfaceTo[callStack]
	alloc        unsafe.Pointer
	currentFrame *frame
	wrapped      bool
	uvcache      *lua.Upvalue
	hasErrorFunc bool
	mainLoop     func(*lua.LState, *frame)
	ctx          context.Context
	ctxCancelFn  context.CancelFunc
}

// interfaceTo is a Go interface value that holds a *T.
type interfaceTo[T any] struct {
	methods unsafe.Pointer
	pointer *T
}

// registry is the stack of values. A function's registers are a stretch of it.
//
//nolint:unused // fields that only gopher-lua reads still take their place
type registry struct {
	array   []lua.LValue
	top     int // the first free slot, where Push writes
	growBy  int
	maxSize int
	alloc   unsafe.Pointer
	handler interfaceTo[lua.LState] // the state that raises an error when array is full
}

// frame is one call. Its offsets are in the registry.
type frame struct {
	Idx        int
	Fn         *lua.LFunction
	Parent     *frame
	Pc         int // the next instruction
	Base       int // where the function was
	LocalBase  int // its first register, or a Go function's first argument
	ReturnBase int // where its results go
	NArgs      int
	NRet       int // how many results are wanted, or lua.MultRet
	TailCall   int // how many calls it has replaced
}

// callStack is the library's autoGrowingCallFrameStack.
type callStack struct {
	segments []*segment
	segIdx   uint16 // the segment in use
	segSp    uint8  // how many of its frames are
}

type segment [lua.FramesPerSegment]frame

// handlers is gopher-lua's own code for each operation. A handler works on the
// current frame, whose Pc is already past the instruction.
//
//go:linkname handlers github.com/yuin/gopher-lua.jumpTable
var handlers [lua.OP_NOP + 1]func(L *lua.LState, instruction uint32, entry *frame) int

// private returns the thread's LState with its private fields in view.
func (t *Thread) private() *state { return (*state)(unsafe.Pointer(&t.LState)) }

// Of returns the Thread that L is part of. L must come from this package, as
// does every state that a VM hands to a Go function.
func Of(L *lua.LState) *Thread { return (*Thread)(unsafe.Pointer(L)) }

// numberMethods is the first word of every lua.LValue that is a number.
var numberMethods = func() unsafe.Pointer {
	var number lua.LValue = lua.LNumber(0)
	return (*interfaceTo[float64])(unsafe.Pointer(&number)).methods
}()

// numberAt makes a Lua number of a float that will never change, without copying it.
func numberAt(n *float64) lua.LValue {
	number := interfaceTo[float64]{numberMethods, n}
	return *(*lua.LValue)(unsafe.Pointer(&number))
}
