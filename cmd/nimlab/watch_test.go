package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/testkit"
)

// --watch must outlive saves that replace the file, an error, and a change to a module, in a worker or not.
func TestWatchRunsAgainAtEachSave(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for line, wants := range map[string][2]string{"verify bot 3 --watch": {"throws away", "is perfect"}, "run --watch main": {"takes 1", "takes 3"}} {
		folder := t.TempDir()
		save := func(name, text string) {
			write(t, filepath.Join(folder, name+"~"), text)
			testkit.Check(t, os.Rename(filepath.Join(folder, name+"~"), filepath.Join(folder, name)))
		}
		save("bot.lua", `local most = require "lib.most" return function(g) return math.min(most, g.tokens) end`)
		save("main.lua", `nim.save("runs.lua", nim.load("runs.lua", 0) + 1) print("takes " .. require "lib.most")`)
		save("lib/most.lua", "return 1")
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		command := exec.CommandContext(ctx, "nimlab", strings.Fields(line)...)
		output, err := command.StdoutPipe()
		command.Dir, command.Stderr = folder, command.Stdout
		if err != nil || command.Start() != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(output)
		await := func(want string) {
			var round string
			for !strings.Contains(round, "Waiting until you save") && lines.Scan() {
				round += lines.Text() + "\n"
			}
			if !strings.Contains(round, want) {
				t.Fatalf("%s: got\n%swant %q", line, round, want)
			}
		}
		await(wants[0])
		save("lib/most.lua", "return (")
		await("syntax error")
		save("lib/most.lua", "return 3 -- now")
		await(wants[1])
		cancel()
		_ = command.Wait() // it has been killed
	}
}
