package nim

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Oracle answers questions about the game that an opponent has been handed.
type Oracle func(*limits.Job, *game.Game, solve.Question) (solve.Answer, error)

// A handle is a game as Lua holds it. take points it at the next one.
type handle struct {
	*game.Game
	// oracle is set for the game in an opponent's hand, and those that follow from it.
	oracle Oracle
}

func (l *Lab) wrapGame(g *game.Game, oracle Oracle) lua.LValue {
	return l.wrap("Game", &handle{g, oracle})
}

func toGame(v lua.LValue) (*game.Game, error) {
	h, ok := unwrap[*handle](v)
	if !ok {
		return nil, mismatch(v, "a game from nim.new")
	}
	return h.Game, nil
}

func (c call) game() *handle { return self[*handle](c, "a game") }

// excuse marks an error of the rules in an opponent's hand as not its fault.
func (h *handle) excuse(err error) error {
	if _, ok := errors.AsType[*game.RulesError](err); ok && h.oracle != nil {
		return &arena.Blameless{Err: err}
	}
	return err
}

func gameField(read func(call, *game.Game) lua.LValue) func(call) int {
	return func(c call) int { return c.give(read(c, c.game().Game)) }
}

var gameSection = Section{
	Name: "g", Class: "Game", Title: "Games", noun: "a game",
	About: "A game comes from nim.new. Its fields are read-only. A move is a table {count = 2, heap = 3, to = {3, 4, 3}}: " +
		"the tokens removed in all, the heap if only one changed, and the heaps afterwards.",
	operators: []Builtin{{Name: "__tostring", run: func(c call) int { return c.give(lua.LString("game: " + c.game().String())) }}},
	Builtins: []Builtin{
		{
			Name:    "g.heaps",
			Sig:     "integer[]",
			Help:    "The heaps, as a fresh list. An emptied heap stays as 0.",
			Example: "nim.new{heaps = {3, 4}}.heaps --> {3, 4}",
			run:     gameField(func(c call, g *game.Game) lua.LValue { return numbers(c.LState, g.Heaps) }),
		},
		{
			Name:    "g.tokens",
			Sig:     "integer",
			Help:    "The sum of the heaps.",
			Example: "nim.new().tokens --> 12",
			run:     gameField(func(_ call, g *game.Game) lua.LValue { return number(g.Heaps.Tokens()) }),
		},
		{
			Name:    "g.turn",
			Sig:     "1|2",
			Help:    "Who moves next. It passes on after every move, the last one too.",
			Example: "nim.new():after(1).turn --> 2",
			run:     gameField(func(_ call, g *game.Game) lua.LValue { return number(g.Turn) }),
		},
		{
			Name:    "g.over",
			Sig:     "boolean",
			Help:    "Whether the game has ended.",
			Example: "nim.new(0).over --> true",
			run:     gameField(func(_ call, g *game.Game) lua.LValue { return lua.LBool(g.Over()) }),
		},
		{
			Name:    "g.winner",
			Sig:     `1|2|"draw"|nil`,
			Help:    "Who won, or nil while play goes on.",
			Example: "nim.new(2):after(2).winner --> 1",
			run: gameField(func(_ call, g *game.Game) lua.LValue {
				return [...]lua.LValue{lua.LNil, number(1), number(2), lua.LString("draw")}[g.Winner]
			}),
		},
		{
			Name:    "g.reason",
			Sig:     "string?",
			Help:    "Why the game ended.",
			Example: "nim.new(2):after(2).reason --> took the last token",
			run:     gameField(func(_ call, g *game.Game) lua.LValue { return textOrNil(g.Reason) }),
		},
		{
			Name:    "g.last",
			Sig:     "Move?",
			Help:    "The last move, with its player.",
			Example: "nim.new():after(2).last.count --> 2",
			run:     gameField(func(c call, g *game.Game) lua.LValue { return c.lastMove(g) }),
		},
		{
			Name:    "g.history",
			Sig:     "Move[]",
			Help:    "All moves so far, each with its player.",
			Example: "nim.new():after(2):after(1).history[2].player --> 2",
			run: gameField(func(c call, g *game.Game) lua.LValue {
				c.reserveList(float64(g.Depth), game.MoveBytes)
				return listOf(c.LState, g.Line(1), c.lastMove)
			}),
		},
		{
			Name:    "g.taken",
			Sig:     "integer[]",
			Help:    "The tokens taken so far: {by player 1, by player 2}.",
			Example: "nim.new():after(2).taken --> {2, 0}",
			run:     gameField(func(c call, g *game.Game) lua.LValue { return numbers(c.LState, g.Taken[:]) }),
		},
		{
			Name:    "g.state",
			Sig:     "number|string|nil",
			Help:    "What the rules remember for themselves.",
			Example: `nim.new{rules = "nim_pass"}.state --> unused`,
			run:     gameField(func(_ call, g *game.Game) lua.LValue { return scalar(g.State) }),
		},
		{
			Name:    "g.rules",
			Sig:     "Rules",
			Help:    "The game's rules.",
			Example: "nim.new().rules.misere --> false",
			run:     gameField(func(c call, g *game.Game) lua.LValue { return c.wrap("Rules", g.Rules) }),
		},
		{
			Name:    "g:take",
			Sig:     "(move: integer|Move, heap?: integer): Game",
			Help:    "Makes a move, as nim.take does.",
			Example: "nim.new():take(3).tokens --> 9",
			run:     take,
		},
		{
			Name:    "g:after",
			Sig:     "(move: integer|Move, heap?: integer): Game",
			Help:    "A new game, one move on. This one is unchanged.",
			Example: "nim.new():after(3).tokens --> 9",
			run:     func(c call) int { return c.give(c.wrapGame(c.after(), c.game().oracle)) },
		},
		{
			Name:    "g:legal",
			Sig:     "(move: integer|Move, heap?: integer): boolean, string?",
			Help:    "Whether a move is legal and, if not, why.",
			Example: "nim.new():legal(4) --> false\tyou can take 1, 2 or 3 tokens, not 4",
			run:     legal,
		},
		{
			Name: "g:moves",
			Sig:  "(most?: integer): Move[]",
			Help: "The legal moves in a fixed order. There are none once the game is over. " +
				"With most, only the first so many, or fewer where a huge heap has them far apart.",
			Example: "#nim.new():moves() --> 3",
			run:     moves,
		},
		{
			Name:    "g:can_move",
			Sig:     "(): boolean",
			Help:    "Whether there is a legal move.",
			Example: "nim.new(0):can_move() --> false",
			run:     func(c call) int { return c.give(lua.LBool(!c.game().Over())) },
		},
		{
			Name:    "g:key",
			Sig:     "(): string",
			Help:    "A string that is safe as a memo key under any rules.",
			Example: "nim.new():after(1):after(2):key() == nim.new(9):key() --> true",
			run:     func(c call) int { return c.give(lua.LString(c.game().Key())) },
		},
		{
			Name:    "g:outcome",
			Sig:     `(): "win"|"loss"|"draw"`,
			Help:    "The result for the player to move, under best play.",
			Example: "nim.new():outcome() --> loss",
			run:     func(c call) int { return c.give(lua.LString(c.ask(c.game(), solve.AskOutcome).Outcome.String())) },
		},
		{
			Name:    "g:best",
			Sig:     "(): Move?",
			Help:    "A move that keeps the best outcome there is, or nil once the game is over.",
			Example: "nim.new(1e15 + 2):best().count --> 2",
			run: func(c call) int {
				return c.give(moveList(c.LState, c.ask(c.game(), solve.AskBest).Moves).RawGetInt(1))
			},
		},
		{
			Name:    "g:winning_moves",
			Sig:     "(): Move[]",
			Help:    "All moves that keep a win.",
			Example: "#nim.new{heaps = {3, 5, 7}}:winning_moves() --> 3",
			run:     func(c call) int { return c.give(moveList(c.LState, c.ask(c.game(), solve.AskWinning).Moves)) },
		},
		{
			Name:    "g:grundy",
			Sig:     "(): integer",
			Help:    "The Sprague-Grundy value. There is none in misère play, with a judge, or where hooks read turn or taken.",
			Example: "nim.new{heaps = {3, 4, 5}}:grundy() --> 2",
			run:     func(c call) int { return c.give(number(c.ask(c.game(), solve.AskGrundy).Value)) },
		},
	},
}

