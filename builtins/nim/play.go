package nim

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/nim/scripted"
	"nimlab/builtins/present/play"
)

// playFunctions are the functions of nim that need the user: their console, or their files.
var playFunctions = slices.Concat([]bind.Builtin{
	{
		Name:    "nim.play",
		Sig:     "(opponent?: AnyOpponent, g?: Game, seat?: 1|2): Game",
		Help:    "The interactive game, with you in that seat (1). It returns g, finished or as it stood when you quit.",
		Example: "done = nim.play(\"naive\", nim.new(3))\n3\ndone.winner --> 1",
		Run:     playGame,
	},
}, lessonFunctions, dataFunctions)

// DefaultOpponent is whom a person plays unless they name another.
const DefaultOpponent = "smart_ai"

// sittingArguments reads the arguments that set up a game, given their numbers.
func sittingArguments(c bind.Call, opponent, start, seat int) play.Sitting {
	name := c.Get(opponent)
	if name == lua.LNil {
		name = lua.LString(DefaultOpponent)
	}
	player, h := bind.Must(libraryOf(c).ToOpponent(c.Job(), name, "opponent"))(c), startArgument(c, start)
	return play.Sitting{Analyzer: h.Analyzer, Start: h.Game, Opponent: player, Seat: bind.Optional(c, seat, "seat", convert.ToSeat, 1)}
}

func playGame(c bind.Call) int {
	console, sitting := needUser(c).Console(), sittingArguments(c, 1, 2, 3)
	g := bind.Must(sitting.Play(c.SolverJob(), console))(c)
	if h, given := bind.Unwrap[*scripted.Handle](c.Get(2)); given {
		h.Game = g
		return c.Give(c.Get(2))
	}
	return c.Give(libraryOf(c).WrapGame(sitting.Analyzer, g, nil))
}
