// Package watch follows all that a Lua function can read besides its arguments: upvalues,
// globals, the entries of tables, and the same for each function that it can call.
//
// It tells apart two kinds of change. One that is made while a watched function runs is that
// function's own, as to a counter or a memo. Any other makes it a different function.
package watch

import (
	"maps"
	"math"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/table"
)

// Object describes a value that is written in Go: a userdata, or a function of the host.
type Object struct {
	// Name is not "" just if the value never changes, and then says all about it.
	Name string
	// Functions are the Lua functions that using it may call.
	Functions []*lua.LFunction
	// State, if not nil, gives a comparable value that changes whenever the object does.
	State func() any
}

// Monitor watches the functions of one Lua state.
type Monitor struct {
	state    *lua.LState
	epoch    *uint64
	describe func(lua.LValue) Object

	running []*Function
	// tableWrites counts the writes to marked tables that were nobody's own.
	tableWrites uint64
	// variables is shared, so that a counter is the own of every function that uses it.
	variables map[place]weak.Pointer[variable]
	pruneAt   int
}

// NewMonitor returns a monitor. *epoch must grow whenever Lua has run in the state.
func NewMonitor(state *lua.LState, epoch *uint64, describe func(lua.LValue) Object) *Monitor {
	return &Monitor{state: state, epoch: epoch, describe: describe, variables: map[place]weak.Pointer[variable]{}}
}

// IsRunning reports whether a watched function is running.
func (m *Monitor) IsRunning() bool { return len(m.running) > 0 }

// A history is what has been done to a variable or a table.
type history struct {
	changes  uint64 // from outside
	ownWrite bool
}

func (h *history) note(own bool) {
	if own {
		h.ownWrite = true
	} else {
		h.changes++
	}
}

// A variable is an upvalue, a named entry of a table, or the like. It is polled for changes.
type variable struct {
	history
	name  string
	get   func() any
	value any
}

// A place identifies a variable, by a weak pointer to what holds it.
type place struct {
	holder any
	name   string
}

func (v *variable) poll(own bool) {
	value := v.get()
	if n, ok := value.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		value = "NaN" // which equals itself
	}
	if value != v.value {
		v.value = value
		v.note(own)
	}
}

// variableAt returns the variable at a place, and makes it if no function has it.
func (m *Monitor) variableAt(at place, get func() any) *variable {
	v := m.variables[at].Value()
	if v != nil {
		v.poll(false)
		return v
	}
	if len(m.variables) >= m.pruneAt {
		maps.DeleteFunc(m.variables, func(_ place, v weak.Pointer[variable]) bool { return v.Value() == nil })
		m.pruneAt = 2*len(m.variables) + 100
	}
	v = &variable{name: at.name, get: get}
	v.poll(false)
	m.variables[at] = weak.Make(v)
	return v
}

// A wholeTable is a table of which any entry may be read. Its mark reports the changes.
type wholeTable struct {
	history
	monitor *Monitor
}

// Written implements the listener of a table.Mark.
func (t *wholeTable) Written() {
	own := t.monitor.IsRunning()
	t.note(own)
	if !own {
		t.monitor.tableWrites++
	}
}

func (m *Monitor) wholeTableOf(t *lua.LTable) *wholeTable {
	if table.MarkOf(t) == nil {
		table.SetMark(t, &table.Mark{Listener: &wholeTable{monitor: m}})
	}
	return table.MarkOf(t).Listener.(*wholeTable)
}

// Function is a watched function.
type Function struct {
	monitor *Monitor
	fn      *lua.LFunction
	*reach         // nil until it is first needed
	checked uint64 // the epoch at which reach was last right
	// variableChanges and tableChanges are the totals in the histories when reach was made.
	variableChanges, tableChanges uint64
	tableWrites                   uint64 // the monitor's, when the tables were last looked at
}

// Watch starts to watch a function.
func (m *Monitor) Watch(fn *lua.LFunction) *Function {
	return &Function{monitor: m, fn: fn, checked: *m.epoch - 1}
}

// Fingerprint is a digest of the function's code and of all that it can read. It stays the
// same until one of those values is changed from outside, and costs next to nothing until Lua runs.
func (f *Function) Fingerprint() uint64 {
	if f.checked != *f.monitor.epoch {
		f.update()
	}
	return f.digest
}

func (f *Function) update() {
	m := f.monitor
	f.checked = *m.epoch
	for _, running := range m.running {
		running.pollVariables(true)
	}
	if f.reach != nil && f.pollVariables(false) == f.variableChanges &&
		(f.tableWrites == m.tableWrites || f.countTableChanges() == f.tableChanges) {
		f.tableWrites = m.tableWrites
		return
	}
	f.reach = m.reachOf(f.fn)
	f.variableChanges, f.tableChanges, f.tableWrites = f.pollVariables(false), f.countTableChanges(), m.tableWrites
}

// pollVariables returns the total of the changes from outside.
func (f *Function) pollVariables(own bool) (changes uint64) {
	for _, v := range f.variables {
		v.poll(own)
		changes += v.changes
	}
	return changes
}

func (f *Function) countTableChanges() (changes uint64) {
	for _, t := range f.tables {
		changes += t.changes
	}
	return changes
}

// Enter says that the function is about to run, so that what changes until Leave is its own doing.
func (f *Function) Enter() {
	f.Fingerprint()
	f.monitor.running = append(f.monitor.running, f)
}

// Leave ends what the latest Enter began.
func (f *Function) Leave() {
	m := f.monitor
	f.pollVariables(true)
	m.running[len(m.running)-1] = nil
	m.running, f.checked = m.running[:len(m.running)-1], *m.epoch
}

// Remembers reports whether the function may carry something over from one call to the next: it
// assigns to a variable outside itself, a watched function has written to what it reads, or it uses
// a thing that cannot be looked into. It names such a variable, if there is one.
func (f *Function) Remembers() (variable string, remembers bool) {
	f.Fingerprint()
	for _, v := range f.variables {
		if v.ownWrite {
			return v.name, true
		}
	}
	for _, t := range f.tables {
		if t.ownWrite {
			return f.assigned, true
		}
	}
	return f.assigned, f.opaque || f.assigned != ""
}

// CanCall reports whether the function can reach a Go function, such as "pairs".
func (f *Function) CanCall(name string) bool {
	f.Fingerprint()
	return f.builtins[name]
}
