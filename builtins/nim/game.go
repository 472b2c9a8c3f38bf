package nim

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Oracle answers questions about the game that an opponent has been handed.
type Oracle func(*limits.Job, *game.Game, solve.Question) (solve.Answer, error)

// A handle is a game as Lua holds it. take points it at the next one.
type handle struct {
	*game.Game
	analyzer *solve.Analyzer
	// oracle is set for the game in an opponent's hand, and those that follow from it.
	oracle Oracle
}

func (l *Library) wrapGame(a *solve.Analyzer, g *game.Game, oracle Oracle) lua.LValue {
	return l.Wrap("Game", &handle{g, a, oracle})
}

func toGame(v lua.LValue) (*handle, error) {
	h, ok := bind.Unwrap[*handle](v)
	if !ok {
		return nil, bind.Mismatch(v, "a game from nim.new")
	}
	return h, nil
}

func selfGame(c bind.Call) *handle { return bind.Self[*handle](c, "a game") }

// excuse marks an error of the rules in an opponent's hand as not its fault.
func (h *handle) excuse(err error) error {
	if _, ok := errors.AsType[*game.RulesError](err); ok && h.oracle != nil {
		return &arena.Blameless{Err: err}
	}
	return err
}

func gameField(read func(bind.Call, *game.Game) lua.LValue) func(bind.Call) int {
	return func(c bind.Call) int { return c.Give(read(c, selfGame(c).Game)) }
}

var gameSection = bind.Section{
	Name: "g", Class: "Game", Title: "Games", Noun: "a game",
	About: "A game comes from nim.new. Its fields are read-only. A move is a table {count = 2, heap = 3, to = {3, 4, 3}}: " +
		"the tokens removed in all, the heap if only one changed, and the heaps afterwards.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("game: " + selfGame(c).String())) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "g.heaps",
			Sig:     "integer[]",
			Help:    "The heaps, as a fresh list. An emptied heap stays as 0.",
			Example: "nim.new{heaps = {3, 4}}.heaps --> {3, 4}",
			Run:     gameField(func(c bind.Call, g *game.Game) lua.LValue { return bind.Numbers(c.LState, g.Heaps) }),
		},
		{
			Name:    "g.tokens",
			Sig:     "integer",
			Help:    "The sum of the heaps.",
			Example: "nim.new().tokens --> 12",
			Run:     gameField(func(_ bind.Call, g *game.Game) lua.LValue { return bind.Number(g.Heaps.Tokens()) }),
		},
		{
			Name:    "g.turn",
			Sig:     "1|2",
			Help:    "Who moves next. It passes on after every move, the last one too.",
			Example: "nim.new():after(1).turn --> 2",
			Run:     gameField(func(_ bind.Call, g *game.Game) lua.LValue { return bind.Number(g.Turn) }),
		},
		{
			Name:    "g.over",
			Sig:     "boolean",
			Help:    "Whether the game has ended.",
			Example: "nim.new(0).over --> true",
			Run:     gameField(func(_ bind.Call, g *game.Game) lua.LValue { return lua.LBool(g.Over()) }),
		},
		{
			Name:    "g.winner",
			Sig:     `1|2|"draw"|nil`,
			Help:    "Who won, or nil while play goes on.",
			Example: "nim.new(2):after(2).winner --> 1",
			Run: gameField(func(_ bind.Call, g *game.Game) lua.LValue {
				return [...]lua.LValue{lua.LNil, bind.Number(1), bind.Number(2), lua.LString("draw")}[g.Winner]
			}),
		},
		{
			Name:    "g.reason",
			Sig:     "string?",
			Help:    "Why the game ended.",
			Example: "nim.new(2):after(2).reason --> took the last token",
			Run:     gameField(func(_ bind.Call, g *game.Game) lua.LValue { return bind.TextOrNil(g.Reason) }),
		},
		{
			Name:    "g.last",
			Sig:     "Move?",
			Help:    "The last move, with its player.",
			Example: "nim.new():after(2).last.count --> 2",
			Run:     gameField(func(c bind.Call, g *game.Game) lua.LValue { return lastMove(c, g) }),
		},
		{
			Name:    "g.history",
			Sig:     "Move[]",
			Help:    "All moves so far, each with its player.",
			Example: "nim.new():after(2):after(1).history[2].player --> 2",
			Run: gameField(func(c bind.Call, g *game.Game) lua.LValue {
				c.ReserveList(float64(g.Depth), game.MoveBytes)
				return bind.ListOf(c.LState, g.Line(1), func(g *game.Game) lua.LValue { return lastMove(c, g) })
			}),
		},
		{
			Name:    "g.taken",
			Sig:     "integer[]",
			Help:    "The tokens taken so far: {by player 1, by player 2}.",
			Example: "nim.new():after(2).taken --> {2, 0}",
			Run:     gameField(func(c bind.Call, g *game.Game) lua.LValue { return bind.Numbers(c.LState, g.Taken[:]) }),
		},
		{
			Name:    "g.state",
			Sig:     "number|string|nil",
			Help:    "What the rules remember for themselves.",
			Example: `nim.new{rules = "nim_pass"}.state --> unused`,
			Run:     gameField(func(_ bind.Call, g *game.Game) lua.LValue { return bind.Scalar(g.State) }),
		},
		{
			Name:    "g.rules",
			Sig:     "Rules",
			Help:    "The game's rules.",
			Example: "nim.new().rules.misere --> false",
			Run:     func(c bind.Call) int { return c.Give(c.Wrap("Rules", selfGame(c).analyzer)) },
		},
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
				return c.Give(libraryOf(c).wrapGame(selfGame(c).analyzer, gameAfter(c), selfGame(c).oracle))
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
			Name:    "g:key",
			Sig:     "(): string",
			Help:    "A string that is safe as a memo key under any rules.",
			Example: "nim.new():after(1):after(2):key() == nim.new(9):key() --> true",
			Run:     func(c bind.Call) int { return c.Give(lua.LString(selfGame(c).Key())) },
		},
		{
			Name:    "g:outcome",
			Sig:     `(): "win"|"loss"|"draw"`,
			Help:    "The result for the player to move, under best play.",
			Example: "nim.new():outcome() --> loss",
			Run: func(c bind.Call) int {
				return c.Give(lua.LString(answerOf(c, selfGame(c), solve.AskOutcome).Outcome.String()))
			},
		},
		{
			Name:    "g:best",
			Sig:     "(): Move?",
			Help:    "A move that keeps the best outcome there is, or nil once the game is over.",
			Example: "nim.new(1e15 + 2):best().count --> 2",
			Run: func(c bind.Call) int {
				return c.Give(moveList(c.LState, answerOf(c, selfGame(c), solve.AskBest).Moves).RawGetInt(1))
			},
		},
		{
			Name:    "g:winning_moves",
			Sig:     "(): Move[]",
			Help:    "All moves that keep a win.",
			Example: "#nim.new{heaps = {3, 5, 7}}:winning_moves() --> 3",
			Run: func(c bind.Call) int {
				return c.Give(moveList(c.LState, answerOf(c, selfGame(c), solve.AskWinning).Moves))
			},
		},
		{
			Name:    "g:grundy",
			Sig:     "(): integer",
			Help:    "The Sprague-Grundy value. There is none in misère play, with a judge, or where hooks read turn or taken.",
			Example: "nim.new{heaps = {3, 4, 5}}:grundy() --> 2",
			Run:     func(c bind.Call) int { return c.Give(bind.Number(answerOf(c, selfGame(c), solve.AskGrundy).Value)) },
		},
	},
}

