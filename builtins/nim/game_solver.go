package nim

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/scripted"
)

// solverMethods are the methods of a game that ask the solver.
var solverMethods = []bind.Builtin{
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
		Name: "g:best",
		Sig:  "(): Move?",
		Help: "A move that keeps the best outcome there is, or nil once the game is over. " +
			"It takes a win that is one move away, makes progress in a loopy game, and keeps the margin where points count.",
		Example: "nim.new(1e15 + 2):best().count --> 2",
		Run: func(c bind.Call) int {
			return c.Give(convert.MoveList(c.LState, answerOf(c, selfGame(c), solve.AskBest).Moves).RawGetInt(1))
		},
	},
	{
		Name:    "g:winning_moves",
		Sig:     "(): Move[]",
		Help:    "All moves that keep a win.",
		Example: "#nim.new{heaps = {3, 5, 7}}:winning_moves() --> 3",
		Run: func(c bind.Call) int {
			return c.Give(convert.MoveList(c.LState, answerOf(c, selfGame(c), solve.AskWinning).Moves))
		},
	},
	{
		Name:    "g:solve",
		Sig:     "(): table",
		Help:    "The table that solve --format json prints: the outcome, the winning moves, the method, its reasons, and any Grundy value.",
		Example: "nim.new(10):solve().winning_moves[1].to --> {8}",
		Run: func(c bind.Call) int {
			needUser(c)
			return c.Give(asTable(c, bind.Must(lab.Solve{Game: selfGame(c).Asked(), ForProgram: true}.Ask(c.SolverJob()))(c)))
		},
	},
	{
		Name:    "g:grundy",
		Sig:     "(): integer",
		Help:    "The Sprague-Grundy value. There is none in misère play, with a judge, points, loopy or left and right, or where hooks read turn or taken.",
		Example: "nim.new{heaps = {3, 4, 5}}:grundy() --> 2",
		Run:     func(c bind.Call) int { return c.Give(bind.Number(answerOf(c, selfGame(c), solve.AskGrundy).Value)) },
	},
	{
		Name:    "g:value",
		Sig:     "(): Value",
		Help:    "The canonical value, whoever is to move. There is none in misère play, or with a judge, points or loopy.",
		Example: `nim.new{rules = "left_right", heaps = {1, 2, 2}}:value() --> 2`,
		Run: func(c bind.Call) int {
			return c.Give(c.Wrap("Value", answerOf(c, selfGame(c), solve.AskCanonical).Canonical))
		},
	},
	{
		Name:    "g:remoteness",
		Sig:     `(): integer?`,
		Help:    "The moves left if the winner hurries and the loser delays. It is 0 once the game is over, and nil if best play draws.",
		Example: `nim.new():remoteness() --> 6`,
		Run:     remoteness,
	},
	{
		Name:    "g:margin",
		Sig:     `(): integer`,
		Help:    "Where points count: by how many the player to move leads at the end, under best play.",
		Example: `nim.new{tokens = 10, moves = {1, 3, 4}, points = "taken"}:margin() --> 2`,
		Run:     func(c bind.Call) int { return c.Give(bind.Number(answerOf(c, selfGame(c), solve.AskMargin).Value)) },
	},
}

func remoteness(c bind.Call) int {
	h := selfGame(c)
	answer := answerOf(c, h, solve.AskRemoteness)
	if answer.Outcome == game.Drawn && !h.Over() {
		return c.Give(lua.LNil)
	}
	return c.Give(bind.Number(answer.Value))
}

func answerOf(c bind.Call, h *scripted.Handle, q solve.Question) solve.Answer {
	if h.Oracle == nil {
		return bind.Must(h.Analyzer.Answer(c.SolverJob(), h.Game, q))(c)
	}
	answer, err := h.Oracle(c.SolverJob(), h.Game, q)
	if err != nil && q <= solve.AskBest && c.Job().Err() == nil {
		err = &arena.Blameless{Err: fmt.Errorf("cannot solve this game: %w", err)}
	}
	c.Check(h.Excuse(err))
	return answer
}
