package nim

import (
	"strconv"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file turns Lua functions into the Go closures that package game calls.
// Only Go values cross, so rules from one Lua state serve games in any other.
//
// Each closure first tries to run its function natively (hook_native.go), and if
// that gives no answer it asks gopher-lua (hook_interpreted.go).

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
	interpret func(*Library, *lua.LFunction) F
	// accelerate returns a closure that runs the code natively, and else calls fallback.
	accelerate func(code *hookCode, fallback F) F
}

var (
	viewArgument = native.Argument{Record: "view"}
	moveArgument = native.Argument{Record: "move"}
	emitArgument = native.Argument{Function: "emit"}

	movesKind   = hookKind[game.MovesFunc]{nil, (*Library).interpretMoves, nativeMoves}
	validKind   = hookKind[validFunc]{nil, (*Library).interpretValid, nativeValid}
	optionsKind = hookKind[optionsFunc]{[]native.Argument{viewArgument, emitArgument}, (*Library).interpretOptions, nativeOptions}
	allowKind   = hookKind[allowFunc]{[]native.Argument{viewArgument, moveArgument}, (*Library).interpretAllow, nativeAllow}
	pointsKind  = hookKind[pointsFunc]{[]native.Argument{viewArgument, moveArgument}, (*Library).interpretPoints, nativePoints}
	judgeKind   = hookKind[judgeFunc]{[]native.Argument{viewArgument}, (*Library).interpretJudge, nativeJudge}
	formulaKind = hookKind[formulaFunc]{[]native.Argument{viewArgument}, (*Library).interpretFormula, nativeFormula}
)

// converter returns the function that reads a key of this kind. false takes a hook away.
func (k hookKind[F]) converter(l *Library) func(lua.LValue) (*game.Hook[F], error) {
	return func(v lua.LValue) (*game.Hook[F], error) {
		if v == lua.LFalse {
			return nil, nil
		}
		fn, err := bind.ToFunction(v)
		if err != nil {
			return nil, err
		}
		code := l.codeOf(fn, k.signature...)
		return &game.Hook[F]{Run: k.accelerate(code, k.interpret(l, fn)), ID: l.hookID(fn), Code: code}, nil
	}
}

// hookID numbers the functions of a state in the order in which they became hooks.
func (l *Library) hookID(fn *lua.LFunction) string {
	pointer := weak.Make(fn)
	if l.hookIDs[pointer] == 0 {
		l.hookIDs[pointer] = len(l.hookIDs) + 1
	}
	return l.Origin + "#" + strconv.Itoa(l.hookIDs[pointer])
}

// hookKeys reads the keys whose value is always a function.
func (l *Library) hookKeys(h *game.Hooks) []bind.Key {
	return []bind.Key{
		bind.Into("options", &h.Options, l.toOptionsHook),
		bind.Into("allow", &h.Allow, allowKind.converter(l)),
		bind.Into("judge", &h.Judge, judgeKind.converter(l)),
		bind.Into("formula", &h.Formula, formulaKind.converter(l)),
	}
}

func (l *Library) toMovesHook(v lua.LValue) (*game.Hook[game.MovesFunc], error) {
	return movesKind.converter(l)(v)
}

// toOptionsHook reads options. A function that returns its moves may have a second parameter for
// its own ends, as in "list = list or {}". That has always been nil, so it must not become emit.
func (l *Library) toOptionsHook(v lua.LValue) (*game.Hook[optionsFunc], error) {
	kind := optionsKind
	if fn, ok := v.(*lua.LFunction); ok && !takesEmit(fn) {
		kind.signature = kind.signature[:1]
	}
	return kind.converter(l)(v)
}

func takesEmit(options *lua.LFunction) bool {
	second := native.ParameterOf(options, 1)
	return second.Name == "" || second.Name == "emit" || second.Called || !second.BesideResult
}

func (l *Library) toValidHook(v lua.LValue) (*game.Hook[validFunc], error) {
	return validKind.converter(l)(v)
}

func (l *Library) toPointsHook(v lua.LValue) (*game.Hook[pointsFunc], error) {
	return pointsKind.converter(l)(v)
}

// vectorTest makes the hook for vectors that are given as a function.
func (l *Library) vectorTest(fn *lua.LFunction) *game.VectorTest {
	code := l.codeOf(fn)
	test := &game.VectorTest{Run: l.interpretTest(fn), Native: &nativeTest{code: code}, ID: l.hookID(fn), Code: code}
	if !fn.IsG && fn.Proto.IsVarArg == 0 {
		test.Arity = int(fn.Proto.NumParameters)
	}
	return test
}
