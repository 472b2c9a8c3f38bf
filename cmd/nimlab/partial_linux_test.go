package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
)

func TestCtrlCSavesATournamentBesideItsFile(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "cup.json"), "last week's")
	write(t, filepath.Join(folder, "told.lua"), `return {judge = function(g) if g.tokens == 0 then print("over") end end}`)
	command := exec.CommandContext(t.Context(), "nimlab", "tournament", "random", "naive", "--rules=told", "--fixed", "--games=100000", "-o", "cup.json")
	var out strings.Builder
	command.Dir, command.Stdout, command.Env = folder, &out, append(os.Environ(), quickExit)
	printed, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	testkit.Check(t, err)
	for lines, count := bufio.NewScanner(printed), 0; count < 500 && lines.Scan(); { // far more than the solver accounts for
		count++
	}
	testkit.Check(t, command.Process.Signal(os.Interrupt))
	_, _ = io.Copy(io.Discard, printed)
	_ = command.Wait() // its status is checked below
	if command.ProcessState.ExitCode() != 130 || !strings.Contains(out.String(), "stopped early") || read(t, filepath.Join(folder, "cup.json")) != "last week's" {
		t.Fatalf("got %v, and the output %q", command.ProcessState, out.String())
	}
	if saved, err := arena.ReadReport(read(t, filepath.Join(folder, "cup.partial.json"))); err != nil || !saved.Interrupted || len(saved.Games) == 0 {
		t.Errorf("the partial file has no games, or is not marked: %v", err)
	}
}
