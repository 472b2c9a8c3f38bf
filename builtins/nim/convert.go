package nim

import (
	"nimlab/builtins/convert"
	"nimlab/builtins/hook"
)

// Short names for the conversions that most bindings use.
var (
	toPosition    = convert.ToPosition
	toState       = convert.ToState
	toSeat        = convert.ToSeat
	toMoveRequest = convert.ToMoveRequest
	moveTable     = convert.MoveTable
	moveList      = convert.MoveList
	legalMoves    = convert.LegalMoves
)

// HookTrees is hook.Trees.
type HookTrees = hook.Trees

// TreesOf is hook.TreesOf.
var TreesOf = hook.TreesOf
