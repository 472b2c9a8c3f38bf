package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCommandsInWebAssembly runs transcripts through the playground's engine, under Node.
func TestCommandsInWebAssembly(t *testing.T) {
	if os.Getenv("NIMLAB_NEED_PLAYGROUND") == "" {
		t.Skip("NIMLAB_NEED_PLAYGROUND=1 builds the playground's engine and tests it")
	}
	bin := t.TempDir()
	engine := filepath.Join(bin, "engine.wasm")
	compile := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-ldflags=-s -w", "-o", engine, "../playground/engine")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if log, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	goRoot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err == nil {
		// Node's optimizing compiler would take longer than the commands do.
		runner := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec_node.js")
		err = os.WriteFile(filepath.Join(bin, "nimlab"), fmt.Appendf(nil, "#!/bin/sh\nexec node --liftoff-only %q %q \"$@\"\n", runner, engine), 0o700)
	}
	testkit.Check(t, err)
	params := transcripts()
	setUp := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
		return setUp(env)
	}
	// None of these sets a short time limit, which the slower build could miss.
	for _, name := range []string{"boards", "play_kinds", "prompt", "quotient", "sparring", "stored", "sum_words"} {
		params.Files = append(params.Files, filepath.Join(params.Dir, name+".txtar"))
	}
	params.Dir, params.UpdateScripts = "", false
	testscript.Run(t, params)
}
