// Package thread runs compiled Lua on a gopher-lua state.
//
// gopher-lua runs every instruction through a table of handlers, and asks its
// context before each. A Thread puts a loop in front of that table, with
// shortcuts for what scripts do most: arithmetic on numbers, tables, and plain
// calls. Closures, variable arguments and the metamethods of operators go on to
// the library's handlers. The state stays an ordinary *lua.LState to Go
// functions, except that its context is set by Begin and never by SetContext.
//
// The loop is also where far table keys are found (see package table), where a
// failing operation is explained in the words of Lua 5.1, and where a job stops.
// It runs only code that package compile has made.
package thread

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
)

const (
	// maxCalls is how deep calls may go on one thread, as in Lua 5.1.
	maxCalls = 20000
	// maxValues is how many values those calls may hold between them.
	maxValues = 1 << 20
	// window is how many registers an instruction can name. The registry always
	// has that many above the running function's base, so none needs a bounds check.
	window = 256
	// ticksPerPoll is how many loop turns and calls pass between two looks at the job.
	ticksPerPoll = 64
)

// Thread is one Lua call stack. Threads made from one another share their globals.
type Thread struct {
	lua.LState // first, so that Of can find the Thread

	reg   *registry
	calls *callStack
	job   *limits.Job
	ticks int

	runs       int // how many runs of the loop are on the Go stack
	waiting    int // how many instructions wait for a call that was suspended
	openBelow  int // every open upvalue is a register below this one
	nextGuess  int // for table.Next
	lastReturn site
	// tailCalls has, by the index of a frame, the latest and the first of the tail calls that took it over.
	tailCalls [][2]site

	numbers     *[numbersPerBlock]float64
	numbersLeft uint
	scratch     []byte // for joining short strings
}

var options = lua.Options{
	CallStackSize:       4 * lua.FramesPerSegment, // growCalls adds to it
	MinimizeStackMemory: true,
	RegistrySize:        window + 64,
	RegistryGrowStep:    4096,
	RegistryMaxSize:     maxValues,
	SkipOpenLibs:        true,
}

// NewRoot makes the first thread of a new Lua state, with no globals yet.
func NewRoot() *Thread {
	// gopher-lua reports a full registry by an error that only its wording marks.
	// Raised on a state that is used for nothing else, it needs no marking.
	overflow := lua.NewState(lua.Options{CallStackSize: 1, RegistrySize: 128, SkipOpenLibs: true})
	overflow.Panic = func(L *lua.LState) {
		L.SetTop(0)
		fault.Raise(fault.ErrOverflow)
	}
	root := adopt(lua.NewState(options), overflow)
	root.G.MainThread = &root.LState
	return root
}

// Sibling makes another thread of the same Lua state. t must have no job.
func (t *Thread) Sibling() *Thread {
	L, _ := t.NewThread() // with no context there is nothing to cancel
	return adopt(L, t.reg.handler.pointer)
}

func adopt(L, overflow *lua.LState) *Thread {
	t := &Thread{LState: *L}
	s := t.private()
	t.reg, t.calls = s.reg, s.stack.pointer
	t.reg.handler.pointer = overflow
	s.mainLoop = func(L *lua.LState, _ *frame) { Of(L).runCurrent() }
	s.Panic = func(L *lua.LState) { panic(fault.Thrown{Value: L.Get(-1), Placed: true}) }
	return t
}

// Begin names the job that the thread runs from now on, which becomes its context.
func (t *Thread) Begin(job *limits.Job) {
	t.job, t.ticks = job, 0
	t.private().ctx = job
	t.lastReturn.proto = nil
}

// Job returns the job that the thread is running.
func (t *Thread) Job() *limits.Job { return t.job }

// Abandon forgets the calls that a failure has cut short, so that the thread can
// be used again. Closures made by those calls keep their variables.
func (t *Thread) Abandon() {
	s := t.private()
	s.currentFrame = &frame{} // whose registers start at 0
	t.closeUpvalues(s.currentFrame)
	s.currentFrame = nil
	clear(t.calls.segments[1:])
	*t.calls.segments[0] = segment{}
	t.calls.segIdx, t.calls.segSp = 0, 0
	if len(t.reg.array) > options.RegistrySize {
		t.reg.array = make([]lua.LValue, options.RegistrySize)
	} else {
		clear(t.reg.array)
	}
	t.reg.top, t.runs, t.waiting = 0, 0, 0
}

// tick counts a step that could be repeated for ever, and now and then polls.
func (t *Thread) tick() {
	t.ticks--
	if t.ticks < 0 {
		t.Poll()
	}
}

// tickAfterGo counts a call of a Go function, which may have taken long.
func (t *Thread) tickAfterGo() {
	t.ticks -= ticksPerPoll / 4
	t.tick()
}

// Poll raises the job's error if the job has stopped.
func (t *Thread) Poll() {
	t.ticks = ticksPerPoll
	if t.job.Profile != nil {
		t.ticks = 0
		t.tellProfile()
	}
	if err := t.job.Stopped(); err != nil {
		fault.Raise(err)
	}
}

// tellProfile has the time since the last statement began counted for the line that is making a call.
func (t *Thread) tellProfile() {
	if f := t.private().currentFrame; f.isLua() && f.isCalling() {
		place := f.site().place()
		t.job.Profile.BackAt(place.File, place.Line)
	}
}

// A Lua number points at its float. Small whole numbers share theirs, and the
// rest are allocated a block at a time. One number keeps its whole block alive,
// so the blocks are short.
const (
	leastShared     = -128
	numbersPerBlock = 32
)

var sharedNumbers [4096]float64

func init() {
	for i := range sharedNumbers {
		sharedNumbers[i] = float64(i + leastShared)
	}
}

// result makes a Lua value of the result of arithmetic. As in gopher-lua, a zero loses its sign.
func (t *Thread) result(n float64) lua.LValue {
	slot := &sharedNumbers[uint(int(n)-leastShared)%uint(len(sharedNumbers))]
	if *slot != n {
		if t.numbersLeft == 0 {
			t.numbers, t.numbersLeft = new([numbersPerBlock]float64), numbersPerBlock
		}
		t.numbersLeft--
		slot = &t.numbers[t.numbersLeft%numbersPerBlock]
		*slot = n
	}
	return numberAt(slot)
}

// Number is lua.LNumber(n), made a Lua value more cheaply than Go would.
func (t *Thread) Number(n float64) lua.LValue {
	if n == 0 && math.Signbit(n) {
		return lua.LNumber(n)
	}
	return t.result(n)
}
