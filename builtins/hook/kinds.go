package hook

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// The types of the closures in game.Hooks.
type (
	optionsFunc = func(*game.View, func(*game.MoveRequest) bool) error
	allowFunc   = func(*game.View, game.Move) (bool, error)
	validFunc   = func(*limits.Job, game.Heaps) (bool, error)
	pointsFunc  = func(*game.View, game.Move) (int, error)
	judgeFunc   = func(*game.View) (game.Verdict, error)
	formulaFunc = func(*game.View) (*game.MoveRequest, error)
	boardFunc   = func(*game.View) ([]game.Row, error)
)

// The arguments of the hooks that take more than numbers.
var (
	ofGame     = []native.Argument{{Record: "view"}}
	ofMove     = []native.Argument{{Record: "view"}, {Record: "move"}}
	ofGameEmit = []native.Argument{{Record: "view"}, {Function: "emit"}}
)

// kinds is the table of the kinds of hook, by their keys in a rules table.
var kinds = map[string]*kind{
	"moves":   {nil, interpretMoves, setMoves},
	"vectors": {nil, interpretVectors, setVectors},
	"options": {ofGameEmit, interpretOptions, setOptions},
	"allow":   {ofMove, interpretAllow, setAllow},
	"valid":   {nil, interpretValid, setValid},
	"points":  {ofMove, interpretPoints, setPoints},
	"judge":   {ofGame, interpretJudge, setJudge},
	"formula": {ofGame, interpretFormula, setFormula},
	"board":   {ofGame, interpretBoard, setBoard},
}

// A kind is all that differs between the keys whose value is a function.
type kind struct {
	// signature is empty for a hook that takes only numbers.
	signature []native.Argument
	// interpret calls a function of this kind in gopher-lua.
	interpret func(luaHook, *game.View, Arguments) (Reply, error)
	// set puts into some hooks a closure that runs the code natively, and else calls it slowly.
	// A nil code takes the hook away.
	set func(*game.Hooks, *hookCode)
}

// Arguments are what a hook of any kind is given, besides a game.
type Arguments struct {
	Move game.Move
	// Numbers is a heap, some heaps, or the start of some vectors, which end in each of Lasts.
	Numbers, Lasts []int

	offer func(*game.MoveRequest) bool // takes the moves that options emits
}

// Reply is what a hook of any kind answers, in the fields that suit its kind.
type Reply struct {
	Truth     bool
	Truths    []bool
	HeapMoves []game.HeapMove
	Moves     []game.MoveRequest
	Points    int
	Verdict   game.Verdict
	Rows      []game.Row
}

// A caller calls a hook slowly: in the interpreter, or in another process. A hook that takes
// only numbers is given a view with nothing but its Job.
type caller func(*game.View, Arguments) (Reply, error)

// newHook returns nil if code is nil. Otherwise accelerate makes the closure.
func newHook[F any](code *hookCode, accelerate func(*hookCode, F) F, slowly F) *game.Hook[F] {
	if code == nil {
		return nil
	}
	return &game.Hook[F]{Run: accelerate(code, slowly), Fingerprint: code.fingerprint, Code: code}
}

func setMoves(h *game.Hooks, code *hookCode) {
	h.Moves = newHook(code, nativeMoves, func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: []int{heap}})
		return reply.HeapMoves, err
	})
}

func setVectors(h *game.Hooks, code *hookCode) {
	h.AllowsVector = nil
	if code == nil {
		return
	}
	run := func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: prefix, Lasts: lasts})
		return reply.Truths, err
	}
	h.AllowsVector = &game.VectorTest{Run: run, Native: &nativeTest{code: code}, Arity: code.parameters, Fingerprint: code.fingerprint, Code: code}
}

func setOptions(h *game.Hooks, code *hookCode) {
	h.Options = newHook(code, nativeOptions, func(v *game.View, offer func(*game.MoveRequest) bool) error {
		reply, err := code.slowly(v, Arguments{offer: offer})
		game.OfferAll(reply.Moves, offer)
		return err
	})
}

func setAllow(h *game.Hooks, code *hookCode) {
	h.Allow = newHook(code, nativeAllow, func(v *game.View, m game.Move) (bool, error) {
		reply, err := code.slowly(v, Arguments{Move: m})
		return reply.Truth, err
	})
}

func setValid(h *game.Hooks, code *hookCode) {
	h.Valid = newHook(code, nativeValid, func(job *limits.Job, heaps game.Heaps) (bool, error) {
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: heaps})
		return reply.Truth, err
	})
}

func setPoints(h *game.Hooks, code *hookCode) {
	h.Points = newHook(code, nativePoints, func(v *game.View, m game.Move) (int, error) {
		reply, err := code.slowly(v, Arguments{Move: m})
		return reply.Points, err
	})
}

func setJudge(h *game.Hooks, code *hookCode) {
	h.Judge = newHook(code, nativeJudge, func(v *game.View) (game.Verdict, error) {
		reply, err := code.slowly(v, Arguments{})
		return reply.Verdict, err
	})
}

func setFormula(h *game.Hooks, code *hookCode) {
	h.Formula = newHook(code, nativeFormula, func(v *game.View) (*game.MoveRequest, error) {
		reply, err := code.slowly(v, Arguments{})
		if len(reply.Moves) == 0 {
			return nil, err
		}
		return &reply.Moves[0], err
	})
}

// setBoard makes a hook that is always interpreted, as it is called once for each move that is shown.
func setBoard(h *game.Hooks, code *hookCode) {
	h.Board = newHook(code, func(_ *hookCode, slowly boardFunc) boardFunc { return slowly }, func(v *game.View) ([]game.Row, error) {
		reply, err := code.slowly(v, Arguments{})
		return reply.Rows, err
	})
}
