package nim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/report"
)

// DefaultOpponent is whom a person plays unless they name another.
const DefaultOpponent = "smart_ai"

func (c call) player(n int, otherwise string) *Opponent {
	return must(c.toOpponent(c.Get(n), otherwise))(c)
}

// start returns argument n, or the default game.
func (c call) start(n int) *game.Game {
	if c.Get(n) != lua.LNil {
		return argument(c, n, "g", toGame)
	}
	r := must(game.NewRules(game.Spec{}))(c)
	return must(game.New(c.Job(), r, r.At(r.Start)))(c)
}

func playGame(c call) int {
	console, name := c.needDesk().Console(), c.Get(1)
	if name == lua.LNil {
		name = lua.LString(DefaultOpponent)
	}
	opponent, g, seat := must(c.toOpponent(name, "opponent"))(c), c.start(2), optional(c, 3, "seat", toSeat, 1)
	g = must(play.Play(c.solving(), console, opponent, g, seat))(c)
	if h, given := unwrap[*handle](c.Get(2)); given {
		h.Game = g
		return c.give(c.Get(2))
	}
	return c.give(c.wrapGame(g, nil))
}

func match(c call) int {
	m := arena.NewMatch(c.start(3), c.player(1, "the first opponent"), c.player(2, "the second opponent"))
	c.check(m.Run(c.Job(), nil))
	return c.give(c.wrapGame(m.Game, nil))
}

// entrants finds the opponents that v names, or enters v itself. done ends their processes.
func (c call) entrants(v lua.LValue, otherwise string, noSolver bool) (_ []arena.Entrant, done func(), _ error) {
	if name, ok := v.(lua.LString); ok {
		return c.needDesk().Entrants(string(name), noSolver)
	}
	o, err := c.toOpponent(v, otherwise)
	if err != nil {
		return nil, nil, err
	}
	return []arena.Entrant{Enter(o, noSolver)}, func() {}, nil
}

func verify(c call) int {
	g, open := c.start(2), true
	c.needDesk()
	if c.Get(3) != lua.LNil {
		c.check(readKeys(c.Get(3), into("solver", &open, toBool)))
	}
	entrants, done, err := c.entrants(c.Get(1), "opponent", !open)
	c.check(err)
	defer done()
	v := must(arena.VerifyEntrant(c.solving(), entrants, g, c.lua.Draw()))(c)
	switch {
	case v.Failed == nil:
		return c.give(lua.LTrue)
	case v.Forfeit != nil:
		return c.give(lua.LFalse, c.wrapGame(v.Failed, nil), lua.LNil, lua.LString(v.Forfeit.Error()))
	}
	return c.give(lua.LFalse, c.wrapGame(v.Failed, nil), moveTable(c.LState, v.Step.Move, 0))
}

func tournament(c call) int {
	console := c.needDesk().Console()
	t, seed, open := arena.Tournament{Games: arena.DefaultGames}, arena.DrawSeed(c.lua.Draw()), true
	var players []lua.LValue
	r := must(c.readVariation(c.Job(), c.Get(1),
		into("players", &players, func(v lua.LValue) ([]lua.LValue, error) {
			if v.Type() == lua.LTString { // a folder
				return []lua.LValue{v}, nil
			}
			return toList(v, func(item lua.LValue) (lua.LValue, error) { return item, nil })
		}),
		into("games", &t.Games, toCount), into("fixed", &t.Fixed, toBool), into("seed", &seed, toInt), into("solver", &open, toBool)))(c)
	t.Seed, t.Start = int64(seed), must(game.New(c.Job(), r, r.At(r.Start)))(c)
	for i, v := range players {
		entrants, done, err := c.entrants(v, fmt.Sprint("player ", i+1), !open)
		c.check(err)
		defer done()
		t.Entrants = append(t.Entrants, entrants...)
	}
	result, err := t.Run(c.solving())
	if result != nil && result.Interrupted {
		err = errors.Join(err, report.Tournament(console, result, report.Text))
	}
	c.check(err)
	var decoded any
	c.check(json.Unmarshal(must(json.Marshal(result))(c), &decoded))
	return c.give(c.fromJSON(decoded))
}

func (c call) fromJSON(value any) lua.LValue {
	switch value := value.(type) {
	case []any:
		return listOf(c.LState, value, c.fromJSON)
	case map[string]any:
		t := c.CreateTable(0, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			t.RawSetString(name, c.fromJSON(value[name]))
		}
		return t
	}
	return scalar(value)
}
