package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/testkit"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the generated docs and the expected output of transcripts")

// quickExit keeps a process that was built with -race from sleeping for a second before it ends.
const quickExit = "GORACE=atexit_sleep_ms=0"

// TestMain puts this binary on the PATH as nimlab.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"nimlab": main}) }

type result struct {
	out, err string
	status   int
}

// nimlab runs the command in a folder, with some input.
func nimlab(t *testing.T, folder, input string, args ...string) result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var out, errOut bytes.Buffer
	command := exec.CommandContext(ctx, "nimlab", args...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = folder, strings.NewReader(input), &out, &errOut
	command.Env = append(os.Environ(), quickExit, "XDG_STATE_HOME="+t.TempDir())
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return result{out.String(), errOut.String(), command.ProcessState.ExitCode()}
}

func read(t *testing.T, name string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(name))(t))
}

func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, transcripts())
}

// transcripts says how to run those in testdata/commands. "exits N ARG..." runs nimlab and wants that status.
func transcripts() testscript.Params {
	stored, _ := filepath.Abs(filepath.Join("testdata", "stored"))
	return testscript.Params{
		Dir: filepath.Join("testdata", "commands"), UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "STORED="+stored, "XDG_STATE_HOME="+filepath.Join(env.WorkDir, ".state"), quickExit)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				exit, _ := errors.AsType[*exec.ExitError](ts.Exec("nimlab", args[1:]...))
				if exit == nil || exit.String() != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", exit, args[0])
				}
			},
		},
	}
}

// TestLuaAPI runs each file in testdata/lua, with expect.lua loaded.
func TestLuaAPI(t *testing.T) {
	t.Parallel()
	folder, _ := filepath.Abs(filepath.Join("testdata", "lua"))
	files, _ := filepath.Glob(filepath.Join(folder, "*_test.lua"))
	if len(files) == 0 {
		t.Fatal("there are no Lua tests")
	}
	slow := []string{"large", "opponent", "proof", "proved_rules", "refereed_kinds", "rules", "strength", "words", "wythoff"}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			if slices.Contains(slow, strings.TrimSuffix(filepath.Base(file), "_test.lua")) {
				testkit.Slow(t)
			}
			work := t.TempDir()
			write(t, filepath.Join(work, "expect.lua"), read(t, filepath.Join(folder, "expect.lua")))
			if r := nimlab(t, work, "", "--seed", "1", file); r.status != 0 || r.err != "" {
				t.Errorf("exit status %d\n%s%s", r.status, r.out, r.err)
			}
		})
	}
}

var write = testkit.Write
