package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/runtime/loader"
	"nimlab/runtime/worker"
)

// probeByText stands in for a worker. A script is "opponent" and the modules that it requires, "broken", or anything else.
func probeByText(_ *limits.Job, file *loader.File) (worker.Finding, error) {
	words := strings.Fields(file.Text)
	return worker.Finding{Opponent: words[0] == "opponent", Ran: words[0] != "broken", Problem: file.Name + " fails", Required: words[1:]}, nil
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	testkit.Write(t, name, string(data))
	return name
}

// zipOf stores some files. A name that ends in a slash is a folder. Extra headers get no contents, whatever they state.
func zipOf(t *testing.T, files map[string]string, extra ...*zip.FileHeader) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	var err error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // Close reports any failure
		_, _ = file.Write([]byte(files[name]))
	}
	for _, header := range extra {
		_, failure := archive.CreateRaw(header)
		err = errors.Join(err, failure)
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return save(t, filepath.Join(t.TempDir(), "class.zip"), data.Bytes())
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		if strings.HasSuffix(name, "/") {
			name += ".hidden"
		}
		save(t, filepath.Join(folder, name), []byte(text))
	}
	return folder
}

// read reads a class, and returns the notes on it too.
func read(t *testing.T, class, entry string) (files []*loader.File, notes string) {
	t.Helper()
	files = testkit.Must(Reader{Entry: entry, Probe: probeByText, Note: func(note string) { notes += note + "\n" }}.Read(limits.NewJob(t.Context()), class))(t)
	return files, notes
}

