package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
)

const chancy = "return math.random(math.min(3, g.tokens))"

func opponent(body string) string { return "return function(g) " + body + " end" }

// harmless scripts never forfeit, however they behave.
var harmless = map[string]string{
	"chancy":      opponent(chancy),
	"perfect":     opponent("return g:best()"),
	"one":         opponent("return 1"),
	"counting":    "local n = 0 " + opponent("n = n + 1 return math.min(g.tokens, n % 3 + 1)"),
	"=1+1":        opponent(chancy),
	"\x1b[31mred": opponent("return 1"),
	"loud":        opponent(`print(("\27[2J"):rep(2e4)) return 1`), // far more than a game keeps, or a pipe holds
	"meddler":     opponent("g.heaps[1] = 0 local m = g:moves()[1] g:take(m) return m"),
	"vandal":      "math.random, string.format, nim.take, getmetatable('').__index = nil " + opponent("return 1"),
	"reseeder":    opponent("math.randomseed(1) " + chancy),
	"catcher":     opponent("pcall(function() return io.open('x') end) return 1"),
	"windows":     "\ufeff-- saved with a BOM\r\n" + opponent("return 1") + "\r\n",
}

// ballast takes most of an opponent's memory at once, as filling all of it bit by bit takes seconds.
const ballast = `held = ("x"):rep(2.3e8) `

// A brokenScript forfeits, with this cause and this in the message.
type brokenScript struct {
	text  string
	cause arena.Cause
	want  string
}

var broken = map[string]brokenScript{
	"loops_loading": {"while true do end", arena.TimeLimit, "loops_loading.lua:1: ran past"},
	"loops_moving":  {opponent("\nwhile true do pcall(error) end"), arena.TimeLimit, "loops_moving.lua:2: ran past"},
	"loops_solving": {opponent("while true do g:best() end"), arena.TimeLimit, "ran past"},
	"pattern":       {opponent(`("a"):rep(99):find(("a*"):rep(30) .. "b")`), arena.TimeLimit, "ran past"},
	"doubles":       {opponent(`local s = ("x"):rep(2e8) s = s .. s`), arena.MemoryLimit, "256 MiB"},
	"huge_string":   {opponent(`return ("x"):rep(2^40)`), arena.MemoryLimit, "256 MiB"},
	"grows":         {opponent(ballast + `local t = {} while true do t[#t + 1] = {} end`), arena.MemoryLimit, "256 MiB"},
	"fills":         {opponent(ballast + "local t = {} for i = 1, 6e7 do t[i] = 1 end"), arena.MemoryLimit, "256 MiB"},
	"syntax":        {"return function(g", arena.NotLoaded, "syntax.lua:1: syntax error"},
	"empty":         {"", arena.NotLoaded, "empty.lua is empty"},
	"rules":         {"return {moves = {1}}", arena.NotLoaded, "these are rules"},
	"copier":        {`return require "perfect"`, arena.NotLoaded, "not found"},
	"nonsense":      {opponent(`return "two"`), arena.IllegalMove, `got "two"`},
	"greedy":        {opponent("return 99"), arena.IllegalMove, "not 99"},
	"exits":         {opponent("os.exit(0)"), arena.ScriptError, "sandbox"},
	"opens":         {opponent(`io.open("stolen", "w")`), arena.ScriptError, "sandbox"},
	"recurses":      {"local function f() return 1 + f() end " + opponent("return f()"), arena.ScriptError, "stack overflow"},
	"sore":          {`return {choose = function() return 1 end, finish = function() error("\27[0m") end}`, arena.ScriptError, `\x1b`},
}

func holdTournament(t *testing.T, folder string, args ...string) (*arena.Report, result) {
	t.Helper()
	r := nimlab(t, folder, "", append([]string{"tournament", "--seed=4", "--games=1", "--solver", "-o", "cup.json", "-o", "cup.csv"}, args...)...)
	if r.status != 0 || r.err != "" {
		t.Fatalf("exit status %d: %s", r.status, r.err)
	}
	report := testkit.Must(arena.ReadReport(read(t, filepath.Join(folder, "cup.json"))))(t)
	return report, r
}

func TestBrokenEntrantsHarmOnlyThemselves(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	alone, _ := holdTournament(t, harmlessClass(t), "class")
	// Scripts that loop get a short limit. The others get one that even a slow machine cannot reach.
	for moveTime, loops := range map[string]bool{"200ms": true, "1m": false} {
		t.Run(moveTime, func(t *testing.T) {
			t.Parallel()
			scripts := maps.Clone(broken)
			maps.DeleteFunc(scripts, func(name string, s brokenScript) bool { return name != "sore" && loops != (s.cause == arena.TimeLimit) })
			checkHarmsNobody(t, scripts, moveTime, alone)
		})
	}
}

// harmlessClass returns a folder that has the harmless scripts in its folder "class".
func harmlessClass(t *testing.T) string {
	folder := t.TempDir()
	for name, text := range harmless {
		testkit.Write(t, filepath.Join(folder, "class", name+".lua"), text)
	}
	return folder
}

// checkHarmsNobody adds some broken scripts to the harmless ones, whose games must be those that they played alone.
func checkHarmsNobody(t *testing.T, broken map[string]brokenScript, moveTime string, alone *arena.Report) {
	folder := harmlessClass(t)
	for name, script := range broken {
		testkit.Write(t, filepath.Join(folder, "class", name+".lua"), script.text)
	}
	testkit.Write(t, filepath.Join(folder, "late", "chancy.lua"), opponent("return 1"))
	report, r := holdTournament(t, folder, "class", "late", "--move-time="+moveTime)

	if n := len(harmless) + 2; len(report.Standings) != n+len(broken)-1 || len(report.Games) != n*(n-1) { // only sore makes a move
		t.Errorf("%d rows and %d games for %d who play", len(report.Standings), len(report.Games), n)
	}
	for _, s := range report.Standings {
		script, isBroken := broken[s.Name]
		if isBroken != (s.Forfeits > 0) || s.SetAside != (isBroken && s.Name != "sore") || isBroken && s.Cause != script.cause || !strings.Contains(s.Example, script.want) {
			t.Errorf("%+v, want the cause %q with %q", s, script.cause, script.want)
		}
	}
	games := map[string]arena.Record{}
	for _, g := range report.Games {
		g.ID, g.First, g.Second = 0, strings.TrimPrefix(g.First, "class/"), strings.TrimPrefix(g.Second, "class/")
		games[fmt.Sprint(g.First, "/", g.Second)] = g
	}
	for _, want := range alone.Games {
		want.ID = 0
		if got := games[fmt.Sprint(want.First, "/", want.Second)]; !reflect.DeepEqual(got, want) || len(got.Output) > 10000 {
			t.Errorf("got %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
		}
	}
	csv, replay := read(t, filepath.Join(folder, "cup.csv")), nimlab(t, folder, "", "replay", "cup.json", "20")
	if strings.Contains(r.out+csv+replay.out, "\x1b") || !strings.Contains(csv, "\n'=1+1,") || !strings.Contains(r.out, "late/chancy") {
		t.Errorf("a name or some output is not plain text:\n%s\n%s", r.out, csv)
	}
}
