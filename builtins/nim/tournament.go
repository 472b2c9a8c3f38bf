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
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
	"nimlab/scripts"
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
		Name:    "nim.grade",
		Sig:     "(options: GradeTable): table",
		Help:    "Scores each player in every reachable position of one or more rules, and returns the table that grade --format json prints.",
		Example: `nim.grade{players = {"nim_sum"}, rules = {"nim", "marienbad"}}.rows[2].score --> 1`,
		Run:     grade,
	},
}

func tournament(c bind.Call) int {
	console, job := needUser(c).Console(), solverJob(c)
	t, class := arena.Tournament{Games: arena.DefaultGames}, newClassOptions(c)
	measure, solverOpen := arena.ByPoints, true
	keys := append(class.keys(), bind.Into("games", &t.Games, bind.ToCount), bind.Into("fixed", &t.Fixed, bind.ToBool),
		bind.Into("solver", &solverOpen, bind.ToBool), bind.Into("rank", &measure, toMeasure))
	t.Analyzer, t.Start = startOfVariation(c, c.Get(1), keys)
	t.Seed, t.RulesText = int64(class.seed), describe.Rules(t.Start.Rules, len(t.Start.Heaps))
	class.NoSolver = !solverOpen
	t.Entrants = class.enter(c)
	defer arena.CloseAll(t.Entrants)
	result, err := t.Run(job)
	if result != nil {
		result.Rank(measure)
	}
	if result != nil && result.Interrupted {
		err = errors.Join(err, report.Tournament(console, result, report.Text))
	}
	c.Check(err)
	table := asJSON(c, result).(*lua.LTable)
	table.RawGetString("standings").(*lua.LTable).ForEach(func(_, row lua.LValue) { unlistNewerKeys(c, row.(*lua.LTable)) })
	return c.Give(table)
}

// unlistNewerKeys moves the keys that version 0.1.0 lacked behind a row's __index.
// They read as any others do, but a script that goes through a row with pairs sees what it always saw.
func unlistNewerKeys(c bind.Call, row *lua.LTable) {
	unlisted, meta := c.CreateTable(0, 4), c.CreateTable(0, 1)
	for _, key := range []string{"rank", "rating", "rating_low", "rating_high"} {
		unlisted.RawSetString(key, row.RawGetString(key))
		row.RawSetString(key, lua.LNil)
	}
	meta.RawSetString("__index", unlisted)
	row.Metatable = meta
}

func grade(c bind.Call) int {
	copies, job := arena.CopyFinder{Tokens: needUser(c).Tokens, Bundled: scripts.Files}, solverJob(c)
	var grading arena.Grading
	class := newClassOptions(c)
	for _, options := range oneForEachRules(c, c.Get(1)) {
		analyzer, start := startOfVariation(c, options, class.keys())
		grading.Exams = append(grading.Exams, arena.Exam{Analyzer: analyzer, Start: start})
	}
	if len(class.players) == 0 {
		c.Fail("players: there is nobody to grade; give a folder, a zip or a list of opponents")
	}
	grading.Seed, grading.Entrants = int64(class.seed), class.enter(c)
	defer arena.CloseAll(grading.Entrants)
	grades := bind.Must(grading.Run(job))(c)
	return c.Give(asJSON(c, bind.Must(report.NewGradeSheet(job, grading, grades, copies))(c)))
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

// startOfVariation reads a table of rules that may also have some other keys, and starts a game.
func startOfVariation(c bind.Call, options lua.LValue, otherKeys []bind.Key) (*solve.Analyzer, *game.Game) {
	analyzer := bind.Must(libraryOf(c).rulesReader(c.Job()).variation(options, otherKeys...))(c)
	rules := analyzer.Rules
	return analyzer, bind.Must(game.New(c.Job(), rules, rules.At(rules.Start)))(c)
}

// classOptions are the keys that nim.tournament and nim.grade share.
type classOptions struct {
	EntryOptions
	players []lua.LValue
	seed    int
}

func newClassOptions(c bind.Call) *classOptions {
	return &classOptions{seed: arena.DrawSeed(c.Lua.Draw())}
}

func (o *classOptions) keys() []bind.Key {
	return []bind.Key{bind.Into("players", &o.players, toPlayers), bind.Into("entry", &o.Entry, bind.ToText), bind.Into("seed", &o.seed, bind.ToInt)}
}

// enter finds the players. The caller must close them, with arena.CloseAll.
func (o *classOptions) enter(c bind.Call) (all []arena.Entrant) {
	for i, player := range o.players {
		entrants, err := entrantsOf(c, player, fmt.Sprint("player ", i+1), o.EntryOptions)
		all = append(all, entrants...)
		if err != nil {
			arena.CloseAll(all)
			c.Check(err)
		}
	}
	return all
}

// toPlayers takes a list of opponents, or the name of one folder or zip.
func toPlayers(v lua.LValue) ([]lua.LValue, error) {
	if v.Type() == lua.LTString {
		return []lua.LValue{v}, nil
	}
	return toValues(v)
}

func toValues(list lua.LValue) ([]lua.LValue, error) {
	return bind.ToList(list, func(item lua.LValue) (lua.LValue, error) { return item, nil })
}

func toMeasure(v lua.LValue) (arena.Measure, error) {
	name, err := bind.ToText(v)
	if err != nil {
		return "", err
	}
	return arena.ParseMeasure(name)
}

// asJSON gives Lua a result with just the keys and values of its JSON.
func asJSON(c bind.Call, result any) lua.LValue {
	var decoded any
	c.Check(json.Unmarshal(bind.Must(json.Marshal(result))(c), &decoded))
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
