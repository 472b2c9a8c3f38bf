package nim

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

// Opponent is an arena.Player made of Lua functions.
type Opponent struct {
	About string
	// Bundled says that it is one of the bundled scripts, unchanged.
	Bundled bool
	// Access is the most that it may ask. It never has more than whoever calls it.
	Access limits.Access
	// Oracle solves the game in its hand. If it is nil, the analyzer of that game does.
	Oracle Oracle

	library               *Library
	name                  string
	script                string // the name that it was loaded by, or ""
	kept                  bool   // by nim.opponent, from game to game
	withoutChance         bool
	self                  *lua.LTable // the table that holds its functions, or nil
	choose, start, finish *lua.LFunction
	returned              Place // where its latest move came from
}

// readOpponent takes a function, a table with choose, or a loaded opponent.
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
	if o.choose != nil {
		return o, nil
	}
	if slip := misspeltChoose(o.self); slip != "" {
		return nil, &bind.KeyError{Key: slip, Err: fmt.Errorf("unknown key %q; did you mean \"choose\"?", slip)}
	}
	return nil, errors.New("an opponent's table needs a function choose")
}

var opponentSection = bind.Section{
	Name: "opponent", Class: "Opponent", Title: "Loaded opponents", Noun: "an opponent",
	About: "An opponent's script returns function(g), which returns a move or the game one move on. " +
		"Or it returns a table with that function as choose, and perhaps start(g, seat) " +
		"and finish(g, seat). A loaded opponent comes from nim.opponent, and keeps what it learns from game to game.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("opponent: " + selfOpponent(c).name)) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "opponent.name",
			Sig:     "string",
			Help:    "Its file's name, without .lua, and with any parameters.",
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
		{
			Name:    "opponent:choose",
			Sig:     "(g: Game): Move",
			Help:    "Asks it for its move in g, and gives the whole legal move. g is unchanged, and what would be a forfeit is an error.",
			Example: `nim.opponent("four"):choose(nim.new(7)).to --> {4}`,
			Run:     askOpponent,
		},
	},
}

func selfOpponent(c bind.Call) *Opponent { return bind.Self[*Opponent](c, "an opponent") }

// calledBy returns the opponent as a builtin may use it. A hook's ban on chance holds for whatever it calls.
func (o *Opponent) calledBy(c bind.Call) *Opponent {
	if !libraryOf(c).InHook() {
		return o
	}
	limited := *o
	limited.withoutChance = true
	return &limited
}

// askOpponent is o:choose(g). Inside a move it runs on the clock of the opponent that
// asks, and has no more access than that one.
func askOpponent(c bind.Call) int {
	o, h := selfOpponent(c).calledBy(c), bind.Argument(c, 2, "g", toGame)
	if h.Over() {
		c.Fail("the game is over")
	}
	c.Check(o.checkOpen(c.Job()))
	asked := *h
	if _, timed := c.Job().TimeLeft(); !timed {
		asked.oracle = o.uncharged(h.analyzer)
	}
	results, err := o.call(c.Job(), o.choose, &asked)
	if blameless, ok := errors.AsType[*arena.Blameless](err); ok && h.oracle == nil {
		err = blameless.Err // the game is the caller's own, so its failure is too
	}
	c.Check(err)
	move, err := h.Resolve(c.Job(), bind.Must(o.readMove(h.Game, results))(c))
	if _, illegal := errors.AsType[*game.IllegalError](err); illegal && !arena.IsRulesError(err) {
		err = fmt.Errorf("%sillegal move: %w", o.Place(), err)
	}
	c.Check(h.excuse(err))
	return c.Give(convert.MoveTable(c.LState, move, 0))
}

// toOpponent takes a script's name, a function, a table or a loaded opponent.
// otherwise names one that has no name of its own.
func toOpponent(c bind.Call, v lua.LValue, otherwise string) (*Opponent, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := libraryOf(c).scripts.Load(c.Job(), string(name), nil, OpponentKind)
		if err != nil {
			return nil, err
		}
		script.Opponent.script = string(name)
		return script.Opponent, nil
	}
	if t, ok := v.(*lua.LTable); ok {
		name, _ := t.RawGetString("name").(lua.LString)
		otherwise = cmp.Or(string(name), otherwise)
	}
	return libraryOf(c).readOpponent(otherwise, v)
}
