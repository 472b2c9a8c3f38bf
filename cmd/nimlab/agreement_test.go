package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

// For every question, Lua gives what the command's JSON has, and -o writes that same JSON.
func TestLuaAndJSONAgree(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for command, check := range map[string]string{
		"solve kayles 30 12": `local g = nim.new{rules = "kayles", heaps = {30, 12}}
			expect.equal(g:solve(), json)
			expect.equal({g:outcome(), g:grundy(), g:winning_moves()}, {json.outcome, json.value, json.winning_moves})`,
		"solve collect 20":                `expect.equal(nim.new{rules = "collect", tokens = 20}:margin(), json.margin)`,
		"values wythoff 4 6":              `expect.equal({unpack(nim.rules("wythoff"):values{4, 6}[4], 0, 6)}, json.values[5])`,
		"values left_right 9 --canonical": `for heap = 0, 9 do expect.equal(tostring(nim.rules("left_right"):value(heap)), json.canonicals[heap + 1]) end`,
		"values misere 6":                 `expect.equal({unpack(nim.rules("misere"):values(6), 0, 6)}, json.outcomes)`,
		"positions wythoff 20 --sorted":   `expect.equal(nim.rules("wythoff"):p_positions({20, 20}, {sorted = true}), json.positions)`,
		"positions kayles 40 --value 2":   `expect.equal(nim.rules("kayles"):with_value(2, 40), json.positions)`,
		"period collect 500":              `expect.equal({nim.rules("collect"):period(500)}, {json.period, json.preperiod})`,
		"period 0.6 300":                  `expect.equal(nim.rules("0.6"):period(300) ~= nil, json.proved)`,
		"quotient 0.75": `local q = nim.rules("0.75"):quotient()
			for _, key in ipairs{"order", "heaps", "period", "preperiod", "generators", "relations", "lost"} do expect.equal(q[key], json[key]) end`,
		"prove wythoff": `local p = nim.rules("wythoff"):prove()
			expect.equal({true, p.numeration, p.states}, {json.proved, json.numeration, json.states})
			assert(json.statement:find(p:describe(), 1, true))`,
		"prove 0.6 --time 1s": `expect.equal({nil, false}, {nim.rules("0.6"):prove{time = 1}, json.proved}) assert(json.reason)`,
		"verify four":         `expect.equal({nim.verify("four"), 12}, {json.perfect, json.positions})`,
		"verify naive": `local perfect, g, move = nim.verify("naive")
			expect.equal({perfect, g.heaps, move}, {json.perfect, json.heaps, json.move}) assert(json.problem)`,
		"tournament naive four random --seed 3 --games 2": `expect.equal(nim.tournament{players = {"naive", "four", "random"}, seed = 3, games = 2}, json)`,
		"compare naive random 21 --seed 3":                `expect.equal(nim.compare("naive", "random", {tokens = 21, seed = 3}), json)`,
		"grade naive random --seed 3":                     `expect.equal(nim.grade{players = {"naive", "random"}, seed = 3}, json)`,
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			write(t, filepath.Join(folder, "expect.lua"), read(t, filepath.Join("testdata", "lua", "expect.lua")))
			printed := nimlab(t, folder, "", strings.Fields(command+" --format json")...).out
			var decoded any
			if err := json.Unmarshal([]byte(printed), &decoded); err != nil {
				t.Fatalf("%v in %q", err, printed)
			}
			nimlab(t, folder, "", strings.Fields(command+" -o result.json")...)
			if saved := read(t, filepath.Join(folder, "result.json")); saved != printed && !strings.Contains(command, "--time") {
				t.Errorf("-o wrote\n%s\nand --format json printed\n%s", saved, printed)
			}
			write(t, filepath.Join(folder, "check.lua"), "local expect, json = require 'expect', "+asLua(decoded)+"\n"+check)
			if r := nimlab(t, folder, "", "check.lua"); r.status != 0 {
				t.Error(r.err)
			}
		})
	}
}

// asLua spells decoded JSON as a Lua expression.
func asLua(value any) string {
	var items []string
	switch value := value.(type) {
	case nil:
		return "nil"
	case string:
		return "[==[\n" + value + "]==]"
	case []any:
		for _, item := range value {
			items = append(items, asLua(item))
		}
	case map[string]any:
		for key, item := range value {
			items = append(items, fmt.Sprintf("[%q] = %s", key, asLua(item)))
		}
	default:
		return fmt.Sprint(value)
	}
	return "{" + strings.Join(items, ", ") + "}"
}
