// Package nim is what Lua sees: fusc, bigint, bit, beatty and nim.
//
// Each function is declared once, and help, completion, the reference page and
// the LuaLS file come from that declaration. The bindings are thin: they unpack
// arguments, call the plain Go packages below this one, and push the results.
package nim

import (
	"io"
	"strings"
	"time"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/play"
)

// Lua is one Lua state that can be called safely.
type Lua interface {
	State() *lua.LState
	Call(job *limits.Job, fn lua.LValue, in ...lua.LValue) ([]lua.LValue, error)
	// Pure runs body protected, with math.random forbidden.
	Pure(job *limits.Job, body func(*lua.LState)) error
	// Raise turns err into a Lua error. It does not return.
	Raise(err error)
	// Blame puts the file and line of fn before err.
	Blame(fn *lua.LFunction, err error) error
	// Draw takes a seed from the state's random stream.
	Draw() uint64
	Preload(name string, module lua.LValue)
}

// Host finds scripts.
type Host interface {
	// Load runs a script in a sandbox of its own. params follow any that name has after a colon.
	Load(job *limits.Job, name string, params []any, want Kind) (*Script, error)
	// MoveTime is how long an opponent in this process may take.
	MoveTime() time.Duration
}

// Desk is what only the person's own Lua may use. Sandboxes have none.
type Desk interface {
	Console() play.Console
	// Entrants finds opponents by name, or by folder. Script files run in worker processes, until done is called.
	Entrants(name string, noSolver bool) (entrants []arena.Entrant, done func(), err error)
	WriteFile(name string, write func(io.Writer) error) error
}

// Lab is the builtins of one Lua state.
type Lab struct {
	lua  Lua
	host Host
	desk Desk
	// Origin tells this state's functions from those of other scripts.
	Origin string

	classes map[string]*class
	hookIDs map[weak.Pointer[lua.LFunction]]int
}

// A class is a kind of userdata.
type class struct {
	meta    *lua.LTable
	methods *lua.LTable
	fields  map[string]*Builtin
}

// Install adds the builtins to a Lua state. desk is nil for a sandbox.
func Install(state Lua, host Host, desk Desk) *Lab {
	l := &Lab{lua: state, host: host, desk: desk, classes: map[string]*class{}, hookIDs: map[weak.Pointer[lua.LFunction]]int{}}
	L := state.State()
	for _, section := range Sections() {
		if section.Class != "" {
			continue // made when its first value is
		}
		module := L.CreateTable(0, len(section.Builtins))
		for i := range section.Builtins {
			b := &section.Builtins[i]
			if _, field, inModule := strings.Cut(b.Name, "."); inModule {
				module.RawSetString(field, l.function(b, false))
			} else if len(section.Builtins) == 1 {
				L.SetGlobal(b.Name, l.function(b, false))
			} else { // a module that can be called
				meta := L.CreateTable(0, 1)
				meta.RawSetString("__call", l.function(b, true))
				module.Metatable = meta
			}
		}
		if len(section.Builtins) > 1 {
			L.SetGlobal(section.Name, module)
			state.Preload(section.Name, module)
		}
	}
	return l
}

// function wraps a builtin. skip drops the first argument, which __call adds.
func (l *Lab) function(b *Builtin, skip bool) *lua.LFunction {
	return l.lua.State().NewFunction(func(L *lua.LState) int {
		if skip {
			L.Remove(1)
		}
		return b.run(call{L, l, b.Name})
	})
}

// class returns a class by name, and makes its metatable on first use.
func (l *Lab) class(name string) *class {
	if k := l.classes[name]; k != nil {
		return k
	}
	L, section := l.lua.State(), sectionOfClass(name)
	k := &class{meta: L.CreateTable(0, 4), methods: L.CreateTable(0, len(section.Builtins)), fields: map[string]*Builtin{}}
	l.classes[name] = k
	for i := range section.Builtins {
		if b := &section.Builtins[i]; b.IsField() {
			k.fields[b.Member()] = b
		} else {
			k.methods.RawSetString(b.Member(), l.function(b, false))
		}
	}
	for _, operator := range section.operators {
		k.meta.RawSetString(operator.Name, l.function(&Builtin{Name: strings.ToLower(name), run: operator.run}, false))
	}
	k.meta.RawSetString("__metatable", lua.LString(name))
	k.meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		key, _ := L.Get(2).(lua.LString)
		if field := k.fields[string(key)]; field != nil {
			return field.run(call{L, l, field.Name})
		}
		if method := k.methods.RawGetString(string(key)); method != lua.LNil {
			L.Push(method)
			return 1
		}
		l.lua.Raise(section.noSuchField(L.Get(2)))
		return 0
	}))
	k.meta.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		l.lua.Raise(section.readOnly(L.Get(2)))
		return 0
	}))
	return k
}

func (l *Lab) wrap(class string, value any) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: l.class(class).meta}
}
