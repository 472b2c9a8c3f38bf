// Package hook turns the Lua functions of a rules table into the Go closures that package
// game calls. Only Go values cross, so rules from one Lua state serve games in any other.
//
// Each closure first tries to run its function natively (native.go), and if that gives no
// answer it asks gopher-lua (interpreted.go). The prover reads it as a condition (conditions.go).
package hook

import (
	"strconv"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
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
	switch name {
	case "moves":
		return bind.Into(name, &h.Moves, movesKind.converter(rt))
	case "vectors":
		return bind.Key{Name: name, Take: func(v lua.LValue) error {
			h.Test = rt.vectorTest(v.(*lua.LFunction))
			return nil
		}}
	case "options":
		return bind.Into(name, &h.Options, optionsKind.converter(rt))
	case "allow":
		return bind.Into(name, &h.Allow, allowKind.converter(rt))
	case "valid":
		return bind.Into(name, &h.Valid, validKind.converter(rt))
	case "points":
		return bind.Into(name, &h.Points, pointsKind.converter(rt))
	case "judge":
		return bind.Into(name, &h.Judge, judgeKind.converter(rt))
	}
	return bind.Into(name, &h.Formula, formulaKind.converter(rt))
}

// The types of the closures in game.Hooks.
type (
	optionsFunc = func(*game.View, func(*game.MoveRequest) bool) error
	allowFunc   = func(*game.View, game.Move) (bool, error)
	validFunc   = func(*limits.Job, game.Heaps) (bool, error)
	pointsFunc  = func(*game.View, game.Move) (int, error)
	judgeFunc   = func(*game.View) (game.Verdict, error)
	formulaFunc = func(*game.View) (*game.MoveRequest, error)
)

// A hookKind is all that differs between the keys whose value is a function.
type hookKind[F any] struct {
	// signature is empty for a hook that takes only numbers.
	signature []native.Argument
	interpret func(*Runtime, *lua.LFunction) F
	// accelerate returns a closure that runs the code natively, and else calls fallback.
	accelerate func(code *hookCode, fallback F) F
}

var (
	viewArgument = native.Argument{Record: "view"}
	moveArgument = native.Argument{Record: "move"}
	emitArgument = native.Argument{Function: "emit"}

	movesKind   = hookKind[game.MovesFunc]{nil, (*Runtime).interpretMoves, nativeMoves}
	validKind   = hookKind[validFunc]{nil, (*Runtime).interpretValid, nativeValid}
	optionsKind = hookKind[optionsFunc]{[]native.Argument{viewArgument, emitArgument}, (*Runtime).interpretOptions, nativeOptions}
	allowKind   = hookKind[allowFunc]{[]native.Argument{viewArgument, moveArgument}, (*Runtime).interpretAllow, nativeAllow}
	pointsKind  = hookKind[pointsFunc]{[]native.Argument{viewArgument, moveArgument}, (*Runtime).interpretPoints, nativePoints}
	judgeKind   = hookKind[judgeFunc]{[]native.Argument{viewArgument}, (*Runtime).interpretJudge, nativeJudge}
	formulaKind = hookKind[formulaFunc]{[]native.Argument{viewArgument}, (*Runtime).interpretFormula, nativeFormula}
)

// converter returns the function that reads a key of this kind. false takes a hook away.
func (k hookKind[F]) converter(rt *Runtime) func(lua.LValue) (*game.Hook[F], error) {
	return func(v lua.LValue) (*game.Hook[F], error) {
		if v == lua.LFalse {
			return nil, nil
		}
		fn, err := bind.ToFunction(v)
		if err != nil {
			return nil, err
		}
		code := rt.codeOf(fn, k.signature...)
		return &game.Hook[F]{Run: k.accelerate(code, k.interpret(rt, fn)), ID: rt.hookID(fn), Code: code}, nil
	}
}

// hookID numbers the functions of a state in the order in which they became hooks.
func (rt *Runtime) hookID(fn *lua.LFunction) string {
	pointer := weak.Make(fn)
	if rt.hookIDs[pointer] == 0 {
		rt.hookIDs[pointer] = len(rt.hookIDs) + 1
	}
	return rt.Origin + "#" + strconv.Itoa(rt.hookIDs[pointer])
}

// vectorTest makes the hook for vectors that are given as a function.
func (rt *Runtime) vectorTest(fn *lua.LFunction) *game.VectorTest {
	code := rt.codeOf(fn)
	test := &game.VectorTest{Run: rt.interpretTest(fn), Native: &nativeTest{code: code}, ID: rt.hookID(fn), Code: code}
	if !fn.IsG && fn.Proto.IsVarArg == 0 {
		test.Arity = int(fn.Proto.NumParameters)
	}
	return test
}
