// Package hook turns the Lua functions of a rules table into the Go closures that package
// game calls. Only Go values cross, so rules from one Lua state serve games in any other.
//
// kinds.go lists them. Each closure first tries to run its function natively (native.go), and if that gives no
// answer it asks gopher-lua (interpreted.go). The prover reads it as a condition (conditions.go).
package hook

import (
	"strconv"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
)

// Runtime makes hooks of the functions of one Lua state.
type Runtime struct {
	// Origin tells this state's functions from those of other scripts, in the keys of games.
	// It is a digest of the text that the script has read and the random numbers that it has drawn.
	Origin string

	binder  *bind.Binder
	hookIDs map[weak.Pointer[lua.LFunction]]int
}

// NewRuntime returns the runtime of a state whose builtins include ViewSection.
func NewRuntime(binder *bind.Binder) *Runtime {
	return &Runtime{binder: binder, hookIDs: map[weak.Pointer[lua.LFunction]]int{}}
}

// HookKey reads the key of a rules table that has this name into h, as a function. false takes a hook away.
func (rt *Runtime) HookKey(name string, h *game.Hooks) bind.Key {
	k := kinds[name]
	return bind.Key{Name: name, Take: func(v lua.LValue) error {
		if v == lua.LFalse {
			k.set(h, nil)
			return nil
		}
		fn, err := bind.ToFunction(v)
		if err != nil {
			return err
		}
		code, source := rt.codeOf(fn, k.signature...), luaHook{rt, fn}
		code.id = rt.hookID(fn)
		code.slowly = func(v *game.View, in Arguments) (Reply, error) { return k.interpret(source, v, in) }
		if !fn.IsG && fn.Proto.IsVarArg == 0 {
			code.parameters = int(fn.Proto.NumParameters)
		}
		k.set(h, code)
		return nil
	}}
}

// hookID numbers the functions of a state in the order in which they became hooks.
func (rt *Runtime) hookID(fn *lua.LFunction) string {
	pointer := weak.Make(fn)
	if rt.hookIDs[pointer] == 0 {
		rt.hookIDs[pointer] = len(rt.hookIDs) + 1
	}
	return rt.Origin + "#" + strconv.Itoa(rt.hookIDs[pointer])
}
