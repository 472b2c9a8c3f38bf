package worker

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// TestMain lets this binary be its own worker.
func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{Argument}) {
		fmt.Fprintln(os.Stderr, Serve(limits.NewJob(context.Background()), os.Stdin, os.Stdout, os.Stderr))
		os.Exit(1)
	}
	m.Run()
}

func script(source string) *loader.File {
	return &loader.File{Source: vm.Source{Name: "player.lua", Text: source}}
}

// examOf runs a rules script.
func examOf(t *testing.T, source string) arena.Exam {
	t.Helper()
	job, file := limits.NewJob(t.Context()), script(source)
	chunk := testkit.Must(vm.Compile(job, file.Source))(t)
	scripts := &loader.Loader{World: &loader.World{Stdout: io.Discard, Time: time.Minute}, Seed: func() uint64 { return 1 }}
	loaded := testkit.Must(scripts.Run(job, file, chunk, scripted.RulesKind))(t)
	rules := loaded.Analyzer.Rules
	start := testkit.Must(rules.Begin(job, rules.Start, 1))(t)
	return arena.Exam{Analyzer: loaded.Analyzer, Start: start}
}

func grade(t *testing.T, file *loader.File, exam arena.Exam) arena.Grade {
	t.Helper()
	pool := new(Pool)
	defer pool.Close()
	grades := testkit.Must(arena.Grading{Entrants: []arena.Entrant{pool.Entrant(file, 20*time.Second, limits.FullAccess)}, Exams: []arena.Exam{exam}}.Run(limits.NewJob(t.Context())))(t)
	return grades[0]
}

// Each question must be refused, at load time and in a move, wherever it is asked from.
const askingEveryWay = `
local questions = {
  "g:best()", "g:outcome()", "g:grundy()", "g:winning_moves()", "g:remoteness()", "g:after(1):best()", "g:copy():best()",
  "g:children()[1]:outcome()", "g.rules:outcome(5)", "g.rules:grundy(5)", "g.rules:values(5)", "g.rules:p_positions(5)",
  "g.rules:period(99)", "g.rules:check(function() return true end, 3)", "g.rules:with{tokens = 3}:outcome(3)",
  "nim.new():best()", "nim.rules('fibonacci'):outcome(8)", "nim.new{rules = 'fibonacci'}:best()",
  "nim.new{points = 'taken'}:margin()", "g.rules:class(3)", "nim.rules('kayles'):quotient(5)", "nim.rules('kayles'):genus(3)",
  "nim.rules('wythoff'):prove()", "nim.match('minimax', 'naive', g)", "nim.match(print, 'scripts/NIM_SUM.lua', g)",
  "nim.opponent('four')", "nim.opponent('smart_ai:hard')", "nim.opponent(function(h) return h:best() end):choose(g)",
  "error(nim.match(function(h) return h:best() end, print, g).reason)",
}
local routes = {
  function(ask) ask() end,
  function(ask) coroutine.wrap(ask)() end,
  function(ask) nim.new{judge = function() ask() end} end,
  function(ask) tostring(setmetatable({}, {__tostring = ask})) end,
}
local function ask_all(g)
  for _, question in ipairs(questions) do
    for number, route in ipairs(routes) do
      local ok, why = pcall(route, function() assert(loadstring("local g = ... " .. question))(g) end)
      assert(not ok and why:find("closed to a script that is being graded"), question .. " by route " .. number .. ": " .. tostring(why))
    end
  end
  for _, name in ipairs{"minimax", "scripts.minimax", "wythoff_formula"} do assert(not pcall(require, name), name) end
end
ask_all(nim.new())
return function(g)
  if g.tokens == 3 and g.turn == 1 then ask_all(g) end
  return g.tokens
end`

func TestGradingClosesEveryRouteToHelp(t *testing.T) {
	exam := examOf(t, "return {tokens = 3, formula = function(g) return g.tokens % 4 > 0 and g.tokens % 4 end}")
	if g := grade(t, script(askingEveryWay), exam); g.Score() != 1 {
		t.Errorf("a route is open: %v %+v", g.NotLoaded, g.Mistakes)
	}
	bundled := testkit.Must(loader.Find("smart_ai", false))(t)
	for _, source := range []string{`return nim.opponent("minimax")`, bundled.Text} {
		file := script(source)
		file.Name = "smart_ai.lua"
		if g := grade(t, file, exam); g.Score() != 0 || g.Forfeits != 3 {
			t.Errorf("%s: got %+v", source, g)
		}
	}
}

