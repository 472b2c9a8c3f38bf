package nim

import (
	"nimlab/builtins/convert"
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
