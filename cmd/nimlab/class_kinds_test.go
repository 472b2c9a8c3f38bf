package main

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
)

// searcher plays perfectly in any small game without cycles, and needs no solver.
const searcher = `
local function value(g, seat)
  if g.winner then return g.winner == "draw" and 0 or g.winner == seat and 1 or -1 end
  local best, chosen = -2
  for _, move in ipairs(g:moves()) do
    local result = -value(g:after(move), 3 - seat)
    if result > best then best, chosen = result, move end
  end
  return best, chosen
end
return function(g) return (select(2, value(g, g.turn))) end`

func TestEveryKindOfGameIsGradedStoredAndReplayed(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for kind, c := range map[string]struct{ rules, perfect, stored, shown string }{
		"sum":      {`sum = {{rules = "kayles", tokens = 4}, {rules = "nim_pass", heaps = {1, 1}}}`, searcher, `"part":2`, `"name":"part 2 (nim_pass)","heaps":[1,1],"note":"state: `},
		"points":   {`tokens = 7, moves = {1, 3, 4}, points = "taken"`, searcher, `"earned":3`, "earns 3 points"},
		"partizan": {`tokens = 9, left = {moves = {1, 4}}, right = {moves = {2, 3}}`, searcher, `"count":4`, "takes 4 tokens"},
		"adding":   {`heaps = {3, 1}, vectors = {{1, -2}, {0, 1}, {0, 2}}`, searcher, `"count":-1`, "moves to"},
		"loopy": { // from 1 the mover wins by taking it; 2 and 3 lead to each other, and are drawn
			`tokens = 3, loopy = true, options = function(g) return ({{{to = {0}}}, {{to = {1}}, {to = {3}}}, {{to = {2}}}})[g.tokens] end`,
			"return function(g) return {to = {({0, 3, 2})[g.tokens]}} end", `"winner":"draw"`, "adds 1 token",
		},
	} {
		t.Run(kind, func(t *testing.T) {
			folder := t.TempDir()
			write(t, filepath.Join(folder, "kind.lua"), "return {"+c.rules+"}")
			write(t, filepath.Join(folder, "class", "perfect.lua"), c.perfect)
			write(t, filepath.Join(folder, "class", "hasty.lua"), opponent("return g:moves()[1]"))
			rows := gradeSheet(t, folder, "class", "--rules=kind").Rows
			if rows[0].Score >= 1 || !strings.Contains(rows[0].Problem, "throws away") || rows[1].Score != 1 || rows[1].Problem != "" {
				t.Errorf("got the grades %+v", rows)
			}

			succeed(t, folder, "tournament", "class", "random", "--rules=kind", "--seed=1", "--games=6", "-o", "cup.json", "-o", "now.html")
			succeed(t, folder, "report", "cup.json", "-o", "later.html")
			stored, page := read(t, filepath.Join(folder, "cup.json")), read(t, filepath.Join(folder, "now.html"))
			if !strings.Contains(stored, c.stored) || !strings.Contains(page, c.shown) || page != read(t, filepath.Join(folder, "later.html")) {
				t.Errorf("the JSON lacks %s, or the page lacks %q, or the two pages differ", c.stored, c.shown)
			}
			replayAMistake(t, folder, stored)
		})
	}
}

func replayAMistake(t *testing.T, folder, stored string) {
	saved := testkit.Must(arena.ReadReport(stored))(t)
	withMistake := 0
	for _, rec := range saved.Games {
		steps, reviewed, _ := rec.Steps()
		if !reviewed || rec.Forfeit {
			t.Errorf("game %d is forfeited or has no review: %s", rec.ID, rec.Reason)
		}
		for _, step := range steps {
			if step.Better != nil && rec.OutcomeFor(step.From.Turn) < step.Had {
				withMistake = rec.ID
			}
		}
	}
	if story := succeed(t, folder, "replay", "cup.json", strconv.Itoa(withMistake)); !strings.Contains(story, "could have") {
		t.Errorf("the replay names no mistake:\n%s", story)
	}
}