func lastMove(c bind.Call, g *game.Game) lua.LValue {
	if !g.Moved {
		return lua.LNil
	}
	return moveTable(c.LState, g.Last(), 3-g.Turn)
}

func gameAfter(c bind.Call) *game.Game {
	h := selfGame(c)
	next, err := h.Take(c.Job(), bind.Must(toMoveRequest(c.Get(2), c.Get(3)))(c))
	c.Check(h.excuse(err))
	return next
}

func take(c bind.Call) int {
	selfGame(c).Game = gameAfter(c)
	return c.Give(c.Get(1))
}

func legal(c bind.Call) int {
	h := selfGame(c)
	wanted, err := toMoveRequest(c.Get(2), c.Get(3))
	if err == nil {
		_, err = h.Resolve(c.Job(), wanted)
		if err == nil {
			return c.Give(lua.LTrue)
		}
		if _, illegal := err.(*game.IllegalError); !illegal { //nolint:errorlint // one inside a hook's error is no refusal
			c.Check(h.excuse(err))
		}
	}
	return c.Give(lua.LFalse, lua.LString(err.Error()))
}

func moves(c bind.Call) int {
	h := selfGame(c)
	if h.Over() {
		return c.Give(c.CreateTable(0, 0))
	}
	list, err := legalMoves(c, h.Rules, &h.Position)
	c.Check(h.excuse(err))
	return c.Give(moveList(c.LState, list))
}

// ErrNoSolver is what a script gets for asking the solver under --no-solver.
var ErrNoSolver = errors.New("the solver is closed to this script (--no-solver)")

// solverJob returns the job for a question to the solver, if it is open.
func solverJob(c bind.Call) *limits.Job {
	if c.Job().SolverClosed {
		c.Check(ErrNoSolver)
	}
	return c.Job()
}

func answerOf(c bind.Call, h *handle, q solve.Question) solve.Answer {
	if h.oracle == nil {
		return bind.Must(h.analyzer.Answer(solverJob(c), h.Game, q))(c)
	}
	answer, err := h.oracle(solverJob(c), h.Game, q)
	if err != nil && q <= solve.AskBest && c.Job().Err() == nil {
		err = &arena.Blameless{Err: fmt.Errorf("cannot solve this game: %w", err)}
	}
	c.Check(h.excuse(err))
	return answer
}
