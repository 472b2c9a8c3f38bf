package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"

	"go.yaml.in/yaml/v3"
)

// With 1, 2 or 3 from 12 tokens, nine positions are won. Each has one winning move: of one
// legal move at 1 token, of two at 2, and of three elsewhere. So chance is (1 + 1/2 + 7/3) / 9 = 23/54.
// takesThree keeps five of them, 30/54, which earns 7/31 of the marks. From 8 tokens chance is
// (1 + 1/2 + 4/3) / 6 = 17/36, and it keeps four of six, 24/36, which earns 7/19.
const (
	homework   = `return {title = "Homework 3", entry = "bot.lua", parts = {{tokens = 12, marks = 6}, {tokens = 8, marks = 4}}}`
	takesThree = "return function(g) return math.min(3, g.tokens) end"
)

func TestFromTheDownloadBackToTheGradebook(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	const exported = "\ufeffStudent;ID;Homework 3 (4711)\r\nPoints Possible;;10,00\r\nOne, A;007;\r\nTwo, B;8;\r\nThree, C;9;\r\nFour, D;10;5,50\r\n"
	write(t, filepath.Join(folder, "export.csv"), exported)
	write(t, filepath.Join(folder, "hw.lua"), homework)
	saveZip(t, filepath.Join(folder, "class.zip"), map[string]string{
		"onea_007_901_bot.lua": takesThree, "onea_007_950_bot-1.lua": leavesFours, "twob_LATE_8_902_bot.lua": takesThree,
		"threec_9_903_essay.pdf": "", "fivee_11_904_bot.lua": "return function(x) return math.min(3, x.tokens) end", "solution.lua": leavesFours,
	})
	r := nimlab(t, folder, "", "grade", "class.zip", "--assignment=hw.lua", "--gradebook=export.csv", "--filled=import.csv", "--feedback=back", "-o", "marks.csv")
	for _, want := range []string{"no student's: solution.lua", "took bot-1.lua", "3 marks", "fivee (11)", "as they were: Four, D", "(late)", "fivee is the same as twob"} {
		if r.status != 0 || !strings.Contains(r.out+r.err, want) {
			t.Errorf("want %q in %+v", want, r)
		}
	}
	want := strings.NewReplacer("007;", "007;10,00", "B;8;", "B;8;2,82", "C;9;", "C;9;0,00").Replace(exported)
	if got := read(t, filepath.Join(folder, "import.csv")); got != want || read(t, filepath.Join(folder, "export.csv")) != exported {
		t.Errorf("got the sheet %q, want %q", got, want)
	}
	if got := read(t, filepath.Join(folder, "marks.csv")); !strings.Contains(got, ",007,false,") || !strings.Contains(got, ",8,true,,1.35,2.82,10\n") {
		t.Errorf("got the rows\n%s", got)
	}
	if got := read(t, filepath.Join(folder, "back", "twob_LATE_8_902_feedback.txt")); !strings.Contains(got, "Homework 3: 2.82 out of 10") || strings.Contains(got, "fivee") {
		t.Errorf("got the feedback\n%s", got)
	}
}

func TestAStudentGetsTheTeachersMarkEvenWithChance(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	script, module := `local best = require "util" `+opponent("return math.random() < 0.7 and best(g) or 1"), leavesFours
	write(t, filepath.Join(folder, "hw", "hw.lua"), `return {entry = "bot.lua", parts = {{tokens = 9, marks = 1}, {rules = "own", tokens = math.random(40, 60), marks = 9}}}`)
	write(t, filepath.Join(folder, "hw", "own.lua"), "return {moves = {1, 2, 3}}")
	write(t, filepath.Join(folder, "own.lua"), "return {moves = {1, 2}}")
	write(t, filepath.Join(folder, "mine", "bot.lua"), script)
	write(t, filepath.Join(folder, "mine", "util.lua"), module)
	saveZip(t, filepath.Join(folder, "class.zip"), map[string]string{
		"a_1_assignsubmission_file/bot.lua": takesThree, "b_2_assignsubmission_file/bot.lua": script, "b_2_assignsubmission_file/util.lua": module,
	})
	teachers := gradeSheet(t, folder, "class.zip", "--assignment=hw/hw.lua").Students[1]
	if *teachers.Mark < 3 || *teachers.Mark > 9 || teachers.ID != "2" || teachers.File != "bot.lua" || *teachers.OutOf != 10 {
		t.Errorf("got %+v with the mark %v", teachers, *teachers.Mark)
	}
	for _, work := range []string{"bot.lua", "."} {
		if own := gradeSheet(t, filepath.Join(folder, "mine"), work, "--assignment=../hw/hw").Students; len(own) != 1 || *own[0].Mark != *teachers.Mark {
			t.Errorf("grade %s gives %+v, and the teacher got %v", work, own, *teachers.Mark)
		}
	}
}

