package cli

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/runtime/repl"
)

func TestInterruptedCommandResumesOnlyTheSameRules(t *testing.T) {
	t.Chdir(t.TempDir())
	s := newSession(repl.NewConsole(strings.NewReader(""), io.Discard, io.Discard))
	interrupt := func(source string, args ...string) (analyzer *solve.Analyzer) {
		if err := os.WriteFile("mine.lua", []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		_ = s.Job(limits.NewJob(t.Context()), func(job *limits.Job) error {
			u := newSetup(pflag.NewFlagSet("", pflag.ContinueOnError))
			if err := s.read(job, u, args, 0); err != nil {
				t.Fatal(err)
			}
			return s.resuming(u, func() error {
				analyzer = u.analyzer
				return limits.ErrInterrupted
			})
		})
		return analyzer
	}
	const source = "local k = ... or 1 return {moves = function() return {k} end}"
	first := interrupt(source, "mine", "100")
	if !interrupt(source, "mine", "200").SharesTables(first) {
		t.Error("the same rules start again")
	}
	edited := interrupt(strings.Replace(source, "or 1", "or 2", 1), "mine")
	if edited.SharesTables(first) || interrupt(strings.Replace(source, "or 1", "or 2", 1), "mine:3").SharesTables(edited) {
		t.Error("other rules carry on from the old table")
	}
}

func TestParseCounts(t *testing.T) {
	for text, want := range map[string][]int{
		"12": {12}, "007": {7}, "3,4, 5": {3, 4, 5}, "1e15": {1e15}, "2^50": {1 << 50}, "9007199254740991": {1<<53 - 1},
		"nim": nil, "e": nil, "0.77": nil, "3,x": nil, "-1": nil, "": nil,
	} {
		if got, err := parseCounts(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"9007199254740992", "2^53", "9^99999", "1,000"} {
		if got, err := parseCounts(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}
