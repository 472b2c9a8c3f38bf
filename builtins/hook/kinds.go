package hook

import (
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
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
