package nim

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Opponent is an arena.Player made of Lua functions.
type Opponent struct {
	About string
	// Bundled says that it is one of the bundled scripts, unchanged.
	Bundled bool
	// NoSolver closes the solver to it.
	NoSolver bool
	// Oracle solves the game in its hand. If it is nil, the analyzer of that game does.
	Oracle Oracle

	library               *Library
	name                  string
	self                  *lua.LTable
	choose, start, finish *lua.LFunction
}

func (l *Library) readOpponent(name string, v lua.LValue) (*Opponent, error) {
	if o, ok := bind.Unwrap[*Opponent](v); ok {
		return o, nil
	}
	o := &Opponent{library: l, name: name}
	switch v := v.(type) {
	case *lua.LFunction:
		o.choose = v
		return o, nil
	case *lua.LTable:
		o.self = v
	default:
		return nil, fmt.Errorf("an opponent is a function, or a table with choose, and this gives %s", bind.Show(v))
	}
	keys := []bind.Key{bind.Into("choose", &o.choose, bind.ToFunction), bind.Into("about", &o.About, bind.ToText)}
	for _, k := range []bind.Key{bind.Into("start", &o.start, bind.ToFunction), bind.Into("finish", &o.finish, bind.ToFunction)} {
		// A script's globals may well include a start that is no hook.
		if o.self != l.Lua.State().G.Global || o.self.RawGetString(k.Name).Type() == lua.LTFunction {
			keys = append(keys, k)
		}
	}
	for _, k := range keys {
		if err := k.Read(o.self.RawGetString(k.Name)); err != nil {
			return nil, err
		}
	}
	if slip := misspeltChoose(o.self); o.choose == nil && slip != "" {
		return nil, &bind.KeyError{Key: slip, Err: fmt.Errorf("unknown key %q; did you mean \"choose\"?", slip)}
	} else if o.choose == nil {
		return nil, errors.New("an opponent's table needs a function choose")
	}
	return o, nil
}

// uncharged returns an oracle whose time is not counted against the opponent that asks.
func uncharged(a *solve.Analyzer) Oracle {
	return func(job *limits.Job, g *game.Game, q solve.Question) (answer solve.Answer, err error) {
		job.Pause(func() time.Duration {
			answer, err = a.Answer(job, g, q)
			return 0
		})
		return answer, err
	}
}

// Name implements arena.Player.
func (o *Opponent) Name() string { return o.name }

// Place implements arena.Player.
func (o *Opponent) Place() string { return o.library.Lua.Blame(o.choose, errors.New("")).Error() }

// Has reports whether it has start and finish functions.
func (o *Opponent) Has() (start, finish bool) { return o.start != nil, o.finish != nil }

// run calls one of its functions on a copy of g, against the clock.
func (o *Opponent) run(job *limits.Job, fn *lua.LFunction, a *solve.Analyzer, g *game.Game, more ...lua.LValue) (out []lua.LValue, err error) {
	if fn == nil {
		return nil, nil
	}
	oracle := o.Oracle
	if oracle == nil {
		oracle = uncharged(a)
	}
	in := append([]lua.LValue{o.library.wrapGame(a, g, oracle)}, more...)
	if o.self != nil && !fn.IsG && fn.Proto.NumParameters > 0 && fn.Proto.DbgLocals[0].Name == "self" {
		in = append([]lua.LValue{o.self}, in...) // it was written as a method
	}
	err = job.Timed(o.library.scripts.MoveTime(), func(job *limits.Job) (err error) {
		if o.NoSolver {
			job = job.WithoutSolver()
		}
		out, err = o.library.Lua.Call(job, fn, in...)
		return err
	})
	if limit, bare := err.(*limits.LimitError); bare { //nolint:errorlint // a wrapped one has its line
		err = o.library.Lua.Blame(fn, limit)
	}
	return out, arena.Charge(job, arena.ScriptError, err)
}

// Start implements arena.Player.
func (o *Opponent) Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error {
	_, err := o.run(job, o.start, a, g, bind.Number(seat))
	return err
}

// Finish implements arena.Player.
func (o *Opponent) Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error {
	_, err := o.run(job, o.finish, a, g, bind.Number(seat))
	return err
}

// Choose implements arena.Player.
func (o *Opponent) Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	out, err := o.run(job, o.choose, a, g)
	if err != nil {
		return game.MoveRequest{}, err
	}
	out = append(out, lua.LNil, lua.LNil)
	if out[0].Type() == lua.LTTable {
		out[1] = lua.LNil // whatever follows a whole move, such as a search's score
	}
	w, err := toMoveRequest(out[0], out[1])
	if err != nil {
		err = &arena.Fault{Cause: arena.IllegalMove, Err: o.library.Lua.Blame(o.choose, fmt.Errorf("illegal move: %w", err))}
	}
	return w, err
}

var opponentSection = bind.Section{
	Name: "opponent", Class: "Opponent", Title: "Loaded opponents", Noun: "an opponent",
	About: "An opponent's script returns function(g), which returns a move, or a table with that as choose and perhaps start(g, seat) " +
		"and finish(g, seat). A loaded opponent comes from nim.opponent, and keeps what it learns from game to game.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("opponent: " + selfOpponent(c).name)) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "opponent.name",
			Sig:     "string",
			Help:    "Its file's name, without .lua.",
			Example: `nim.opponent("scripts/four.lua").name --> four`,
			Run:     func(c bind.Call) int { return c.Give(lua.LString(selfOpponent(c).name)) },
		},
		{
			Name:    "opponent.about",
			Sig:     "string?",
			Help:    "The line that it gives about itself.",
			Example: `nim.opponent{choose = print, about = "a test"}.about --> a test`,
			Run:     func(c bind.Call) int { return c.Give(bind.TextOrNil(selfOpponent(c).About)) },
		},
	},
}

func selfOpponent(c bind.Call) *Opponent { return bind.Self[*Opponent](c, "an opponent") }

// toOpponent takes a script's name, a function, a table or a loaded opponent.
// otherwise names one that has no name of its own.
func toOpponent(c bind.Call, v lua.LValue, otherwise string) (*Opponent, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := libraryOf(c).scripts.Load(c.Job(), string(name), nil, OpponentKind)
		if err != nil {
			return nil, err
		}
		return script.Opponent, nil
	}
	if t, ok := v.(*lua.LTable); ok {
		name, _ := t.RawGetString("name").(lua.LString)
		otherwise = cmp.Or(string(name), otherwise)
	}
	return libraryOf(c).readOpponent(otherwise, v)
}

// Enter makes an entrant of an opponent that stays in this process, as it is.
func Enter(o *Opponent, noSolver bool) arena.Entrant {
	entered := *o
	entered.NoSolver = noSolver && !o.Bundled
	return arena.Entrant{Name: o.name, Load: func(*limits.Job, uint64, sync.Locker) (arena.Player, error) { return &entered, nil }}
}
