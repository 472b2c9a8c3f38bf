package nim

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/playout"
	"nimlab/builtins/nim/scripted"
)

// searchMethods are the methods of a game for an opponent that searches or samples by itself.
var searchMethods = []bind.Builtin{
	{
		Name:    "g:children",
		Sig:     `(): Game[]`,
		Help:    "The games one move on, in the order of g:moves(), but with no move tables made. An opponent may return one of them as its move.",
		Example: `nim.new():children()[3].tokens --> 9`,
		Run:     children,
	},
	{
		Name:    "g:copy",
		Sig:     `(): Game`,
		Help:    "The same game, to change freely: a move taken in one leaves the other as it was.",
		Example: "g = nim.new() g:copy():take(3)\ng.tokens --> 12",
		Run:     func(c bind.Call) int { return c.Give(c.Wrap("Game", new(*selfGame(c)))) },
	},
	{
		Name:    "g:key",
		Sig:     "(): string",
		Help:    "A string that is safe as a memo key under any rules. It holds the turn, and no other field that the rules cannot read.",
		Example: "nim.new():after(1):after(2):key() == nim.new(9):key() --> true",
		Run:     func(c bind.Call) int { return c.Give(lua.LString(selfGame(c).Key())) },
	},
	{
		Name:    "g:mover_key",
		Sig:     `(): string`,
		Help:    "Like g:key(), but the same for both seats wherever the rules treat them alike. Use it for a score that is from the view of the player to move.",
		Example: `nim.new():after(3):mover_key() == nim.new(9):mover_key() --> true`,
		Run:     func(c bind.Call) int { return c.Give(lua.LString(selfGame(c).MoverKey())) },
	},
	{
		Name:    "g:random_move",
		Sig:     `(): Move?`,
		Help:    "A legal move, each equally likely, or nil once the game is over. It follows math.randomseed, and does not list a huge heap.",
		Example: `nim.new(1):random_move().count --> 1`,
		Run:     randomMove,
	},
	{
		Name:    "g:playouts",
		Sig:     `(n: integer): integer, integer, integer`,
		Help:    "Plays n random games from here, and counts the wins, draws and losses for the player to move. It is not the solver.",
		Example: "nim.new(1):playouts(100) --> 100\t0\t0",
		Run:     playouts,
	},
}

func children(c bind.Call) int {
	h := selfGame(c)
	games, err := h.Children(c.Job())
	c.Check(h.Excuse(err))
	handles, list := make([]scripted.Handle, len(games)), c.CreateTable(len(games), 0)
	for i := range games {
		handles[i] = scripted.Handle{Game: &games[i], Analyzer: h.Analyzer, Oracle: h.Oracle}
		list.RawSetInt(i+1, c.Wrap("Game", &handles[i]))
	}
	return c.Give(list)
}

func randomMove(c bind.Call) int {
	h := selfGame(c)
	if h.Over() {
		return c.Give(lua.LNil)
	}
	m, err := h.RandomMove(c.Job(), rand.New(rand.NewPCG(c.Lua.Draw(), 0)))
	c.Check(h.Excuse(err))
	return c.Give(convert.MoveTable(c.LState, m, 0))
}

func playouts(c bind.Call) int {
	h := selfGame(c)
	tally, err := playout.Play(c.Job(), h.Game, bind.Argument(c, 2, "n", bind.ToCount), c.Lua.Draw())
	c.Check(h.Excuse(err))
	return c.Give(bind.Number(tally[game.Won]), bind.Number(tally[game.Drawn]), bind.Number(tally[game.Lost]))
}
