package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"nimlab/builtins/base/testkit"
)

func TestPromptsShareALongHistory(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	file := openHistory().file
	testkit.Check(t, os.WriteFile(file, []byte(strings.Repeat("old\n", historyEntries+500)+"unended"), 0o644))
	var prompts sync.WaitGroup
	want := []string{"unended"}
	for prompt := range 20 { // each shortens the file while others append
		want = append(want, fmt.Sprint("entry ", prompt))
		prompts.Go(func() {
			h := openHistory()
			h.load()
			h.add(fmt.Sprint("entry ", prompt))
		})
	}
	prompts.Wait()
	entries := new(openHistory()).load()
	latest := entries[len(entries)-len(want):]
	if len(entries) != historyEntries || !slices.Equal(slices.Sorted(slices.Values(latest)), slices.Sorted(slices.Values(want))) {
		t.Errorf("there are %d entries, which end with %q", len(entries), latest)
	}
	if info, err := os.Stat(file); runtime.GOOS != "windows" && (err != nil || info.Mode().Perm() != 0o600) {
		t.Errorf("the file is not private: %v, %v", info, err)
	}
}

func TestRelativeStateFolderIsIgnored(t *testing.T) {
	home := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", "relative")
	t.Setenv("HOME", home)
	t.Setenv("LocalAppData", filepath.Join(home, ".local", "state"))
	if got, want := openHistory().file, filepath.Join(home, ".local", "state", "nimlab", "history"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
