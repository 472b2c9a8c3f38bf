package builtins

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/arena"
	"nimlab/builtins/game"
	"nimlab/builtins/solver"
)

// Oracle answers questions about the game that an opponent has been handed.
type Oracle func(context.Context, *game.Game, solver.Question) (solver.Answer, error)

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
		{"g.heaps", "integer[]", "The heaps, as a fresh list. An emptied heap stays as 0.", "nim.new{heaps = {3, 4}}.heaps --> {3, 4}",
			gameField(func(c call, g *game.Game) lua.LValue { return numbers(c.LState, g.Heaps) })},
		{"g.tokens", "integer", "The sum of the heaps.", "nim.new().tokens --> 12",
			gameField(func(_ call, g *game.Game) lua.LValue { return number(g.Heaps.Tokens()) })},
		{"g.turn", "1|2", "Who moves next. It passes on after every move, the last one too.", "nim.new():after(1).turn --> 2",
			gameField(func(_ call, g *game.Game) lua.LValue { return number(g.Turn) })},
		{"g.over", "boolean", "Whether the game has ended.", "nim.new(0).over --> true",
			gameField(func(_ call, g *game.Game) lua.LValue { return lua.LBool(g.Over()) })},
		{"g.winner", `1|2|"draw"|nil`, "Who won, or nil while play goes on.", "nim.new(2):after(2).winner --> 1",
			gameField(func(_ call, g *game.Game) lua.LValue {
				return [...]lua.LValue{lua.LNil, number(1), number(2), lua.LString("draw")}[g.Winner]
			})},
		{"g.reason", "string?", "Why the game ended.", "nim.new(2):after(2).reason --> took the last token",
			gameField(func(_ call, g *game.Game) lua.LValue { return textOrNil(g.Reason) })},
		{"g.last", "Move?", "The last move, with its player.", "nim.new():after(2).last.count --> 2",
			gameField(func(c call, g *game.Game) lua.LValue { return c.lastMove(g) })},
		{"g.history", "Move[]", "All moves so far, each with its player.", "nim.new():after(2):after(1).history[2].player --> 2",
			gameField(func(c call, g *game.Game) lua.LValue {
				c.reserveList(float64(g.Depth), game.MoveBytes)
				return listOf(c.LState, g.Line(1), c.lastMove)
			})},
		{"g.taken", "integer[]", "The tokens taken so far: {by player 1, by player 2}.", "nim.new():after(2).taken --> {2, 0}",
			gameField(func(c call, g *game.Game) lua.LValue { return numbers(c.LState, g.Taken[:]) })},
		{"g.state", "number|string|nil", "What the rules remember for themselves.", `nim.new{rules = "nim_pass"}.state --> unused`,
			gameField(func(_ call, g *game.Game) lua.LValue { return scalar(g.State) })},
		{"g.rules", "Rules", "The game's rules.", "nim.new().rules.misere --> false",
			gameField(func(c call, g *game.Game) lua.LValue { return c.wrap("Rules", g.Rules) })},
		{"g:take", "(move: integer|Move, heap?: integer): Game", "Makes a move, as nim.take does.", "nim.new():take(3).tokens --> 9", take},
		{"g:after", "(move: integer|Move, heap?: integer): Game", "A new game, one move on. This one is unchanged.", "nim.new():after(3).tokens --> 9",
			func(c call) int { return c.give(c.wrapGame(c.after(), c.game().oracle)) }},
		{"g:legal", "(move: integer|Move, heap?: integer): boolean, string?", "Whether a move is legal and, if not, why.",
			"nim.new():legal(4) --> false\tyou can take 1, 2 or 3 tokens, not 4", legal},
		{"g:moves", "(most?: integer): Move[]",
			"The legal moves in a fixed order. There are none once the game is over. " +
				"With most, only the first so many, or fewer where a huge heap has them far apart.",
			"#nim.new():moves() --> 3", moves},
		{"g:can_move", "(): boolean", "Whether there is a legal move.", "nim.new(0):can_move() --> false",
			func(c call) int { return c.give(lua.LBool(!c.game().Over())) }},
		{"g:key", "(): string", "A string that is safe as a memo key under any rules.",
			"nim.new():after(1):after(2):key() == nim.new(9):key() --> true",
			func(c call) int { return c.give(lua.LString(c.game().Key())) }},
		{"g:outcome", `(): "win"|"loss"|"draw"`, "The result for the player to move, under best play.", "nim.new():outcome() --> loss",
			func(c call) int { return c.give(lua.LString(c.ask(c.game(), solver.AskOutcome).Outcome.String())) }},
		{"g:best", "(): Move?", "A move that keeps the best outcome there is, or nil once the game is over.", "nim.new(1e15 + 2):best().count --> 2",
			func(c call) int {
				return c.give(moveList(c.LState, c.ask(c.game(), solver.AskBest).Moves).RawGetInt(1))
			}},
		{"g:winning_moves", "(): Move[]", "All moves that keep a win.", "#nim.new{heaps = {3, 5, 7}}:winning_moves() --> 3",
			func(c call) int { return c.give(moveList(c.LState, c.ask(c.game(), solver.AskWinning).Moves)) }},
		{"g:grundy", "(): integer", "The Sprague-Grundy value. There is none in misère play, with a judge, or where hooks read turn or taken.",
			"nim.new{heaps = {3, 4, 5}}:grundy() --> 2",
			func(c call) int { return c.give(number(c.ask(c.game(), solver.AskGrundy).Value)) }},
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
	next, err := h.Take(c.Context(), must(toWanted(c.Get(2), c.Get(3)))(c))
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
		if _, err = h.Resolve(c.Context(), wanted); err == nil {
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

type noSolverKey struct{}

// ErrNoSolver is what a script gets for asking the solver under --no-solver.
var ErrNoSolver = errors.New("the solver is closed to this script (--no-solver)")

// WithoutSolver closes the solver to whatever runs under ctx, and whatever that calls.
func WithoutSolver(ctx context.Context) context.Context {
	return context.WithValue(ctx, noSolverKey{}, true)
}

// solving returns the context for a question to the solver, if it is open.
func (c call) solving() context.Context {
	if c.Context().Value(noSolverKey{}) != nil {
		c.check(ErrNoSolver)
	}
	return c.Context()
}

func (c call) ask(h *handle, q solver.Question) solver.Answer {
	if h.oracle == nil {
		return must(solver.Ask(c.solving(), h.Game, q))(c)
	}
	answer, err := h.oracle(c.solving(), h.Game, q)
	if err != nil && q <= solver.AskBest && c.Context().Err() == nil {
		err = &arena.Blameless{Err: fmt.Errorf("cannot solve this game: %w", err)}
	}
	c.check(h.excuse(err))
	return answer
}