func TestTheTemplateGivesNothingForNothing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	succeed(t, folder, "new", "assignment", "hw")
	succeed(t, folder, "new", "opponent", "starter")
	write(t, filepath.Join(folder, "table.lua"), opponent("return ({1, 2, 3, 1, 1, 2, 3, 1, 1, 2, 3, 1})[g.tokens]"))
	write(t, filepath.Join(folder, "worked.lua"), opponent(`
		if #g.heaps == 1 then return ({1, 1, 1, 1, 4, 3, 4})[g.tokens % 7 + 1] end
		local sum = bit.bxor(unpack(g.heaps))
		for i, heap in ipairs(g.heaps) do
			if bit.bxor(heap, sum) < heap then return {heap = i, count = heap - bit.bxor(heap, sum)} end
		end
		return g:moves(1)[1]`))
	for _, student := range gradeSheet(t, folder, "starter", "table", "worked", "--assignment=hw").Students {
		if want := map[string]float64{"worked": 10}[student.Name]; *student.Mark != want {
			t.Errorf("%s earns %v, want %v", student.Name, *student.Mark, want)
		}
	}
}

// recipe returns the block of docs/courses.md that names a file in a comment.
func recipe(t *testing.T, file string) string {
	for _, block := range fence.FindAllStringSubmatch(read(t, filepath.Join(top, "docs", "courses.md")), -1) {
		if strings.Contains(block[2], "# "+file+"\n") {
			return block[2]
		}
	}
	t.Fatalf("there is no recipe for %s", file)
	return ""
}

// recipeFolder makes a folder with hw.lua and a nimlab in one place below it, and returns a way to run bash there.
func recipeFolder(t *testing.T, place string) (folder string, bash func(script string) string) {
	program, _ := exec.LookPath("nimlab") // TestMain has put it there
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the recipes are for bash")
	}
	folder = t.TempDir()
	write(t, filepath.Join(folder, place, "hw.lua"), homework)
	write(t, filepath.Join(folder, place, "nimlab"), "#!/bin/sh\nexec '"+program+"' \"$@\"\n") // not executable, as after unpacking
	return folder, func(script string) string {
		t.Helper()
		command := exec.Command("bash", "-ec", script)
		command.Dir, command.Env = folder, append(os.Environ(), quickExit)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s\n%v: %s", script, err, out)
		}
		return string(out)
	}
}

func TestTheGradescopeRecipe(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, c := range map[string]struct {
		files       []string
		score, part float64
		output      string
	}{
		"as asked":    {[]string{"bot.lua", "old/bot.lua", "older/bot.lua"}, 2.82, 1.35, "throws away a win at 5 tokens"},
		"in a folder": {[]string{"work/bot.lua", "README.md"}, 2.82, 1.35, "throws away"},
		"misnamed":    {[]string{"mine.lua", "util.lua"}, 0, 0, "there is no bot.lua"},
		"empty":       {[]string{".hidden"}, 0, 0, "nothing was handed in"},
	} {
		folder, bash := recipeFolder(t, "source")
		for _, file := range c.files {
			write(t, filepath.Join(folder, "submission", file), takesThree)
		}
		bash("mkdir results\n" + strings.ReplaceAll(recipe(t, "setup.sh")+recipe(t, "run_autograder"), "/autograder", "'"+folder+"'"))
		var results struct {
			Score float64
			Tests []struct {
				Name, Output string
				Score        float64
				MaxScore     float64 `json:"max_score"`
			}
		}
		err := json.Unmarshal([]byte(read(t, filepath.Join(folder, "results", "results.json"))), &results)
		if err != nil || results.Score != c.score || len(results.Tests) != 2 {
			t.Fatalf("%s: got %+v (%v)", name, results, err)
		}
		if first := results.Tests[0]; first.Score != c.part || first.MaxScore != 6 || !strings.HasPrefix(first.Name, "Part 1") || !strings.Contains(first.Output, c.output) {
			t.Errorf("%s: got %+v", name, first)
		}
	}
}

func TestTheGitHubClassroomRecipe(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	testkit.Check(t, yaml.Unmarshal([]byte(recipe(t, ".github/workflows/classroom.yml")), &workflow))
	folder, bash := recipeFolder(t, ".")
	write(t, filepath.Join(folder, "bot.lua"), takesThree)
	got := bash(workflow.Jobs["run-autograding-tests"].Steps[1].Run)
	const notices = "\n::notice title=Autograding complete::Points 2.82/10\n::notice title=Autograding report::{\"totalPoints\":2.82,\"maxPoints\":10}\n"
	if !strings.Contains(got, "Homework 3: 2.82 out of 10") || !strings.HasSuffix(got, notices) {
		t.Errorf("got\n%s", got)
	}
}
