// Package hook turns the Lua functions of a rules table into the Go closures that package
// game calls. Only Go values cross, so rules from one Lua state serve games in any other.
//
// kinds.go lists them. Each closure first tries to run its function natively (native.go), and if that gives no
// answer it asks gopher-lua (interpreted.go). The prover reads it as a condition (conditions.go).
package hook

import (
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/sequence"
	"nimlab/builtins/engine/solve"
	"nimlab/runtime/vm/watch"
)

// Runtime makes hooks of the functions of one Lua state.
type Runtime struct {
	binder  *bind.Binder
	monitor *watch.Monitor
	// moveMetatable refuses the fields that a move does not have.
	moveMetatable *lua.LTable
}

// NewRuntime returns the runtime of a state whose builtins include ViewSection.
func NewRuntime(binder *bind.Binder) *Runtime {
	rt := &Runtime{binder: binder}
	rt.monitor = watch.NewMonitor(binder.Lua.State(), binder.Lua.Epoch(), rt.describe)
	rt.moveMetatable = rt.indexedBy(rt.absentField)
	return rt
}

// InHook reports whether the Lua that is running was called by a hook.
func (rt *Runtime) InHook() bool { return rt.monitor.IsRunning() }

// HookKey reads the key of a rules table that has this name into h, as a function. false takes a hook away.
func (rt *Runtime) HookKey(name string, h *game.Hooks) bind.Key {
	k := kinds[name]
	return bind.Key{Name: name, Take: func(v lua.LValue) error {
		if v == lua.LFalse {
			k.set(h, nil)
			return nil
		}
		fn, err := bind.ToFunction(v)
		if err == nil {
			k.set(h, rt.codeOf(fn, k))
		}
		return err
	}}
}

// A gameValue is a game as Lua holds it, which take changes.
type gameValue interface{ Current() *game.Game }

// describe says what a hook can learn from one of nimlab's own values that it finds outside itself.
func (rt *Runtime) describe(v lua.LValue) (object watch.Object) {
	if fn, ok := v.(*lua.LFunction); ok {
		return watch.Object{Name: rt.binder.NameOf(fn)}
	}
	var rules *game.Ruleset
	switch value, _ := bind.Unwrap[any](v); value := value.(type) {
	case *sequence.Beatty:
		return watch.Object{Name: "Beatty " + value.Text}
	case *big.Int:
		return watch.Object{Name: "BigInt " + value.String()}
	case *solve.Analyzer:
		rules = value.Rules
	case gameValue:
		rules, object.State = value.Current().Rules, func() any { return value.Current() }
	default:
		return object
	}
	rules.EachHook(func(_ string, code game.Code) {
		if own, ok := code.(*hookCode); ok && own.runtime == rt {
			object.Functions = append(object.Functions, own.fn)
		}
	})
	return object
}