// expect reads a class, and returns its notes. Each student must give "NAME: SCRIPT [MODULES]", or "NAME: " and the start of a problem.
func expect(t *testing.T, class, entry string, want ...string) (notes string) {
	t.Helper()
	files, notes := read(t, class, entry)
	var got []string
	for _, file := range files {
		switch {
		case file.Unreadable != "":
			got = append(got, file.DisplayName()+": "+file.Unreadable)
		case file.Submission == nil:
			got = append(got, file.DisplayName()+": on disk")
		default:
			got = append(got, fmt.Sprint(file.Title, ": ", file.Name, " ", slices.Sorted(maps.Keys(file.Submission.Files))))
		}
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return notes
}

func expectNote(t *testing.T, notes, want string) {
	t.Helper()
	if !strings.Contains(notes, want) || want == "" && notes != "" {
		t.Errorf("got the notes %q, want %q", notes, want)
	}
}

// packed is the contents of a zip of some files.
func packed(t *testing.T, files map[string]string, extra ...*zip.FileHeader) string {
	t.Helper()
	data := testkit.Must(os.ReadFile(zipOf(t, files, extra...)))(t)
	return string(data)
}

var untidyClass = map[string]string{
	"a plain_11_assignsubmission_file/Player.LUA":        "opponent",
	"a plain_11_assignsubmission_file/._Player.LUA":      "broken",
	"a plain_11_assignsubmission_onlinetext_/text.html":  "hello",
	"b e\u0301le\u0300ve/player.lua.txt":                 "opponent",
	"c deep/work/src/player.lua":                         "opponent work/src/rule.lua",
	"c deep/work/src/rule.lua":                           "opponent",
	"c deep/test.lua":                                    "broken work/src/player.lua",
	"d empty_14_assignsubmission_file/":                  "",
	"e wrong_15_assignsubmission_file/essay.pdf":         "",
	"f two/new/player.lua":                               "opponent",
	"f two/old/player.lua":                               "opponent",
	"g_17_assignsubmission_file/mine.lua":                "broken",
	"g_17_assignsubmission_file/notes.lua":               "data",
	"g_18_assignsubmission_file/one.lua":                 "data",
	"g_18_assignsubmission_file/two.lua":                 "data",
	"__MACOSX/a plain_11_assignsubmission_file/copy.lua": "opponent",
	"names.csv": "",
}

func TestAZipReadsLikeItsFolder(t *testing.T) {
	wrapped := map[string]string{}
	for name, text := range untidyClass {
		wrapped["./week 1/"+name] = text
	}
	for _, class := range []string{folderOf(t, untidyClass), zipOf(t, untidyClass), zipOf(t, wrapped)} {
		common := []string{
			"a plain: Player.LUA [Player.LUA]",
			"b élève: player.lua.txt [player.lua]",
			"c deep: work/src/player.lua [test.lua work/src/player.lua work/src/rule.lua]",
			"d empty: nothing was handed in",
			"e wrong: there is no .lua file, only essay.pdf",
		}
		expect(t, class, "", slices.Concat(common, []string{
			"f two: there is more than one player.lua: new/player.lua and old/player.lua",
			"g (17): mine.lua [mine.lua notes.lua]",
			"g (18): none of one.lua and two.lua returns an opponent",
		})...)
		expect(t, class, "PLAYER", slices.Concat(common, []string{
			"f two: there is more than one PLAYER.lua",
			"g (17): there is no PLAYER.lua, only mine.lua and notes.lua",
			"g (18): there is no",
		})...)
		_, notes := read(t, class, "")
		expectNote(t, notes, "no student's: names.csv")
	}
}

func TestOtherLayoutsOfAZip(t *testing.T) {
	flat := map[string]string{"all/a.lua": "x", "all/a/own.lua": "x", "all/b.lua.txt": "x", "all/lib/shared.lua": "x", "all/c_3_assignsubmission_file/p.lua": "x"}
	expect(t, zipOf(t, flat), "", "a: a.lua [a.lua a/own.lua lib/shared.lua]", "b: b.lua.txt [b.lua lib/shared.lua]", "c: p.lua [p.lua]")
	expect(t, zipOf(t, map[string]string{"only_1_assignsubmission_file/src/p.lua": "x"}), "", "only: src/p.lua")
	expect(t, zipOf(t, map[string]string{"a_b_1_assignsubmission_file_my_bot.lua": "x"}), "", "a_b: my_bot.lua")
	fromWindows := map[string]string{"\x82l\x8ave\\p.lua": "x", `empty\`: "", "empty/../\x82l\x8ave/q.lua": "x"}
	expect(t, zipOf(t, fromWindows), "", "empty: nothing", "élève: p.lua [p.lua]")
}

func TestALinkIsNotFollowed(t *testing.T) {
	class := folderOf(t, map[string]string{"a/p.lua": "x", "b/": ""})
	if err := os.Symlink(filepath.Join("..", "a", "p.lua"), filepath.Join(class, "b", "p.lua")); err != nil {
		t.Skip(err)
	}
	expect(t, class, "", "a: p.lua", "b: there is no .lua file, only p.lua (a link")
}

func TestOneStudentsFileCannotStopTheRest(t *testing.T) {
	files := map[string]string{"a/p.lua": "x"}
	for i := range MostScriptsEach + 1 {
		files[fmt.Sprintf("e/%d.lua", i)] = "x"
	}
	expect(t, zipOf(t, files,
		&zip.FileHeader{Name: "a/film.mp4", UncompressedSize64: 1 << 40},
		&zip.FileHeader{Name: "b/p.lua", UncompressedSize64: 1 << 40},
		&zip.FileHeader{Name: "c/p.lua", UncompressedSize64: 10},
		&zip.FileHeader{Name: "d/p.lua", Flags: 1},
	), "", "a: p.lua", "b: its scripts unpack to", "c: cannot read p.lua", "d: cannot read p.lua: it is locked", "e: it has 101 scripts")
}

func TestAClassThatCannotBeReadIsRefused(t *testing.T) {
	var large, many []*zip.FileHeader
	for i := range 17 {
		large = append(large, &zip.FileHeader{Name: fmt.Sprint(i, "/p.lua"), UncompressedSize64: uint64(MostBytesEach)})
	}
	for i := range MostFiles + 1 {
		many = append(many, &zip.FileHeader{Name: fmt.Sprint(i)})
	}
	for class, want := range map[string]string{
		zipOf(t, nil, large...): "the limit is 256 MiB",
		zipOf(t, nil, many...):  "limit of 100000 files",
		zipOf(t, nil):           "has no .lua file",
		save(t, filepath.Join(t.TempDir(), "page.zip"), []byte("<html>Please log in")): "not a zip file",
	} {
		if _, err := (Reader{Note: func(string) {}}).Read(limits.NewJob(t.Context()), class); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoFileIsDroppedInSilence(t *testing.T) {
	flat := map[string]string{
		"ann.lua": "x", "ann.pdf": "", "bo.zip": packed(t, map[string]string{"hw/bot.lua": "x"}), "cy.pdf": "", "di.lua.txt": "x",
		"ed.lua": "x", "eve.zip": "not one", "README.md": "", "marks.csv": "", "pictures/a.png": "",
	}
	for class, ann := range map[string]string{zipOf(t, flat): "ann: ann.lua", folderOf(t, flat): "ann: on disk"} {
		notes := expect(t, class, "", ann, "bo: bo.zip/hw/bot.lua", "cy: there is no .lua file, only cy.pdf", "di: di.lua.txt", "ed: ",
			"eve: there is no .lua file, only eve.zip (it is not a zip file")
		expectNote(t, notes, "no student's: README.md, marks.csv and pictures\n")
	}
	hidden := map[string]string{"ann/.bot.lua": "x", "bo/bot.lua": "x"}
	expect(t, zipOf(t, hidden), "", "ann: nothing was handed in", "bo: bot.lua")

	mixed := map[string]string{"ann.lua": "x", "bo.lua": "x", "cy/bot.lua": "x", "team_1_2_b.lua": "x"}
	expect(t, zipOf(t, mixed), "", "ann: ann.lua", "bo: bo.lua", "cy: bot.lua", "team: b.lua")
	expectNote(t, expect(t, folderOf(t, mixed), "", "ann: on disk", "bo: on disk", "team: b.lua"), "no student's: cy\n")
	expect(t, zipOf(t, map[string]string{"hw_1_2_ann.lua": "x", "hw_1_2_bo.lua": "x"}), "", "hw_1_2_ann: ", "hw_1_2_bo: ")
}

func TestATeachersScriptDoesNotHideTheClass(t *testing.T) {
	for _, beside := range []string{"solution.lua", "Model solution.lua", "bot.lua"} {
		files := map[string]string{beside: "x", "ann/bot.lua": "x", "bo/bot.lua": "x", "task.pdf": ""}
		for _, class := range []string{folderOf(t, files), zipOf(t, files)} {
			if notes := expect(t, class, "bot", "ann: bot.lua", "bo: bot.lua"); !strings.Contains(notes, beside) || !strings.Contains(notes, "task.pdf") {
				t.Errorf("got the notes %q", notes)
			}
		}
	}
	expect(t, zipOf(t, map[string]string{"solution.lua": "x", "ann/a.lua": "x"}), "", "ann: a.lua")
	expect(t, zipOf(t, map[string]string{"cy.lua": "x", "ann/a.lua": "x", "bo/a.lua": "x"}), "", "ann: a.lua", "bo: a.lua", "cy: cy.lua")
}

func TestAFolderWithTheEntryAtItsTopIsOneSubmission(t *testing.T) {
	mine := map[string]string{"bot.lua": "x", "util.lua": "x", "starter/bot.lua": "x", "README.md": ""}
	expectNote(t, expect(t, zipOf(t, mine), "bot.lua", "class: bot.lua [bot.lua starter/bot.lua util.lua]"), "took bot.lua, and not starter/bot.lua")
	expect(t, zipOf(t, map[string]string{"mine/bot.lua": "x", "mine/util.lua": "x"}), "bot.lua", "mine: bot.lua [bot.lua util.lua]")
}

func TestCopiesCountAsTheirOriginal(t *testing.T) {
	class := zipOf(t, map[string]string{
		"a/bot-1.lua": "opponent util.lua", "a/util-1.lua": "opponent",
		"b/bot (1).lua": "broken", "b/bot.lua": "opponent", "b/notes.lua": "data",
		"c/bot.lua.lua": "opponent",
		"d/bot(2).lua":  "opponent", "d/bot-10.lua": "opponent",
		"e/bot.lua": "opponent", "e/starter/bot-1.lua": "opponent", "e/level.lua": "plain", "e/level-1.lua": "first",
	})
	for _, entry := range []string{"", "bot.lua"} {
		notes := expect(t, class, entry, "a: bot-1.lua [bot-1.lua bot.lua util-1.lua util.lua]", "b: bot (1).lua", "c: bot.lua.lua [bot.lua]", "d: bot-10.lua", "e: bot.lua")
		expectNote(t, notes, "b: took bot (1).lua, and not bot.lua\nd: took bot-10.lua, and not bot(2).lua\ne: took bot.lua, and not starter/bot-1.lua")
	}
	files, _ := read(t, class, "bot")
	if modules := files[4].Submission.Files; modules["level.lua"] != "plain" || modules["level-1.lua"] != "first" {
		t.Errorf("a numbered module took another's place: %v", modules)
	}
}

func TestInnerZipsCountTowardTheLimits(t *testing.T) {
	script := map[string]string{"bot.lua": "x"}
	expect(t, zipOf(t, map[string]string{
		"a/work.zip": packed(t, script),
		"b/work.zip": packed(t, map[string]string{"again.zip": packed(t, script)}),
		"c/work.zip": packed(t, nil, &zip.FileHeader{Name: "bot.lua", UncompressedSize64: 1 << 40}),
		"e/bot.lua":  "x",
	}, &zip.FileHeader{Name: "d/work.zip", UncompressedSize64: 1 << 40}, &zip.FileHeader{Name: "e/film.zip", UncompressedSize64: 1 << 40}), "",
		"a: work.zip/bot.lua", "b: there is no .lua file, only work.zip/again.zip (a zip within", "c: its scripts unpack to 1 TiB",
		"d: there is no .lua file, only work.zip (it is 1 TiB, and the limit", "e: bot.lua")

	large := map[string]string{}
	for i := range 17 {
		large[fmt.Sprint(i, ".zip")] = packed(t, nil, &zip.FileHeader{Name: "p.lua", UncompressedSize64: uint64(MostBytesEach)})
	}
	if _, err := (Reader{}).Read(limits.NewJob(t.Context()), zipOf(t, large)); err == nil || !strings.Contains(err.Error(), "the limit is 256 MiB") {
		t.Errorf("got %v, want a refusal", err)
	}
}
