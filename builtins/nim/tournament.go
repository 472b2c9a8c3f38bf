package nim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
)

// classFunctions are the functions of nim that compare many opponents.
var classFunctions = []bind.Builtin{
	{
		Name:    "nim.tournament",
		Sig:     "(options: TournamentTable): table",
		Help:    "Plays every pair of players from both seats, and returns the table that tournament --format json prints.",
		Example: `nim.tournament{players = {"naive", "smart_ai"}, seed = 7}.standings[1].name --> smart_ai`,
		Run:     tournament,
	},
}

func tournament(c bind.Call) int {
	console := needUser(c).Console()
	t, seed, open := arena.Tournament{Games: arena.DefaultGames}, arena.DrawSeed(c.Lua.Draw()), true
	var players []lua.LValue
	t.Analyzer = bind.Must(libraryOf(c).readVariation(c.Job(), c.Get(1),
		bind.Into("players", &players, func(v lua.LValue) ([]lua.LValue, error) {
			if v.Type() == lua.LTString { // a folder
				return []lua.LValue{v}, nil
			}
			return bind.ToList(v, func(item lua.LValue) (lua.LValue, error) { return item, nil })
		}),
		bind.Into("games", &t.Games, bind.ToCount), bind.Into("fixed", &t.Fixed, bind.ToBool), bind.Into("seed", &seed, bind.ToInt), bind.Into("solver", &open, bind.ToBool)))(c)
	r := t.Analyzer.Rules
	t.RulesText = describe.Rules(r, len(r.Start))
	t.Seed, t.Start = int64(seed), bind.Must(game.New(c.Job(), r, r.At(r.Start)))(c)
	for i, v := range players {
		entrants, done, err := findEntrants(c, v, fmt.Sprint("player ", i+1), !open)
		c.Check(err)
		defer done()
		t.Entrants = append(t.Entrants, entrants...)
	}
	result, err := t.Run(solverJob(c))
	if result != nil && result.Interrupted {
		err = errors.Join(err, report.Tournament(console, result, report.Text))
	}
	c.Check(err)
	var decoded any
	c.Check(json.Unmarshal(bind.Must(json.Marshal(result))(c), &decoded))
	return c.Give(fromJSON(c, decoded))
}

func fromJSON(c bind.Call, value any) lua.LValue {
	switch value := value.(type) {
	case []any:
		return bind.ListOf(c.LState, value, func(item any) lua.LValue { return fromJSON(c, item) })
	case map[string]any:
		t := c.CreateTable(0, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			t.RawSetString(name, fromJSON(c, value[name]))
		}
		return t
	}
	return bind.Scalar(value)
}
