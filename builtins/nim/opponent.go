package nim

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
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
	// Oracle solves the game in its hand.
	Oracle Oracle

	lab                   *Lab
	name                  string
	self                  *lua.LTable
	choose, start, finish *lua.LFunction
}

func (l *Lab) readOpponent(name string, v lua.LValue) (*Opponent, error) {
	if o, ok := unwrap[*Opponent](v); ok {
		return o, nil
	}
	o := &Opponent{lab: l, name: name, Oracle: solveUncharged}
	switch v := v.(type) {
	case *lua.LFunction:
		o.choose = v
		return o, nil
	case *lua.LTable:
		o.self = v
	default:
		return nil, fmt.Errorf("an opponent is a function, or a table with choose, and this gives %s", show(v))
	}
	keys := []key{into("choose", &o.choose, toFunction), into("about", &o.About, toText)}
	for _, k := range []key{into("start", &o.start, toFunction), into("finish", &o.finish, toFunction)} {
		// A script's globals may well include a start that is no hook.
		if o.self != l.lua.State().G.Global || o.self.RawGetString(k.name).Type() == lua.LTFunction {
			keys = append(keys, k)
		}
	}
	for _, k := range keys {
		if err := k.read(o.self.RawGetString(k.name)); err != nil {
			return nil, err
		}
	}
	if slip := misspeltChoose(o.self); o.choose == nil && slip != "" {
		return nil, &KeyError{slip, fmt.Errorf("unknown key %q; did you mean \"choose\"?", slip)}
	} else if o.choose == nil {
		return nil, errors.New("an opponent's table needs a function choose")
	}
	return o, nil
}

func solveUncharged(job *limits.Job, g *game.Game, q solve.Question) (a solve.Answer, err error) {
	job.Pause(func() time.Duration {
		a, err = solve.Ask(job, g, q)
		return 0
	})
	return a, err
}

// Name implements arena.Player.
func (o *Opponent) Name() string { return o.name }

// Place implements arena.Player.
func (o *Opponent) Place() string { return o.lab.lua.Blame(o.choose, errors.New("")).Error() }

// Has reports whether it has start and finish functions.
func (o *Opponent) Has() (start, finish bool) { return o.start != nil, o.finish != nil }

// run calls one of its functions on a copy of g, against the clock.
func (o *Opponent) run(job *limits.Job, fn *lua.LFunction, g *game.Game, more ...lua.LValue) (out []lua.LValue, err error) {
	if fn == nil {
		return nil, nil
	}
	in := append([]lua.LValue{o.lab.wrapGame(g, o.Oracle)}, more...)
	if o.self != nil && !fn.IsG && fn.Proto.NumParameters > 0 && fn.Proto.DbgLocals[0].Name == "self" {
		in = append([]lua.LValue{o.self}, in...) // it was written as a method
	}
	err = job.Timed(o.lab.host.MoveTime(), func(job *limits.Job) (err error) {
		if o.NoSolver {
			job = job.WithoutSolver()
		}
		out, err = o.lab.lua.Call(job, fn, in...)
		return err
	})
	if limit, bare := err.(*limits.LimitError); bare { //nolint:errorlint // a wrapped one has its line
		err = o.lab.lua.Blame(fn, limit)
	}
	return out, arena.Charge(job, arena.ScriptError, err)
}

// Start implements arena.Player.
func (o *Opponent) Start(job *limits.Job, g *game.Game, seat int) error {
	_, err := o.run(job, o.start, g, number(seat))
	return err
}

// Finish implements arena.Player.
func (o *Opponent) Finish(job *limits.Job, g *game.Game, seat int) error {
	_, err := o.run(job, o.finish, g, number(seat))
	return err
}

// Choose implements arena.Player.
func (o *Opponent) Choose(job *limits.Job, g *game.Game) (game.Wanted, error) {
	out, err := o.run(job, o.choose, g)
	if err != nil {
		return game.Wanted{}, err
	}
	out = append(out, lua.LNil, lua.LNil)
	if out[0].Type() == lua.LTTable {
		out[1] = lua.LNil // whatever follows a whole move, such as a search's score
	}
	w, err := toWanted(out[0], out[1])
	if err != nil {
		err = &arena.Fault{Cause: arena.IllegalMove, Err: o.lab.lua.Blame(o.choose, fmt.Errorf("illegal move: %w", err))}
	}
	return w, err
}

var opponentSection = Section{
	Name: "opponent", Class: "Opponent", Title: "Loaded opponents", noun: "an opponent",
	About: "An opponent's script returns function(g), which returns a move, or a table with that as choose and perhaps start(g, seat) " +
		"and finish(g, seat). A loaded opponent comes from nim.opponent, and keeps what it learns from game to game.",
	operators: []Builtin{{Name: "__tostring", run: func(c call) int { return c.give(lua.LString("opponent: " + c.opponent().name)) }}},
	Builtins: []Builtin{
		{
			Name:    "opponent.name",
			Sig:     "string",
			Help:    "Its file's name, without .lua.",
			Example: `nim.opponent("scripts/four.lua").name --> four`,
			run:     func(c call) int { return c.give(lua.LString(c.opponent().name)) },
		},
		{
			Name:    "opponent.about",
			Sig:     "string?",
			Help:    "The line that it gives about itself.",
			Example: `nim.opponent{choose = print, about = "a test"}.about --> a test`,
			run:     func(c call) int { return c.give(textOrNil(c.opponent().About)) },
		},
	},
}

func (c call) opponent() *Opponent { return self[*Opponent](c, "an opponent") }

// toOpponent takes a script's name, a function, a table or a loaded opponent.
// otherwise names one that has no name of its own.
func (c call) toOpponent(v lua.LValue, otherwise string) (*Opponent, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := c.host.Load(c.Job(), string(name), nil, OpponentKind)
		if err != nil {
			return nil, err
		}
		return script.Opponent, nil
	}
	if t, ok := v.(*lua.LTable); ok {
		name, _ := t.RawGetString("name").(lua.LString)
		otherwise = cmp.Or(string(name), otherwise)
	}
	return c.readOpponent(otherwise, v)
}

// Enter makes an entrant of an opponent that stays in this process, as it is.
func Enter(o *Opponent, noSolver bool) arena.Entrant {
	entered := *o
	entered.NoSolver = noSolver && !o.Bundled
	return arena.Entrant{Name: o.name, Load: func(*limits.Job, uint64, sync.Locker) (arena.Player, error) { return &entered, nil }}
}
