package nim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/lab"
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
	{
		Name:    "nim.compare",
		Sig:     "(a: AnyOpponent, b: AnyOpponent, options?: CompareTable): table",
		Help:    "Plays pairs of games until it is clear which is stronger, and returns the table that compare --format json prints.",
		Example: `nim.compare("naive", "four", {tokens = 30}).better --> four`,
		Run:     compare,
	},
	{
		Name:    "nim.grade",
		Sig:     "(options: GradeTable): table",
		Help:    "Scores each player in every reachable position of one or more rules, or of an assignment, and returns the table that grade --format json prints.",
		Example: `nim.grade{players = {"nim_sum"}, rules = {"nim", "marienbad"}}.rows[2].score --> 1`,
		Run:     grade,
	},
}

func tournament(c bind.Call) int {
	q := lab.Tournament{Games: arena.DefaultGames, Rank: arena.ByPoints}
	keys := append(classKeys(c, &q.Players, &q.Seed), bind.Into("games", &q.Games, bind.ToCount), bind.Into("fixed", &q.Fixed, bind.ToBool),
		solverKey(&q.EntryOptions), bind.Into("rank", &q.Rank, bind.Parsed(arena.ParseMeasure)))
	q.Game = gameOfVariation(c, c.Get(1), keys)
	standings, err := q.Ask(c.SolverJob())
	return givePlayed(c, standings, standings.Report != nil, err)
}

func compare(c bind.Call) int {
	q := lab.Compare{Pairs: arena.DefaultPairs}
	q.Sources = []lab.Source{sourceOf(c, c.Get(1), "player 1"), sourceOf(c, c.Get(2), "player 2")}
	options := c.Get(3)
	if options == lua.LNil {
		options = c.NewTable()
	}
	q.Game = gameOfVariation(c, options, []bind.Key{
		seedKey(c, &q.Seed), bind.Into("games", &q.Pairs, bind.ToCount), bind.Into("fixed", &q.Fixed, bind.ToBool), solverKey(&q.EntryOptions),
	})
	comparison, err := q.Ask(c.SolverJob())
	return givePlayed(c, comparison, comparison.Compared != nil, err)
}

func grade(c bind.Call) int {
	q := lab.Grade{Copies: needUser(c).CopyFinder()}
	keys := classKeys(c, &q.Players, &q.Seed)
	q.Seed = arena.DefaultGradingSeed
	if options, ok := c.Get(1).(*lua.LTable); ok && options.RawGetString("assignment") != lua.LNil {
		read := func(file string) (*lab.Assignment, error) { return needUser(c).ReadAssignment(c.Job(), file) }
		c.Check(bind.ReadKeys(options, append(keys, bind.Into("assignment", &q.Assignment, bind.Parsed(read)))...))
	} else {
		for _, options := range oneForEachRules(c, c.Get(1)) {
			q.Games = append(q.Games, gameOfVariation(c, options, keys))
		}
	}
	grades, err := q.Ask(c.SolverJob())
	return givePlayed(c, grades, grades != nil, err)
}

// givePlayed returns a result as a table. After Ctrl-C it prints what there is of it, and fails.
func givePlayed(c bind.Call, result lab.Result, exists bool, err error) int {
	if err != nil && exists {
		err = errors.Join(err, result.Write(c.Job(), needUser(c).Console(), report.Text))
	}
	c.Check(err)
	return c.Give(asTable(c, result))
}

// oneForEachRules returns a copy of a table of options for each item of its list
// of rules. Options whose rules are not a list are returned as they are.
func oneForEachRules(c bind.Call, options lua.LValue) (copies []lua.LValue) {
	table, isTable := options.(*lua.LTable)
	if !isTable {
		return []lua.LValue{options}
	}
	list, isTable := table.RawGetString("rules").(*lua.LTable)
	if !isTable || list.Len() == 0 {
		return []lua.LValue{options}
	}
	for _, rules := range bind.Must(toValues(list))(c) {
		single := c.NewTable()
		table.ForEach(single.RawSet)
		single.RawSetString("rules", rules)
		copies = append(copies, single)
	}
	return copies
}

// gameOfVariation reads a table of rules that may also have some other keys, and starts a game.
func gameOfVariation(c bind.Call, options lua.LValue, otherKeys []bind.Key) lab.Game {
	analyzer := bind.Must(libraryOf(c).RulesReader(c.Job()).Variation(options, otherKeys...))(c)
	return bind.Must(lab.NewGame(c.Job(), analyzer))(c)
}

// classKeys returns the keys that nim.tournament and nim.grade share.
func classKeys(c bind.Call, players *lab.Players, seed *int64) []bind.Key {
	needUser(c)
	toSources := func(v lua.LValue) (sources []lab.Source, err error) {
		list := []lua.LValue{v} // the name of one folder or zip
		if v.Type() != lua.LTString {
			list, err = toValues(v)
		}
		for i, player := range list {
			sources = append(sources, sourceOf(c, player, fmt.Sprint("player ", i+1)))
		}
		return sources, err
	}
	return []bind.Key{bind.Into("players", &players.Sources, toSources), bind.Into("entry", &players.Entry, bind.ToText), seedKey(c, seed)}
}

// seedKey is the option that sets a seed. Until it is read, the seed is a new one.
func seedKey(c bind.Call, seed *int64) bind.Key {
	*seed = int64(arena.DrawSeed(c.Lua.Draw()))
	return bind.Into("seed", seed, func(v lua.LValue) (int64, error) {
		n, err := bind.ToInt(v)
		return int64(n), err
	})
}

func toValues(list lua.LValue) ([]lua.LValue, error) {
	return bind.ToList(list, func(item lua.LValue) (lua.LValue, error) { return item, nil })
}

// asTable gives Lua a result with just the keys and values of its JSON.
func asTable(c bind.Call, result lab.Result) lua.LValue {
	var encoded bytes.Buffer
	var decoded any
	c.Check(result.Write(c.Job(), &encoded, report.JSON))
	c.Check(json.Unmarshal(encoded.Bytes(), &decoded))
	return fromJSON(c, decoded)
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