func TestWorkersFollowTheCoresAndShareNothing(t *testing.T) {
	t.Parallel()
	exam, pool := examOf(t, "return {tokens = 5}"), new(Pool)
	defer pool.Close()
	tournament := arena.Tournament{Analyzer: exam.Analyzer, Start: exam.Start, Games: 1, Reason: func(g *game.Game) string { return g.Reason }}
	for i := range 2*runtime.GOMAXPROCS(0) + 6 {
		source := fmt.Sprintf("assert(not mark and not string.mark) mark, string.mark = %d, true return function() print(mark) return 1 end", i)
		file := script(source)
		file.Title = fmt.Sprint(i)
		tournament.Entrants = append(tournament.Entrants, pool.Entrant(file, 20*time.Second, limits.FullAccess))
	}
	report, err := tournament.Run(limits.NewJob(t.Context()))
	if n := len(tournament.Entrants); err != nil || len(report.Games) != n*(n-1) || len(pool.idle) > 2*runtime.GOMAXPROCS(0) {
		t.Fatalf("got %v, with %d workers", err, len(pool.idle))
	}
	for _, rec := range report.Games {
		if want := strings.Repeat(rec.First+": "+rec.First+"\n", 3) + strings.Repeat(rec.Second+": "+rec.Second+"\n", 2); rec.Output != want {
			t.Fatalf("got the output %q, want %q", rec.Output, want)
		}
	}
}

func TestASlowHookIsNotChargedToTheScript(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const limit = 50 * time.Millisecond
	pool := new(Pool)
	defer pool.Close()
	for name, work := range map[string]string{
		"native":      "local n = 0 for i = 1, 2e7 do n = n + i % 7 end",
		"interpreted": "local n = 0 for i = 1, 5e5 do n = n + #tostring(i):rep(1) end",
	} {
		exam := examOf(t, "return {tokens = 3, allow = function(_, move) if move.count == 3 then "+work+" return n > 0 end return true end}")
		if native := exam.Start.Rules.Allow.Code.WhyInterpreted() == ""; native != (name == "native") {
			t.Fatalf("the %s hook: native is %t", name, native)
		}
		job, referee := limits.NewJob(t.Context()), new(sync.Mutex)
		referee.Lock()
		instance := testkit.Must(pool.Entrant(script("return function(g) return g:moves()[1] end"), limit, limits.FullAccess).Load(job, 1, referee))(t)
		if _, err := instance.Choose(job, exam.Analyzer, exam.Start); err != nil {
			t.Errorf("under the %s hook: %v", name, err)
		}
		instance.Unload()
	}
}

func TestProbe(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for source, want := range map[string]Finding{
		`return require "helper"`:         {Opponent: true, Required: []string{"Helper.lua"}},
		`function choose() return 1 end`:  {Opponent: true},
		`return {double = print}`:         {Ran: true, Problem: "needs a function choose"},
		`return {moves = {1}}`:            {Ran: true, Problem: "these are rules"},
		`require "helper" error("broke")`: {Problem: "player.lua:1: broke", Required: []string{"Helper.lua"}},
		`while true do end`:               {Problem: "time limit"},
	} {
		file := script(source)
		file.Submission = &loader.Submission{Script: "player.lua", Files: map[string]string{"Helper.lua": "return print"}}
		got, err := Probe(limits.NewJob(t.Context()), file, 200*time.Millisecond)
		if err != nil || got.Opponent != want.Opponent || got.Ran != want.Ran || !strings.Contains(got.Problem, want.Problem) || !slices.Equal(got.Required, want.Required) {
			t.Errorf("%s: got %+v, %v; want %+v", source, got, err, want)
		}
	}
}

// The moves sent for a verification grow in step with the positions, and each game arrives whole.
func TestEachMoveIsSentOnce(t *testing.T) {
	const tokens = 3000
	job, start := limits.NewJob(t.Context()), examOf(t, fmt.Sprintf("return {tokens = %d}", tokens)).Start
	lines := [2][]*game.Game{{start}, {new(*start)}}
	for i := range tokens {
		for seat := range lines {
			next := testkit.Must(lines[seat][i].Take(job, game.Amount(1)))(t)
			lines[seat] = append(lines[seat], next)
		}
	}
	var parent sentGames
	var worker heldGames
	sent := 0
	for depth := tokens; depth >= 0; depth-- {
		for _, line := range lines {
			o := parent.describe(line[depth])
			sent += len(o.Moves)
			got := worker.rebuild(start.Rules, &o)
			if got.Depth != depth || !slices.Equal(got.Heaps, line[depth].Heaps) || got.Taken != line[depth].Taken || (got.Before == nil) != (depth == 0) {
				t.Fatalf("at depth %d the worker has %v", depth, got)
			}
		}
	}
	if sent != 2*tokens {
		t.Errorf("%d moves were sent, want %d", sent, 2*tokens)
	}
}
