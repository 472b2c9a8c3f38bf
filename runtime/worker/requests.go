package worker

import (
	"time"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// rulesOrder is rules without their code.
type rulesOrder struct {
	Name, About string
	Start       game.Heaps
	State       game.State
	Shape       game.Shape
	NoAmounts   bool // Amounts is empty and not nil, which gob cannot tell
	HookIDs     map[hookKind]string
	Arity       int
}

type hookKind int

const (
	solveHook hookKind = iota + 1
	movesHook
	testHook
	optionsHook
	allowHook
	judgeHook
	formulaHook
)

type request struct {
	Hook          hookKind
	Position      game.Position
	Question      solve.Question
	Move          game.Move
	Heap          int
	Prefix, Lasts []int
}

type answer struct {
	Solved    solve.Answer
	HeapMoves []game.HeapMove
	Allowed   []bool
	Requests  []game.MoveRequest
	Verdict   game.Verdict

	Read    game.Fields
	Failure string
	Blamed  bool          // Failure is the rules' own
	Free    time.Duration // not to be charged to the script
}
