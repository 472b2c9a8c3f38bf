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
	// State gives the globals, and makes tables and functions. Nothing may be run on it.
	State() *lua.LState
	// Call calls fn protected, and returns all its results.
	Call(job *limits.Job, fn lua.LValue, in ...lua.LValue) ([]lua.LValue, error)
	// Pure runs body protected, with math.random forbidden.
	Pure(job *limits.Job, body func(*lua.LState)) error
	// Raise turns err into a Lua error. It does not return.
	Raise(err error)
	// Blame puts the file and line of fn before err.
	Blame(fn *lua.LFunction, err error) error
	// Draw takes a seed from the state's random stream.
	Draw() uint64
	// Preload makes require(name) return module.
	Preload(name string, module lua.LValue)
	// Epoch returns the address of a counter that grows whenever a protected call
	// ends. Each call of a builtin adds to it too, so it tells Go code whether any
	// Lua has run since it last looked.
	Epoch() *uint64
}

// Binder is the builtins of one Lua state.
type Binder struct {
	Lua Lua
	// Owner is what the package that installed the builtins keeps for this state.
	Owner any

	catalog Catalog
	epoch   *uint64
	classes []class
	names   map[*lua.LFunction]string // of the functions that Install offered
}

// Install adds the builtins to a Lua state. Each can reach owner through its Call.
func Install(state Lua, catalog Catalog, owner any) *Binder {
	b := &Binder{Lua: state, Owner: owner, catalog: catalog, epoch: state.Epoch(), names: map[*lua.LFunction]string{}}
	for _, section := range catalog {
		switch {
		case section.Class != "": // a class is made when its first value is
		case len(section.Builtins) == 1:
			state.State().SetGlobal(section.Name, b.offer(&section.Builtins[0], ""))
		default:
			module := b.module(section)
			state.State().SetGlobal(section.Name, module)
			state.Preload(section.Name, module)
		}
	}
	return b
}

// module makes the table of a section. A builtin with the section's own name is
// what a call of that table runs.
func (b *Binder) module(section *Section) *lua.LTable {
	L := b.Lua.State()
	module := L.CreateTable(0, len(section.Builtins))
	for i := range section.Builtins {
		builtin := &section.Builtins[i]
		if strings.Contains(builtin.Name, ".") {
			module.RawSetString(builtin.Member(), b.offer(builtin, ""))
			continue
		}
		call := &Builtin{Name: builtin.Name, Run: func(c Call) int {
			c.Remove(1) // the table itself
			return builtin.Run(c)
		}}
		meta := L.CreateTable(0, 1)
		meta.RawSetString("__call", b.offer(call, ".__call"))
		module.Metatable = meta
	}
	return module
}

// offer is Function for one that NameOf knows, by the builtin's name and a suffix.
func (b *Binder) offer(builtin *Builtin, suffix string) *lua.LFunction {
	fn := b.Function(builtin)
	b.names[fn] = builtin.Name + suffix
	return fn
}

// NameOf returns the name under which Install offered a function, such as "bit.bxor",
// or "". The function behind a table that can be called has a name such as "fusc.__call".
func (b *Binder) NameOf(fn *lua.LFunction) string { return b.names[fn] }

// Function makes a Lua function of a builtin, which needs only its Name and its Run.
func (b *Binder) Function(builtin *Builtin) *lua.LFunction {
	return b.Lua.State().NewFunction(func(L *lua.LState) int { return b.run(L, builtin) })
}

func (b *Binder) run(L *lua.LState, builtin *Builtin) int {
	*b.epoch++
	return builtin.Run(Call{LState: L, Binder: b, Name: builtin.Name})
}
