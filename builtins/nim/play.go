package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/present/play"
)

// playFunctions are the functions of nim that play with the user.
var playFunctions = []bind.Builtin{
	{
		Name:    "nim.play",
		Sig:     "(opponent?: AnyOpponent, g?: Game, seat?: 1|2): Game",
		Help:    "The interactive game, with you in that seat (1). It returns g, finished or as it stood when you quit.",
		Example: "done = nim.play(\"naive\", nim.new(3))\n3\ndone.winner --> 1",
		Run:     playGame,
	},
}

// DefaultOpponent is whom a person plays unless they name another.
const DefaultOpponent = "smart_ai"

func playGame(c bind.Call) int {
	console, name := needUser(c).Console(), c.Get(1)
	if name == lua.LNil {
		name = lua.LString(DefaultOpponent)
	}
	opponent, start, seat := bind.Must(toOpponent(c, name, "opponent"))(c), startArgument(c, 2), bind.Optional(c, 3, "seat", toSeat, 1)
	g := bind.Must(play.Play(solverJob(c), console, opponent, start.analyzer, start.Game, seat))(c)
	if h, given := bind.Unwrap[*handle](c.Get(2)); given {
		h.Game = g
		return c.Give(c.Get(2))
	}
	return c.Give(libraryOf(c).wrapGame(start.analyzer, g, nil))
}
