package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/nim/scripted"
)

var opponentSection = bind.Section{
	Name: "opponent", Class: "Opponent", Title: "Loaded opponents", Noun: "an opponent",
	About: "An opponent's script returns function(g), which returns a move or the game one move on. " +
		"Or it returns a table with that function as choose, and perhaps start(g, seat) " +
		"and finish(g, seat). A loaded opponent comes from nim.opponent, and keeps what it learns from game to game.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("opponent: " + selfOpponent(c).Name())) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "opponent.name",
			Sig:     "string",
			Help:    "Its file's name, without .lua, and with any parameters.",
			Example: `nim.opponent("scripts/four.lua").name --> four`,
			Run:     func(c bind.Call) int { return c.Give(lua.LString(selfOpponent(c).Name())) },
		},
		{
			Name:    "opponent.about",
			Sig:     "string?",
			Help:    "The line that it gives about itself.",
			Example: `nim.opponent{choose = print, about = "a test"}.about --> a test`,
			Run:     func(c bind.Call) int { return c.Give(bind.TextOrNil(selfOpponent(c).About)) },
		},
		{
			Name:    "opponent:choose",
			Sig:     "(g: Game): Move",
			Help:    "Asks it for its move in g, and gives the whole legal move. g is unchanged, and what would be a forfeit is an error.",
			Example: `nim.opponent("four"):choose(nim.new(7)).to --> {4}`,
			Run:     askOpponent,
		},
	},
}

func selfOpponent(c bind.Call) *scripted.Opponent {
	return bind.Self[*scripted.Opponent](c, "an opponent")
}

func askOpponent(c bind.Call) int {
	o, h := selfOpponent(c).CalledBy(libraryOf(c).Interpreter), bind.Argument(c, 2, "g", toGame)
	return c.Give(convert.MoveTable(c.LState, bind.Must(o.Ask(c.Job(), h))(c), 0))
}
