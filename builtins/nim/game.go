package nim

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim/scripted"
	"nimlab/builtins/present/describe"
)

var toGame = bind.Wrapped[*scripted.Handle]("a game from nim.new")

func selfGame(c bind.Call) *scripted.Handle { return bind.Self[*scripted.Handle](c, "a game") }

var gameSection = bind.Section{
	Name: "g", Class: "Game", Title: "Games", Noun: "a game",
	Advice: "this is the game, and its number of tokens is g.tokens",
	About: "A game comes from nim.new. Its fields are read-only. A move is a table {count = 2, heap = 3, to = {3, 4, 3}}: " +
		"the tokens removed in all, the heap if only one changed, and the heaps afterwards. In a sum it also has its part.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("game: " + describe.Game(selfGame(c).Game))) }}},
	Builtins: slices.Concat([]bind.Builtin{
		{
			Name:    "g.heaps",
			Sig:     "integer[]",
			Help:    "The heaps, as a fresh list. An emptied heap stays as 0.",
			Example: "nim.new{heaps = {3, 4}}.heaps --> {3, 4}",
			Run:     func(c bind.Call) int { return c.Give(bind.Numbers(c.LState, selfGame(c).Heaps)) },
		},
		{
			Name:    "g.tokens",
			Sig:     "integer",
			Help:    "The sum of the heaps.",
			Example: "nim.new().tokens --> 12",
			Run:     func(c bind.Call) int { return c.Give(bind.Number(selfGame(c).Heaps.Tokens())) },
		},
		{
			Name:    "g.turn",
			Sig:     "1|2",
			Help:    "Who moves next. It passes on after every move, the last one too.",
			Example: "nim.new():after(1).turn --> 2",
			Run:     func(c bind.Call) int { return c.Give(bind.Number(selfGame(c).Turn)) },
		},
		{
			Name:    "g.over",
			Sig:     "boolean",
			Help:    "Whether the game has ended.",
			Example: "nim.new(0).over --> true",
			Run:     func(c bind.Call) int { return c.Give(lua.LBool(selfGame(c).Over())) },
		},
		{
			Name:    "g.winner",
			Sig:     `1|2|"draw"|nil`,
			Help:    "Who won, or nil while play goes on.",
			Example: "nim.new(2):after(2).winner --> 1",
			Run: func(c bind.Call) int {
				return c.Give([...]lua.LValue{lua.LNil, bind.Number(1), bind.Number(2), lua.LString("draw")}[selfGame(c).Winner])
			},
		},
		{
			Name:    "g.reason",
			Sig:     "string?",
			Help:    "Why the game ended.",
			Example: "nim.new(2):after(2).reason --> took the last token",
			Run:     func(c bind.Call) int { return c.Give(bind.TextOrNil(describe.Reason(selfGame(c).Game))) },
		},
		{
			Name:    "g.last",
			Sig:     "Move?",
			Help:    "The last move, with its player.",
			Example: "nim.new():after(2).last.count --> 2",
			Run:     func(c bind.Call) int { return c.Give(lastMove(c, selfGame(c).Game)) },
		},
		{
			Name:    "g.history",
			Sig:     "Move[]",
			Help:    "All moves so far, each with its player.",
			Example: "nim.new():after(2):after(1).history[2].player --> 2",
			Run: func(c bind.Call) int {
				c.ReserveList(float64(selfGame(c).Depth), game.MoveBytes)
				return c.Give(bind.ListOf(c.LState, selfGame(c).Line(1), func(g *game.Game) lua.LValue { return lastMove(c, g) }))
			},
		},
		{
			Name:    "g.taken",
			Sig:     "integer[]",
			Help:    "The tokens taken so far: {by player 1, by player 2}.",
			Example: "nim.new():after(2).taken --> {2, 0}",
			Run:     func(c bind.Call) int { return c.Give(bind.Numbers(c.LState, selfGame(c).Taken[:])) },
		},
		{
			Name:    "g.points",
			Sig:     `integer[]`,
			Help:    "The points earned so far: {by player 1, by player 2}. They stay 0 unless the rules have points.",
			Example: `nim.new{tokens = 10, points = "taken"}:after(3).points --> {3, 0}`,
			Run:     func(c bind.Call) int { return c.Give(bind.Numbers(c.LState, selfGame(c).Points[:])) },
		},
		{
			Name:    "g.state",
			Sig:     "number|string|nil",
			Help:    "What the rules remember for themselves.",
			Example: `nim.new{rules = "nim_pass"}.state --> unused`,
			Run:     func(c bind.Call) int { return c.Give(bind.Scalar(selfGame(c).State)) },
		},
		{
			Name:    "g.rules",
			Sig:     "Rules",
			Help:    "The game's rules.",
			Example: "nim.new().rules.misere --> false",
			Run:     func(c bind.Call) int { return c.Give(c.Wrap("Rules", selfGame(c).Analyzer)) },
		},
	}, moveMethods, searchMethods, solverMethods),
}

func lastMove(c bind.Call, g *game.Game) lua.LValue {
	if !g.Moved {
		return lua.LNil
	}
	return convert.MoveTable(c.LState, g.Last(), 3-g.Turn)
}
