package loader

import (
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

func TestRequiredNames(t *testing.T) {
	for script, want := range map[string]string{ // "..." stands for names that the text does not show
		`return print`: "",
		`require "a" require('b.c') require [[d]] pcall(require, "e")`:              "a b.c d e",
		`-- require "a"` + "\nprint('require') unrequire 'b'":                       "",
		"#!/bin/nimlab [[\nrequire\u00a0'a'":                                        "a",
		"-- old Mac\rrequire 'a'":                                                   "a",
		"\xff\xfe" + strings.Join(strings.Split("require'a'", ""), "\x00") + "\x00": "a",

		`local b = require "a".load() b:load()`: "a",
		`require("a" .. level)`:                 "...",
		`pcall(require, "a" .. level)`:          "...",
		`local r, s = require, "a"`:             "...",
		`local require = require require "a"`:   "a ...",
		`_G["req" .. "uire"]("a")`:              "...",
		`loadstring("return require 'a'")()`:    "...",
		`require "a`:                            "...",
	} {
		names, complete := requiredNames(script)
		if !complete {
			names = append(names, "...")
		}
		if !slices.Equal(names, strings.Fields(want)) {
			t.Errorf("%q: got %q, want %q", script, names, want)
		}
	}
}

func programOf(file *File) string { return file.Entrant(limits.FullAccess).Program }

func TestScriptsAreOneProgramJustIfTheirModulesAreAlike(t *testing.T) {
	const named, worked = `return require "m"`, `return require("m" .. "")`
	for name, c := range map[string]struct {
		script string
		a, b   map[string]string // the files beside each copy
		same   bool
	}{
		"same modules":   {named, map[string]string{"lib/m.lua": "1"}, map[string]string{"bot/m.lua": "1", "unused.lua": "2"}, true},
		"beside, in lib": {named, map[string]string{"m.lua": "1"}, map[string]string{"lib/m.lua": "1"}, true},
		"both missing":   {named, nil, nil, true},
		"other text":     {named, map[string]string{"m.lua": "1"}, map[string]string{"m.lua": "2"}, false},
		"empty, missing": {named, map[string]string{"lib/m.lua": ""}, nil, false},
		"deeper down":    {named, map[string]string{"m.lua": `require "n"`, "n.lua": "1"}, map[string]string{"m.lua": `require "n"`, "n.lua": "2"}, false},
		"in a circle":    {named, map[string]string{"m.lua": named}, map[string]string{"m.lua": named}, true},
		"worked out":     {worked, map[string]string{"m.lua": "1"}, map[string]string{"m.lua": "2"}, false},
		"by a module":    {named, map[string]string{"m.lua": "require(n)", "n.lua": "1"}, map[string]string{"m.lua": "require(n)", "n.lua": "2"}, false},
	} {
		var onDisk, handedIn []string
		for _, files := range []map[string]string{c.a, c.b} {
			folder := t.TempDir()
			writeFiles(t, map[string]string{folder + "/bot.lua": c.script})
			for file, text := range files {
				writeFiles(t, map[string]string{folder + "/" + file: text})
			}
			submitted := &File{Source: vm.Source{Name: "bot.lua", Text: c.script}, Submission: &Submission{Script: "bot.lua", Files: files}}
			onDisk, handedIn = append(onDisk, programOf(ReadEntry(folder+"/bot.lua"))), append(handedIn, programOf(submitted))
		}
		if (onDisk[0] == onDisk[1]) != c.same || (handedIn[0] == handedIn[1]) != c.same {
			t.Errorf("%s: one program on disk: %t, handed in: %t", name, onDisk[0] == onDisk[1], handedIn[0] == handedIn[1])
		}
	}
}

// A tournament seats scripts with the same text in the order of their programs.
func TestProgramsKeepTheirOrderWhenMoved(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, script := range []string{`return require "m"`, `return require(name)`} {
		orders := map[int]bool{}
		for _, folder := range strings.Fields("p q r s t u v w") {
			writeFiles(t, map[string]string{folder + "/a/bot.lua": script, folder + "/b/bot.lua": script, folder + "/a/m.lua": "1", folder + "/b/m.lua": "2"})
			orders[strings.Compare(programOf(ReadEntry(folder+"/a/bot.lua")), programOf(ReadEntry(folder+"/b/bot.lua")))] = true
		}
		if len(orders) != 1 || orders[0] {
			t.Errorf("%s: the two compare as %v", script, orders)
		}
	}
}
