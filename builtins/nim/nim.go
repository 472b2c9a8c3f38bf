package nim

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim/analysis"
	"nimlab/builtins/nim/proofs"
	"nimlab/builtins/numbers"
)

var nimSection = bind.Section{
	Name: "nim", Title: "nim",
	About: "Games, rules and opponents. An opponent is a script's name, a function, a table with choose, or a loaded opponent.",
	Builtins: slices.Concat(gameFunctions, playFunctions, matchFunctions, classFunctions, analysis.SequenceFunctions, proofs.Functions, plotFunctions,
		[]bind.Builtin{numbers.ValueFunction}),
}

// gameFunctions are the functions of nim that make games and rules.
var gameFunctions = []bind.Builtin{
	{
		Name:    "nim.new",
		Sig:     "(start?: integer|GameTable|Rules): Game",
		Help:    "A new game: by default 12 tokens, take 1 to 3, the last token wins. A table has the keys of nim.rules, and rules and turn.",
		Example: "nim.new{tokens = 21, moves = {1, 3, 4}, misere = true}.tokens --> 21",
		Run:     newGame,
	},
	{
		Name:    "nim.take",
		Sig:     "(g: Game, move: integer|Move, heap?: integer): Game",
		Help:    "Makes a move, and returns g. An illegal move is an error that says what is legal, and leaves g as it was.",
		Example: "nim.take(nim.new{heaps = {3, 4, 5}}, 2, 3).heaps --> {3, 4, 3}",
		Run:     take,
	},
	{
		Name:    "nim.rules",
		Sig:     "(rules: RulesTable|Rules|string, ...: number|string): Rules",
		Help:    "Rules from a table of keys, from a script and its parameters, or from an octal code.",
		Example: `nim.rules("st_wythoff", 2, 3):outcome{1, 5} --> loss`,
		Run:     newRules,
	},
}

func newGame(c bind.Call) int {
	c.AtMost(1, "several heaps go in a list, as in nim.new{heaps = {3, 4, 5}}")
	var a *solve.Analyzer
	turn := 1
	if given, ok := bind.Unwrap[*solve.Analyzer](c.Get(1)); ok {
		a = given
	} else if c.Get(1).Type() == lua.LTTable {
		a = bind.Must(libraryOf(c).RulesReader(c.Job()).Variation(c.Get(1), bind.Into("turn", &turn, convert.ToSeat)))(c)
	} else {
		a = bind.Must(solve.FromSpec(game.Spec{Start: game.Heaps{bind.Optional(c, 1, "tokens", bind.ToCount, game.DefaultTokens)}}))(c)
	}
	return c.Give(libraryOf(c).WrapGame(a, bind.Must(a.Rules.Begin(c.Job(), a.Rules.Start, turn))(c), nil))
}

func newRules(c bind.Call) int {
	var params []any
	for n := 2; n <= c.GetTop(); n++ {
		params = append(params, bind.Optional(c, n, fmt.Sprint("parameter ", n-1), toParam, nil))
	}
	return c.Give(c.Wrap("Rules", bind.Must(libraryOf(c).RulesReader(c.Job()).Rules(c.Get(1), params...))(c)))
}

func toParam(v lua.LValue) (any, error) {
	if b, ok := v.(lua.LBool); ok {
		return bool(b), nil
	}
	return convert.ToState(v)
}
