// Package bind says how a builtin is declared, how its arguments are unpacked, and
// how its documentation is made. It knows no game.
//
// Each function is declared once, as a Builtin, and help, completion, the
// reference page and the LuaLS file all come from that declaration.
package bind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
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

// Binder is the builtins of one Lua state.
type Binder struct {
	Lua Lua
	// Owner is what the package that installed the builtins keeps for this state.
	Owner any

	catalog Catalog
	classes map[string]*class
}

// A class is a kind of userdata.
type class struct {
	meta    *lua.LTable
	methods *lua.LTable
	fields  map[string]*Builtin
}

// Install adds the builtins to a Lua state. Each can reach owner through its Call.
func Install(state Lua, catalog Catalog, owner any) *Binder {
	l := &Binder{Lua: state, Owner: owner, catalog: catalog, classes: map[string]*class{}}
	L := state.State()
	for _, section := range catalog {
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
func (l *Binder) function(b *Builtin, skip bool) *lua.LFunction {
	return l.Lua.State().NewFunction(func(L *lua.LState) int {
		if skip {
			L.Remove(1)
		}
		return b.Run(Call{L, l, b.Name})
	})
}

// class returns a class by name, and makes its metatable on first use.
func (l *Binder) class(name string) *class {
	if k := l.classes[name]; k != nil {
		return k
	}
	L, section := l.Lua.State(), l.catalog.Class(name)
	k := &class{meta: L.CreateTable(0, 4), methods: L.CreateTable(0, len(section.Builtins)), fields: map[string]*Builtin{}}
	l.classes[name] = k
	for i := range section.Builtins {
		if b := &section.Builtins[i]; b.IsField() {
			k.fields[b.Member()] = b
		} else {
			k.methods.RawSetString(b.Member(), l.function(b, false))
		}
	}
	for _, operator := range section.Operators {
		k.meta.RawSetString(operator.Name, l.function(&Builtin{Name: strings.ToLower(name), Run: operator.Run}, false))
	}
	k.meta.RawSetString(sectionKey, &lua.LUserData{Value: section})
	k.meta.RawSetString("__metatable", lua.LString(name))
	k.meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		key, _ := L.Get(2).(lua.LString)
		if field := k.fields[string(key)]; field != nil {
			return field.Run(Call{L, l, field.Name})
		}
		if method := k.methods.RawGetString(string(key)); method != lua.LNil {
			L.Push(method)
			return 1
		}
		l.Lua.Raise(section.noSuchField(L.Get(2)))
		return 0
	}))
	k.meta.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		l.Lua.Raise(section.readOnly(L.Get(2)))
		return 0
	}))
	return k
}

func (l *Binder) Wrap(class string, value any) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: l.class(class).meta}
}
