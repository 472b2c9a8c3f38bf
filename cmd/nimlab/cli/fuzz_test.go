package cli

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"nimlab/runtime/session"
	"nimlab/runtime/system"
)

// Any command line ends with a status and no internal error. The commands here
// write no file unless told to, start no process, and run only sandboxed Lua.
func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{
		"solve nim 3 4 5", "play naive 1e3 --second --misere", `watch "four" 'naive' 3,4 --moves 1,3`, "values 0.77 2^4 --format bfile",
		"positions wythoff 9 --value 1 --sorted", "plot kayles 30", "plot nim 0 0 --heat", "help nim.new", "solve --seed=-1 -- 5", `solve "5`,
	} {
		f.Add(seed)
	}
	f.Chdir(f.TempDir())
	f.Fuzz(func(t *testing.T, line string) {
		args, err := session.Split(line)
		harmless := []string{"solve", "play", "watch", "values", "positions", "plot", "help", "list"}
		if err != nil || len(args) == 0 || !slices.Contains(harmless, args[0]) || strings.ContainsAny(line, `/\`) || strings.Contains(line, "mem") {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		var complaints strings.Builder
		status := system.Main(ctx, append([]string{"--memory=200MB"}, args...), strings.NewReader("1\na1\n"), io.Discard, &complaints, Run)
		if status < 0 || status > 2 || strings.Contains(complaints.String(), "internal error") || status != 0 && complaints.Len() == 0 {
			t.Errorf("%q: exit status %d: %s", line, status, &complaints)
		}
	})
}
