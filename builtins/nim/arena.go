package nim

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/scripted"
)

// matchFunctions are the functions of nim that load an opponent and try it.
var matchFunctions = []bind.Builtin{
	{
		Name:    "nim.opponent",
		Sig:     "(opponent: AnyOpponent): Opponent",
		Help:    "Loads an opponent that keeps what it learns from game to game. A script's parameters follow a colon, as in \"mcts:200\".",
		Example: `nim.opponent("matchbox") --> opponent: matchbox`,
		Run:     keepOpponent,
	},
	{
		Name: "nim.match",
		Sig:  "(a: AnyOpponent, b: AnyOpponent, g?: Game): Game",
		Help: "Plays a, moving first, against b on a copy of g, silently, and returns that copy. The seats never share a table or a loaded opponent: " +
			"a script without start and finish is loaded again for b, and any other is refused.",
		Example: `nim.match("naive", "smart_ai").winner --> 2`,
		Run:     match,
	},
	{
		Name: "nim.verify",
		Sig:  "(opponent: AnyOpponent, g?: Game, options?: {solver?: boolean, sample?: integer}): boolean?, Game?, Move?, string?",
		Help: "Tries an opponent in every reachable position. Gives true, or false, the smallest game where it goes wrong, and its move. " +
			"After a forfeit the move is nil, and the cause follows. The first result is nil for one that passed only a sample, of a game too large to try whole.",
		Example: `select(2, nim.verify("naive")).tokens --> 6`,
		Run:     verify,
	},
	{
		Name: "nim.time_left",
		Sig:  "(): number",
		Help: "The seconds that an opponent has left for this move, or for its start or finish, on the clock that enforces the limit. " +
			"Anywhere else it is math.huge.",
		Example: "nim.time_left() == math.huge --> true",
		Run:     timeLeft,
	},
}

func opponentArgument(c bind.Call, n int, otherwise string) *scripted.Opponent {
	return bind.Must(libraryOf(c).ToOpponent(c.Job(), c.Get(n), otherwise))(c)
}

func keepOpponent(c bind.Call) int {
	o := opponentArgument(c, 1, "opponent")
	o.Kept = true
	return c.Give(c.Wrap("Opponent", o))
}

// startArgument returns argument n, or the default game.
func startArgument(c bind.Call, n int) *scripted.Handle {
	if c.Get(n) != lua.LNil {
		return bind.Argument(c, n, "g", toGame)
	}
	a := bind.Must(solve.FromSpec(game.Spec{}))(c)
	return &scripted.Handle{Game: bind.Must(lab.NewGame(c.Job(), a))(c).Start, Analyzer: a}
}

func timeLeft(c bind.Call) int {
	left, timed := c.Job().TimeLeft()
	if !timed || !libraryOf(c).IsPlaying() {
		return c.Give(lua.LNumber(math.Inf(1)))
	}
	return c.Give(lua.LNumber(left.Seconds()))
}

func match(c bind.Call) int {
	start := startArgument(c, 3)
	a, b := opponentArgument(c, 1, "the first opponent"), opponentArgument(c, 2, "the second opponent")
	if a == b {
		b = bind.Must(a.Twin(c.Job(), libraryOf(c).Interpreter))(c)
	}
	m := arena.NewMatch(start.Analyzer, start.Game, a.CalledBy(libraryOf(c).Interpreter), b.CalledBy(libraryOf(c).Interpreter))
	c.Check(m.Run(c.Job(), nil))
	if m.Forfeit != nil && libraryOf(c).InHook() { // it may be for using chance, which must not pass for a result
		c.Fail("%s", m.Game.Reason)
	}
	return c.Give(libraryOf(c).WrapGame(m.Analyzer, m.Game, nil))
}

// sourceOf finds the opponents that v names, or enters v itself under the name otherwise.
func sourceOf(c bind.Call, v lua.LValue, otherwise string) lab.Source {
	user := needUser(c)
	return func(job *limits.Job, options lab.EntryOptions) ([]arena.Entrant, error) {
		if name, ok := v.(lua.LString); ok {
			return user.Entrants(job, string(name), options)
		}
		o, err := libraryOf(c).ToOpponent(c.Job(), v, otherwise)
		if err != nil {
			return nil, err
		}
		return []arena.Entrant{scripted.Enter(o, options)}, nil
	}
}

// solverKey is the option that opens or closes the solver to the players.
func solverKey(options *lab.EntryOptions) bind.Key {
	return bind.Into("solver", &options.Solver, bind.Pointer(bind.ToBool))
}

func verify(c bind.Call) int {
	start := startArgument(c, 2)
	q := lab.Verify{Game: start.Asked(), Seed: c.Lua.Draw()}
	q.Sources = []lab.Source{sourceOf(c, c.Get(1), "opponent")}
	c.ReadOptions(3, solverKey(&q.EntryOptions), bind.Into("sample", &q.Sample, bind.ToCount))
	verdict := bind.Must(q.Ask(c.SolverJob()))(c)
	mistake := verdict.Mistake
	if mistake == nil && verdict.Sampled {
		return c.Give(lua.LNil, lua.LNil, lua.LNil, lua.LString(fmt.Sprintf("it passed a sample of %d positions", verdict.Covered)))
	}
	if mistake == nil {
		return c.Give(lua.LTrue)
	}
	failed := libraryOf(c).WrapGame(start.Analyzer, mistake.Game, nil)
	if mistake.Forfeit != nil {
		return c.Give(lua.LFalse, failed, lua.LNil, lua.LString(mistake.Forfeit.Error()))
	}
	return c.Give(lua.LFalse, failed, convert.MoveTable(c.LState, mistake.Step.Move, 0))
}
