package loader

import (
	"io"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/vm"
)

func diskLoader(seed uint64) *Loader {
	return &Loader{World: &World{Stdout: io.Discard, Time: time.Minute}, Disk: true, Seed: func() uint64 { return seed }}
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, source := range files {
		testkit.Write(t, name, source)
	}
}

// loadGame loads some rules and starts a game, which runs their hooks.
func loadGame(t *testing.T, name string, seed uint64) (*scripted.Script, *game.Game) {
	t.Helper()
	job := limits.NewJob(t.Context())
	script := testkit.Must(diskLoader(seed).Load(job, name, nil, scripted.RulesKind))(t)
	rules := script.Analyzer.Rules
	g := testkit.Must(rules.Begin(job, rules.Start, 1))(t)
	return script, g
}

func TestRepeatableUntilAnInputChanges(t *testing.T) {
	for name, c := range map[string]struct{ script, changed string }{
		"ours":   {`return {moves = {1, 2}}`, "ours.lua"},
		"early":  {`return {moves = require "amounts"}`, "lib/amounts.lua"},
		"late":   {`return {allow = function() return require "amounts" end}`, "lib/amounts.lua"},
		"hidden": {`return {moves = require "amounts"}`, "hidden/amounts.lua"},
		"absent": {`pcall(require, "extra") return nim.rules("kayles")`, "lib/extra.lua"},
		"data":   {`return {moves = require "saved"}`, "saved.lua"},
		"kayles": {"", "kayles.lua"},
		"0.77":   {"", "0.77.lua"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFiles(t, map[string]string{"lib/amounts.lua": "return {1, 2}", "saved.lua": "return {1, 2}"})
			if c.script != "" {
				writeFiles(t, map[string]string{name + ".lua": c.script})
			}
			script, _ := loadGame(t, name, 1)
			writeFiles(t, map[string]string{"lib/unused.lua": "return 1"})
			if !script.Repeatable() {
				t.Error("not repeatable, though nothing that it read has changed")
			}
			writeFiles(t, map[string]string{c.changed: "return {1, 3}"})
			if script.Repeatable() {
				t.Errorf("still repeatable after %s changed", c.changed)
			}
		})
	}
}

func TestKeysDifferJustIfRandomNumbersDid(t *testing.T) {
	t.Chdir(t.TempDir())
	const hook = "{allow = function(g, m) return m.count ~= banned end}"
	for source, want := range map[string]struct{ sameKey, repeatable bool }{
		`local banned = 2 return ` + hook:                                 {true, true},
		`nim.rules("chomp") local banned = 2 return ` + hook:              {true, true},
		`local banned = math.random(1e9) return ` + hook:                  {false, false},
		`local banned = math.random(1e9) return nim.rules` + hook:         {false, false},
		`math.randomseed(5) local banned = math.random(3) return ` + hook: {true, false},

		`local banned = nim.match("random", "random").last.count return ` + hook: {false, false},
	} {
		writeFiles(t, map[string]string{"ours.lua": source})
		script, first := loadGame(t, "ours", 1)
		_, second := loadGame(t, "ours", 2)
		if (first.Key() == second.Key()) != want.sameKey || script.Repeatable() != want.repeatable {
			t.Errorf("%s: keys %s and %s, repeatable %t; want %+v", source, first.Key(), second.Key(), script.Repeatable(), want)
		}
	}
}

func TestAScriptRequiresWhatLiesBesideItButNoRival(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"saved.lua": "return {wins = 3}", "Util.lua": "return {wins = 1 + 2, f = print}", "pkg/init.lua": `return require "pkg.part"`, "pkg/part.lua": "return {wins = 3}",
		"rival.lua": "return {wins = 3, choose = print}", "rival/own.lua": "return {wins = 3}", "torn.lua": "return {secret",
	})
	rivals := []string{"saved.lua", "Util.lua", "./rival.lua", "torn.lua", "mine.lua"}
	for module, want := range map[string][2]string{ // alone, and among rivals
		"saved": {}, "util": {}, "pkg": {}, "mine": {"not found", "not found"},
		"rival": {"", "another entrant"}, "RIVAL": {"", "another entrant"}, "rival.own": {"", "not found"}, "torn": {"syntax error", "another entrant"},
	} {
		writeFiles(t, map[string]string{"mine.lua": `assert(require("` + module + `").wins == 3) return print`})
		for i, rivals := range [][]string{nil, rivals} {
			job, file := limits.NewJob(t.Context()), ReadEntry("mine.lua")
			file.Entrant(limits.FullAccess).AmongRivals(rivals)
			chunk, err := vm.Compile(job, file.Source)
			if err == nil {
				_, err = diskLoader(1).Run(job, file, chunk, scripted.OpponentKind)
			}
			if (err == nil) != (want[i] == "") || err != nil && !strings.Contains(err.Error(), want[i]) {
				t.Errorf("%s among %v: got %v, want %q", module, rivals, err, want[i])
			}
		}
	}
}

func TestSubmissionHasOnlyItsOwnModules(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"src/lib/ondisk.lua": "return 1"})
	files := map[string]string{"src/player.lua": "", "src/Util.LUA": "", "util.lua": "", "lib/top.lua": "", "src/pkg/init.lua": "", "src/player/own.lua": ""}
	file := &File{Source: vm.Source{Name: "src/player.lua"}, Submission: &Submission{Script: "src/player.lua", Files: files}}
	for name, want := range map[string]string{
		"util": "src/Util.LUA", "top": "lib/top.lua", "lib.top": "lib/top.lua", "pkg": "src/pkg/init.lua", "own": "src/player/own.lua",
		"ondisk": "", "player": "", "../util": "", "": "",
	} {
		if module, found := file.Module(name); module.Name != want || found != (want != "") {
			t.Errorf("require %q: got %q, want %q", name, module.Name, want)
		}
	}
}

func TestOnlyAnExactCopyIsBundled(t *testing.T) {
	original := embedded("smart_ai.lua").Text
	for file, want := range map[*File]bool{
		{Source: vm.Source{Name: "mine/smart_ai.lua", Text: original}}:                                   true,
		{Source: vm.Source{Name: "smart_ai.lua", Text: strings.ReplaceAll(original, "\n", "\r\n")}}:      true,
		{Source: vm.Source{Name: "smart_ai.lua", Text: original + "\n"}}:                                 false,
		{Source: vm.Source{Name: "minimax.lua", Text: original}}:                                         false,
		{Source: vm.Source{Name: "smart_ai.lua", Text: original}, Submission: &Submission{Script: "it"}}: false,
	} {
		if file.Bundled() != want {
			t.Errorf("%+v: bundled is %t", file, !want)
		}
	}
}
