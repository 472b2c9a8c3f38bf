package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/present/report"
)

const leavesFours = "return function(g) return math.max(1, g.tokens % 4) end"

// courseZip is a class as a course system packs it.
var courseZip = map[string]string{
	"=cmd|x_1_assignsubmission_file/Player.LUA":                       "\ufeff-- mine\r\nreturn function(game)\r\n  return 1\r\nend\r\n",
	"E\u0301le\u0300ve un_2_assignsubmission_file/a/b/player.lua.txt": leavesFours,
	"copier_3_assignsubmission_file/player.lua":                       "-- all my own\nreturn function( game )\n return math.max(1,game.tokens%4)\nend",
	"empty_4_assignsubmission_file/":                                  "",
	"modular_5_assignsubmission_file/player.lua":                      `return require "rule"`,
	"modular_5_assignsubmission_file/rule.lua":                        "return function(g) return g.tokens % 4 > 0 and g.tokens % 4 or 1 end",
	"Modular_6_assignsubmission_file/player.lua":                      `return require 'rule'`,
	"Modular_6_assignsubmission_file/rule.lua":                        "return function(g) return math.min(3, g.tokens) end",
	"borrower_7_assignsubmission_file/player.lua":                     `return require "rule"`,
	"asker_8_assignsubmission_file/player.lua":                        `return function(g) return nim.match("minimax", "minimax", g) and math.max(1, g.tokens % 4) end`,
	"looper_9_assignsubmission_file/player.lua":                       "return function(g) while true do end end",
	"__MACOSX/copier_3_assignsubmission_file/._p.lua":                 "\x00\x05",
}

func saveZip(t *testing.T, name string, files map[string]string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for path, script := range files {
		file, _ := archive.Create(path) // Close reports any failure
		_, _ = file.Write([]byte(script))
	}
	testkit.Check(t, archive.Close())
	write(t, name, data.String())
}

func succeed(t *testing.T, folder string, args ...string) string {
	t.Helper()
	r := nimlab(t, folder, "", args...)
	if r.status != 0 || r.err != "" {
		t.Fatalf("%q: exit status %d: %s", args, r.status, r.err)
	}
	return r.out
}

func gradeSheet(t *testing.T, folder string, args ...string) (sheet report.GradeSheet) {
	t.Helper()
	testkit.Check(t, json.Unmarshal([]byte(succeed(t, folder, append([]string{"grade", "--format=json"}, args...)...)), &sheet))
	return sheet
}

func TestFromTheZipToTheGradeSheet(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	folder := t.TempDir()
	saveZip(t, filepath.Join(folder, "class.zip"), courseZip)
	sheet := gradeSheet(t, folder, "class.zip", "--move-time=100ms", "-o", "grades.csv", "--feedback", "out/feedback")

	// Of 1 to 12 tokens, the nine that are no multiple of 4 are won. Taking 1 keeps 1, 5 and 9, and taking up to 3 keeps 1, 2, 3, 7 and 11.
	want := []report.GradeRow{
		{Name: "=cmd|x", Score: 3.0 / 9, Problem: "at 2 tokens"},
		{Name: "asker", Forfeits: 12, Problem: "are closed"},
		{Name: "borrower", Forfeits: 12, Problem: "module 'rule' not found"},
		{Name: "copier", Score: 1, SameAs: "Élève un"},
		{Name: "Élève un", Score: 1, SameAs: "copier"},
		{Name: "empty", Forfeits: 12, Problem: "nothing was handed in"},
		{Name: "looper", Forfeits: 12, Problem: "ran past"},
		{Name: "Modular", Score: 5.0 / 9, Problem: "at 5 tokens"},
		{Name: "modular", Score: 1},
	}
	cells, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(folder, "grades.csv")))).ReadAll()
	if err != nil || len(sheet.Rows) != len(want) || len(cells) != len(want)+1 {
		t.Fatalf("got the rows %+v, and in the CSV %q (%v)", sheet.Rows, cells, err)
	}
	for i, got := range sheet.Rows {
		w := want[i]
		if got.Name != w.Name || got.Score != w.Score || got.Forfeits != w.Forfeits || got.SameAs != w.SameAs ||
			!strings.Contains(got.Problem, w.Problem) || (got.Problem == "") != (w.Problem == "") {
			t.Errorf("got %+v, want %+v", got, w)
		}
		line := []string{strings.Replace(got.Name, "=", "'=", 1), got.Rules, fmt.Sprint(got.Score), strconv.Itoa(got.Forfeits), got.Problem, got.SameAs, got.ID, "false", ""}
		if !reflect.DeepEqual(cells[i+1], line) {
			t.Errorf("the CSV has %q, want %q", cells[i+1], line)
		}
	}

	feedback := filepath.Join(folder, "out", "feedback")
	if files, _ := os.ReadDir(feedback); len(files) != len(want) {
		t.Errorf("got the feedback files %v", files)
	}
	for name, phrase := range map[string]string{
		"=cmd_x": "take 2, which leaves 0", "Modular": "55.5%", "modular (2)": "no mistake", "empty": "did not run", "copier": "100.0%",
	} {
		if got := read(t, filepath.Join(feedback, name+".txt")); !strings.Contains(got, phrase) || strings.Contains(got, "Élève") {
			t.Errorf("the feedback for %s should say %q, and name nobody else:\n%s", name, phrase, got)
		}
	}

	succeed(t, folder, "tournament", "class.zip", "--entry=PLAYER", "--games=1", "--move-time=100ms", "-o", "cup.json")
	if games := succeed(t, folder, "replay", "cup.json", "--player", " e\u0301le\u0300ve un"); strings.Count(games, "copier") != 2 {
		t.Errorf("got the games\n%s", games)
	}
}