func textOrNil(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}

func (c call) lastMove(g *game.Game) lua.LValue {
	if !g.Moved {
		return lua.LNil
	}
	return moveTable(c.LState, g.Last(), 3-g.Turn)
}

func (c call) after() *game.Game {
	h := c.game()
	next, err := h.Take(c.Job(), must(toWanted(c.Get(2), c.Get(3)))(c))
	c.check(h.excuse(err))
	return next
}

func take(c call) int {
	c.game().Game = c.after()
	return c.give(c.Get(1))
}

func legal(c call) int {
	h := c.game()
	wanted, err := toWanted(c.Get(2), c.Get(3))
	if err == nil {
		_, err = h.Resolve(c.Job(), wanted)
		if err == nil {
			return c.give(lua.LTrue)
		}
		if _, illegal := err.(*game.IllegalError); !illegal { //nolint:errorlint // one inside a hook's error is no refusal
			c.check(h.excuse(err))
		}
	}
	return c.give(lua.LFalse, lua.LString(err.Error()))
}

func moves(c call) int {
	h := c.game()
	if h.Over() {
		return c.give(c.CreateTable(0, 0))
	}
	list, err := c.legalMoves(h.Rules, &h.Position)
	c.check(h.excuse(err))
	return c.give(moveList(c.LState, list))
}

// ErrNoSolver is what a script gets for asking the solver under --no-solver.
var ErrNoSolver = errors.New("the solver is closed to this script (--no-solver)")

// solving returns the job for a question to the solver, if it is open.
func (c call) solving() *limits.Job {
	if c.Job().SolverClosed {
		c.check(ErrNoSolver)
	}
	return c.Job()
}

func (c call) ask(h *handle, q solve.Question) solve.Answer {
	if h.oracle == nil {
		return must(solve.Ask(c.solving(), h.Game, q))(c)
	}
	answer, err := h.oracle(c.solving(), h.Game, q)
	if err != nil && q <= solve.AskBest && c.Job().Err() == nil {
		err = &arena.Blameless{Err: fmt.Errorf("cannot solve this game: %w", err)}
	}
	c.check(h.excuse(err))
	return answer
}
