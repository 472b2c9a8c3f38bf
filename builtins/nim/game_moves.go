package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
)

// moveMethods are the methods of a game that make and list moves.
var moveMethods = []bind.Builtin{
	{
		Name:    "g:take",
		Sig:     "(move: integer|Move, heap?: integer): Game",
		Help:    "Makes a move, as nim.take does.",
		Example: "nim.new():take(3).tokens --> 9",
		Run:     take,
	},
	{
		Name:    "g:after",
		Sig:     "(move: integer|Move, heap?: integer): Game",
		Help:    "A new game, one move on. This one is unchanged.",
		Example: "nim.new():after(3).tokens --> 9",
		Run: func(c bind.Call) int {
			return c.Give(libraryOf(c).WrapGame(selfGame(c).Analyzer, gameAfter(c), selfGame(c).Oracle))
		},
	},
	{
		Name:    "g:legal",
		Sig:     "(move: integer|Move, heap?: integer): boolean, string?",
		Help:    "Whether a move is legal and, if not, why.",
		Example: "nim.new():legal(4) --> false\tyou can take 1, 2 or 3 tokens, not 4",
		Run:     legal,
	},
	{
		Name: "g:moves",
		Sig:  "(most?: integer): Move[]",
		Help: "The legal moves in a fixed order. There are none once the game is over. " +
			"With most, only the first so many, or fewer where a huge heap has them far apart.",
		Example: "#nim.new():moves() --> 3",
		Run:     moves,
	},
	{
		Name:    "g:can_move",
		Sig:     "(): boolean",
		Help:    "Whether there is a legal move.",
		Example: "nim.new(0):can_move() --> false",
		Run:     func(c bind.Call) int { return c.Give(lua.LBool(!selfGame(c).Over())) },
	},
	{
		Name: "g:board",
		Sig:  "(): Cell[][]",
		Help: "The rows of the board, or a row of tokens for each heap if the rules draw none. " +
			"Each cell is a table with its text and, if that is legal, its move.",
		Example: `nim.new{rules = "chomp"}:board()[2][4].move.to --> {5, 3, 3}`,
		Run:     board,
	},
}

func gameAfter(c bind.Call) *game.Game {
	h := selfGame(c)
	next, err := h.Take(c.Job(), bind.Must(convert.ToMoveRequest(c.Get(2), c.Get(3)))(c))
	c.Check(h.Excuse(err))
	return next
}

func take(c bind.Call) int {
	selfGame(c).Game = gameAfter(c)
	return c.Give(c.Get(1))
}

func legal(c bind.Call) int {
	h := selfGame(c)
	request, err := convert.ToMoveRequest(c.Get(2), c.Get(3))
	if err == nil {
		_, err = h.Resolve(c.Job(), request)
		if err == nil {
			return c.Give(lua.LTrue)
		}
		if _, illegal := err.(*game.IllegalError); !illegal { //nolint:errorlint // one inside a hook's error is no refusal
			c.Check(h.Excuse(err))
		}
	}
	return c.Give(lua.LFalse, lua.LString(err.Error()))
}

func moves(c bind.Call) int {
	h := selfGame(c)
	if h.Over() {
		return c.Give(c.CreateTable(0, 0))
	}
	list, err := convert.LegalMoves(c, h.Rules, &h.Position)
	c.Check(h.Excuse(err))
	return c.Give(convert.MoveList(c.LState, list))
}

func board(c bind.Call) int {
	h := selfGame(c)
	rows, err := h.Picture(c.Job())
	if err == nil {
		err = h.FindMoves(c.Job(), rows)
	}
	c.Check(h.Excuse(err))
	return c.Give(convert.BoardTable(c.LState, rows))
}
