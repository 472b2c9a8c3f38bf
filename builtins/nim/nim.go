package nim

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

var nimSection = Section{
	Name: "nim", Title: "nim",
	About: "Games, rules and opponents. An opponent is a script's name, a function, a table with choose, or a loaded opponent.",
	Builtins: []Builtin{
		{
			Name:    "nim.new",
			Sig:     "(start?: integer|GameTable): Game",
			Help:    "A new game: by default 12 tokens, take 1 to 3, the last token wins. A table has the keys of nim.rules, and rules and turn.",
			Example: "nim.new{tokens = 21, moves = {1, 3, 4}, misere = true}.tokens --> 21",
			run:     newGame,
		},
		{
			Name:    "nim.take",
			Sig:     "(g: Game, move: integer|Move, heap?: integer): Game",
			Help:    "Makes a move, and returns g. An illegal move is an error that says what is legal, and leaves g as it was.",
			Example: "nim.take(nim.new{heaps = {3, 4, 5}}, 2, 3).heaps --> {3, 4, 3}",
			run:     take,
		},
		{
			Name:    "nim.rules",
			Sig:     "(rules: RulesTable|string, ...: number|string): Rules",
			Help:    "Rules from a table of keys, from a script and its parameters, or from an octal code.",
			Example: `nim.rules("st_wythoff", 2, 3):outcome{1, 5} --> loss`,
			run:     newRules,
		},
		{
			Name:    "nim.opponent",
			Sig:     "(opponent: AnyOpponent): Opponent",
			Help:    "Loads an opponent that keeps what it learns from game to game.",
			Example: `nim.opponent("matchbox") --> opponent: matchbox`,
			run:     func(c call) int { return c.give(c.wrap("Opponent", c.player(1, "opponent"))) },
		},
		{
			Name:    "nim.play",
			Sig:     "(opponent?: AnyOpponent, g?: Game, seat?: 1|2): Game",
			Help:    "The interactive game, with you in that seat (1). It returns g, finished or as it stood when you quit.",
			Example: "done = nim.play(\"naive\", nim.new(3))\n3\ndone.winner --> 1",
			run:     playGame,
		},
		{
			Name:    "nim.match",
			Sig:     "(a: AnyOpponent, b: AnyOpponent, g?: Game): Game",
			Help:    "Plays a, moving first, against b on a copy of g, silently, and returns that copy.",
			Example: `nim.match("naive", "smart_ai").winner --> 2`,
			run:     match,
		},
		{
			Name: "nim.verify",
			Sig:  "(opponent: AnyOpponent, g?: Game, options?: {solver: boolean}): boolean, Game?, Move?, string?",
			Help: "Tries an opponent in every reachable position. Gives true, or false, the smallest game where it goes wrong, and its move. " +
				"After a forfeit the move is nil, and the cause follows.",
			Example: `select(2, nim.verify("naive")).tokens --> 6`,
			run:     verify,
		},
		{
			Name:    "nim.tournament",
			Sig:     "(options: TournamentTable): table",
			Help:    "Plays every pair of players from both seats, and returns the table that tournament --format json prints.",
			Example: `nim.tournament{players = {"naive", "smart_ai"}, seed = 7}.standings[1].name --> smart_ai`,
			run:     tournament,
		},
		{
			Name: "nim.period",
			Sig:  "(list: integer[]): integer?, integer?, integer?",
			Help: "The period, preperiod and saltus that a list shows: observed, not proved. " +
				"It is nil unless they cover two periods and the last half of the list. The list may start at index 0.",
			Example: "nim.period{7, 1, 5, 3, 7, 5, 9} --> 2\t2\t2",
			run:     observePeriod,
		},
		{
			Name:    "nim.mex",
			Sig:     "(list: integer[]): integer",
			Help:    "The least whole number not in a list.",
			Example: "nim.mex{0, 1, 3} --> 2",
			run: func(c call) int {
				list, _ := c.sequence()
				return c.give(number(solve.Mex(list)))
			},
		},
	},
}

func newGame(c call) int {
	c.atMost(1, "several heaps go in a list, as in nim.new{heaps = {3, 4, 5}}")
	var r *game.Rules
	turn := 1
	if given, ok := unwrap[*game.Rules](c.Get(1)); ok {
		r = given
	} else if c.Get(1).Type() == lua.LTTable {
		r = must(c.readVariation(c.Job(), c.Get(1), into("turn", &turn, toSeat)))(c)
	} else {
		r = must(game.NewRules(game.Spec{Start: game.Heaps{optional(c, 1, "tokens", toCount, game.DefaultTokens)}}))(c)
	}
	p := r.At(r.Start)
	p.Turn = turn
	return c.give(c.wrapGame(must(game.New(c.Job(), r, p))(c), nil))
}

func newRules(c call) int {
	var params []any
	for n := 2; n <= c.GetTop(); n++ {
		params = append(params, optional(c, n, fmt.Sprint("parameter ", n-1), toParam, nil))
	}
	return c.give(c.wrap("Rules", must(c.toRules(c.Job(), c.Get(1), params...))(c)))
}

// sequence reads a list that may start at index 0, and returns that first index.
func (c call) sequence() (items []int, first int) {
	t, ok := c.Get(1).(*lua.LTable)
	if !ok || t.RawGet(number(0)) == lua.LNil {
		return argument(c, 1, "list", func(v lua.LValue) ([]int, error) { return toList(v, toInt) }), 1
	}
	return must(toItems(t, 0, toInt))(c), 0
}

func observePeriod(c call) int {
	list, first := c.sequence()
	seen, found := solve.Observe(list)
	if !found {
		return c.give(lua.LNil)
	}
	return c.give(number(seen.Period), number(first+seen.Start), number(seen.Saltus))
}
