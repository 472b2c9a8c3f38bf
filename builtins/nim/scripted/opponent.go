package scripted

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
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
	// Kept says that a script holds on to it from game to game.
	Kept bool
	// Returned is where the return statement is that gave its latest move.
	Returned Place

	interpreter           *Interpreter
	name                  string
	script                string // the name that it was loaded by, or ""
	withoutChance         bool
	self                  *lua.LTable // the table that holds its functions, or nil
	choose, start, finish *lua.LFunction
}

// ToOpponent takes a script's name, a function, a table or a loaded opponent.
// otherwise names one that has no name of its own.
func (in *Interpreter) ToOpponent(job *limits.Job, v lua.LValue, otherwise string) (*Opponent, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := in.scripts.Load(job, string(name), nil, OpponentKind)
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
	return in.readOpponent(otherwise, v)
}

// readOpponent takes a function, a table with choose, or a loaded opponent.
func (in *Interpreter) readOpponent(name string, v lua.LValue) (*Opponent, error) {
	if o, ok := bind.Unwrap[*Opponent](v); ok {
		return o, nil
	}
	o := &Opponent{interpreter: in, name: name}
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
		if o.self != in.Lua.State().G.Global || o.self.RawGetString(k.Name).Type() == lua.LTFunction {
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

// Twin returns the opponent that takes the other seat when o plays itself: its script, loaded again by
// the caller. That is o itself if it has no script, or if it learns and so would be another player if loaded afresh.
func (o *Opponent) Twin(job *limits.Job, caller *Interpreter) (*Opponent, error) {
	if o.script == "" || o.start != nil || o.finish != nil {
		return o, nil
	}
	return caller.ToOpponent(job, lua.LString(o.script), "")
}

// CalledBy returns the opponent as a builtin may use it. A hook's ban on chance holds for whatever it calls.
func (o *Opponent) CalledBy(caller *Interpreter) *Opponent {
	if !caller.InHook() {
		return o
	}
	limited := *o
	limited.withoutChance = true
	return &limited
}

// Ask returns its move in a game that a script holds. Inside a move it runs on the clock of
// the opponent that asks, and has no more access than that one.
func (o *Opponent) Ask(job *limits.Job, h *Handle) (game.Move, error) {
	if h.Over() {
		return game.Move{}, errors.New("the game is over")
	}
	if err := o.checkOpen(job); err != nil {
		return game.Move{}, err
	}
	var results []lua.LValue
	var err error
	if _, timed := job.TimeLeft(); timed {
		results, err = o.enterLua(job, o.choose, h, nil)
	} else {
		results, err = o.callTimed(job, o.choose, &Handle{h.Game, h.Analyzer, o.uncharged(h.Analyzer)}, nil)
	}
	if blameless, ok := errors.AsType[*arena.Blameless](err); ok && h.Oracle == nil {
		err = blameless.Err // the game is the caller's own, so its failure is too
	}
	if err != nil {
		return game.Move{}, err
	}
	wanted, err := o.readMove(h.Game, results)
	if err != nil {
		return game.Move{}, err
	}
	move, err := h.Resolve(job, wanted)
	if _, illegal := errors.AsType[*game.IllegalError](err); illegal && !game.IsRulesError(err) {
		err = fmt.Errorf("%sillegal move: %w", o.Place(), err)
	}
	return move, h.Excuse(err)
}
