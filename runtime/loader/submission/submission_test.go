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
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)); err != nil {
		t.Fatal(err)
	}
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

// expect reads a class. Each student must give "NAME: SCRIPT [MODULES]", or "NAME: " and the start of a problem.
func expect(t *testing.T, class, entry string, want ...string) {
	t.Helper()
	files, err := Reader{Entry: entry, Probe: probeByText}.Read(limits.NewJob(t.Context()), class)
	if err != nil || len(files) != len(want) {
		t.Fatalf("got %d students and the error %v, want %d", len(files), err, len(want))
	}
	for i, file := range files {
		got := file.Title + ": " + file.Unreadable
		if file.Unreadable == "" {
			got += fmt.Sprint(file.Name, " ", slices.Sorted(maps.Keys(file.Submission.Files)))
		}
		if !strings.HasPrefix(got, want[i]) {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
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
	"e wrong/essay.pdf":                                  "",
	"f two/player.lua":                                   "opponent",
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
			"f two: more than one script returns an opponent: old/player.lua and player.lua",
			"g (17): mine.lua [mine.lua notes.lua]",
			"g (18): none of one.lua and two.lua returns an opponent",
		})...)
		expect(t, class, "PLAYER", slices.Concat(common, []string{
			"f two: there is more than one PLAYER.lua",
			"g (17): there is no PLAYER.lua, only mine.lua and notes.lua",
			"g (18): there is no",
		})...)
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
		if _, err := (Reader{}).Read(limits.NewJob(t.Context()), class); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
