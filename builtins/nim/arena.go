package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// matchFunctions are the functions of nim that load an opponent and try it.
var matchFunctions = []bind.Builtin{
	{
		Name:    "nim.opponent",
		Sig:     "(opponent: AnyOpponent): Opponent",
		Help:    "Loads an opponent that keeps what it learns from game to game.",
		Example: `nim.opponent("matchbox") --> opponent: matchbox`,
		Run:     func(c bind.Call) int { return c.Give(c.Wrap("Opponent", opponentArgument(c, 1, "opponent"))) },
	},
	{
		Name:    "nim.match",
		Sig:     "(a: AnyOpponent, b: AnyOpponent, g?: Game): Game",
		Help:    "Plays a, moving first, against b on a copy of g, silently, and returns that copy.",
		Example: `nim.match("naive", "smart_ai").winner --> 2`,
		Run:     match,
	},
	{
		Name: "nim.verify",
		Sig:  "(opponent: AnyOpponent, g?: Game, options?: {solver: boolean}): boolean, Game?, Move?, string?",
		Help: "Tries an opponent in every reachable position. Gives true, or false, the smallest game where it goes wrong, and its move. " +
			"After a forfeit the move is nil, and the cause follows.",
		Example: `select(2, nim.verify("naive")).tokens --> 6`,
		Run:     verify,
	},
}

func opponentArgument(c bind.Call, n int, otherwise string) *Opponent {
	return bind.Must(toOpponent(c, c.Get(n), otherwise))(c)
}

// startArgument returns argument n, or the default game.
func startArgument(c bind.Call, n int) *handle {
	if c.Get(n) != lua.LNil {
		return bind.Argument(c, n, "g", toGame)
	}
	r := bind.Must(game.NewRuleset(game.Spec{}))(c)
	return &handle{Game: bind.Must(game.New(c.Job(), r, r.At(r.Start)))(c), analyzer: solve.NewAnalyzer(r)}
}

func match(c bind.Call) int {
	start := startArgument(c, 3)
	m := arena.NewMatch(start.analyzer, start.Game, opponentArgument(c, 1, "the first opponent"), opponentArgument(c, 2, "the second opponent"))
	c.Check(m.Run(c.Job(), nil))
	return c.Give(libraryOf(c).wrapGame(m.Analyzer, m.Game, nil))
}

// findEntrants finds the opponents that v names, or enters v itself. done ends their processes.
func findEntrants(c bind.Call, v lua.LValue, otherwise string, noSolver bool) (_ []arena.Entrant, done func(), _ error) {
	if name, ok := v.(lua.LString); ok {
		return needUser(c).Entrants(string(name), noSolver)
	}
	o, err := toOpponent(c, v, otherwise)
	if err != nil {
		return nil, nil, err
	}
	return []arena.Entrant{Enter(o, noSolver)}, func() {}, nil
}

func verify(c bind.Call) int {
	start, open := startArgument(c, 2), true
	needUser(c)
	if c.Get(3) != lua.LNil {
		c.Check(bind.ReadKeys(c.Get(3), bind.Into("solver", &open, bind.ToBool)))
	}
	entrants, done, err := findEntrants(c, c.Get(1), "opponent", !open)
	c.Check(err)
	defer done()
	v := bind.Must(arena.VerifyEntrant(solverJob(c), entrants, start.analyzer, start.Game, c.Lua.Draw()))(c)
	switch {
	case v.Failed == nil:
		return c.Give(lua.LTrue)
	case v.Forfeit != nil:
		return c.Give(lua.LFalse, libraryOf(c).wrapGame(start.analyzer, v.Failed, nil), lua.LNil, lua.LString(v.Forfeit.Error()))
	}
	return c.Give(lua.LFalse, libraryOf(c).wrapGame(start.analyzer, v.Failed, nil), moveTable(c.LState, v.Step.Move, 0))
}
