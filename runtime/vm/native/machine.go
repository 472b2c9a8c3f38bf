package native

import (
	"slices"

	"nimlab/builtins/base/limits"
)

// Limits on one call. Past any of them it gives up.
const (
	registers  = 256 // so that a byte can name one, and no bounds check is needed
	maxResults = 16
	maxDepth   = 1000    // calls inside one another
	maxStack   = 1 << 14 // arguments, and the saved locals of recursive calls
)

// fuelPerPoll is how many steps run between two polls of whether the job has stopped.
const fuelPerPoll = 2048

// pollsUntilSlow is how many of those polls make one call slow.
const pollsUntilSlow = 4

// Status is how a call ended.
type Status uint8

// The ways in which a call can end.
const (
	// Finished means that the function returned, and its results can be read.
	Finished Status = iota
	// Halted means that a host function called Halt.
	Halted
	// GaveUp means that the call must be made again in the interpreter.
	GaveUp
)

// Machine runs a Program, one call at a time. It holds all that a call changes, so
// goroutines that each have a machine can share the program.
//
// A call is Begin, a Push for each argument that the signature did not fix, and Run.
//
// A call that gives up does not unwind. It records its status, and carries on with
// meaningless values until the next loop or call, which sees that the fuel is gone.
// Host functions are not called after that, so nothing comes of those values.
type Machine struct {
	registers [registers]Value // the host's inputs, then locals, then constants
	lists     [Inputs][]int
	fuel      int
	polls     int    // in this call
	endRules  func() // set while a slow call is on the rules' time
	status    Status
	line      int // where the call gave up
	depth     int
	stack     []Value
	lone      [1]Value // the argument of a host function that gets just one
	tables    []table  // the program's constant tables, and then those of this call
	held      int      // the room that tables have taken, in values
	allowance int      // how much they may take before the job is asked again
	strings   []string // the program's strings, and then those of this call
	results   [maxResults]Value
	count     int // of results
	program   *Program
	objects   map[string]any

	// Job is the job of the current call.
	Job *limits.Job
	// ForRules says that a slow call is on the time of the rules, and not of the script that caused it.
	ForRules bool
	// Data is for the host's fields and functions.
	Data any
}

// NewMachine returns a machine for the program.
func (p *Program) NewMachine(data any) *Machine {
	return &Machine{
		registers: p.registers, tables: slices.Clone(p.tables), strings: slices.Clone(p.strings),
		stack: make([]Value, 0, 32), allowance: freelyHeld, program: p, Data: data,
	}
}

// Begin starts a call. The values of the last call become meaningless.
func (m *Machine) Begin(job *limits.Job) {
	if m.Job != job {
		m.Job, m.fuel = job, 0
	}
	m.status, m.polls = Finished, 0
	m.stack = m.stack[:0]
	m.tables = m.tables[:len(m.program.tables)]
	m.strings = m.strings[:len(m.program.strings)]
}

// Push adds an argument.
func (m *Machine) Push(v Value) { m.stack = append(m.stack, v) }

// Run runs the function. It gives up soon after the job stops.
func (m *Machine) Run() Status {
	if m.step() {
		f := m.program.main
		if f.takesArguments {
			f.receive(m, 0)
		}
		if f.body(m) != returned {
			m.count = 0
		}
	}
	if m.endRules != nil {
		m.endRules()
		m.endRules = nil
	}
	return m.status
}

// Result returns a result of a call that finished, counting from 0. A missing one is nil.
func (m *Machine) Result(i int) Value {
	if i < m.count {
		return m.results[i]
	}
	return NilValue()
}

// Halt ends the call early, because the host has what it wanted.
func (m *Machine) Halt() { m.end(Halted, 0) }

// Refuse gives up, which leaves the call to the interpreter. It returns no results, for a host function to pass on.
func (m *Machine) Refuse() []Value {
	m.end(GaveUp, 0)
	return nil
}

// Line returns the line at which the call gave up, or 0 if none is known.
func (m *Machine) Line() int {
	if m.status != GaveUp {
		return 0
	}
	return m.line
}

// giveUpAt is Refuse for an expression, which needs some value to return.
func (m *Machine) giveUpAt(line int) Value {
	m.end(GaveUp, line)
	return NilValue()
}

func (m *Machine) end(status Status, line int) {
	if m.status == Finished {
		m.status, m.line, m.fuel = status, line, 0
	}
}

// step counts a turn of a loop, or a call, and reports whether it may go ahead.
func (m *Machine) step() bool {
	m.fuel--
	return m.fuel >= 0 || m.refuel()
}

//go:noinline
func (m *Machine) refuel() bool {
	if m.Job.Stopped() != nil {
		m.Refuse()
	}
	if m.status != Finished {
		return false
	}
	m.polls++
	if m.polls == pollsUntilSlow && (m.ForRules || m.Job.SparesHooks()) {
		m.endRules = m.Job.BeginRules()
	}
	m.fuel = fuelPerPoll
	return true
}

// number passes on the result of arithmetic, and gives up if it is not a number.
func (m *Machine) number(result Value, line int) Value {
	if result.IsNumber() {
		return result
	}
	return m.giveUpAt(line)
}

// String returns a string as a value. Equal strings get equal values.
func (m *Machine) String(text string) Value {
	i, known := m.program.stringIndex[text]
	if !known {
		first := len(m.program.strings)
		i = first + slices.Index(m.strings[first:], text)
		if i < first {
			i = len(m.strings)
			m.strings = append(m.strings, text)
		}
	}
	return fromBits(stringBits + uint64(i))
}

// Text returns the text of a value that is a string.
func (m *Machine) Text(v Value) (text string, ok bool) {
	if i := v.bits() - stringBits; i < uint64(len(m.strings)) {
		return m.strings[i], true
	}
	return "", false
}

// Object returns the host's object that a text from Host.Describe stands for. The
// machine calls build the first time that it meets the text, and keeps the result.
func (m *Machine) Object(text string, build func() any) any {
	if m.objects == nil {
		m.objects = map[string]any{}
	}
	if m.objects[text] == nil {
		m.objects[text] = build()
	}
	return m.objects[text]
}
