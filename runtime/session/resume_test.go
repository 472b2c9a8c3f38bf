package session_test

import (
	"io"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/solve"
	"nimlab/runtime/session"
	"nimlab/runtime/system"
)

// interrupted starts an analysis that Ctrl-C stops, and returns the analyzer that it was given.
func interrupted(t *testing.T, s *session.Session, line string) (analyzer *solve.Analyzer) {
	t.Helper()
	var v session.Variation
	line, moves, hasMoves := strings.Cut(line, " --moves ")
	if hasMoves {
		v.Moves = &moves
	}
	line, misere := strings.CutSuffix(line, " --misere")
	if misere {
		v.Misere = &misere
	}
	err := s.Job(limits.NewJob(t.Context()), func(job *limits.Job) error {
		u, err := s.Read(job, v, strings.Fields(line), session.AsHeaps)
		if err != nil {
			return err
		}
		return s.Analyse(u, func() error {
			analyzer = u.Analyzer
			return limits.ErrInterrupted
		})
	})
	if analyzer == nil {
		t.Fatalf("%s: %v", line, err)
	}
	return analyzer
}

func TestInterruptedAnalysisResumesOnlyTheSameRules(t *testing.T) {
	files := map[string]string{
		"mine.lua":     `local k = ... or require "step" return {moves = function() return {k} end}`,
		"lib/step.lua": `return 1`,
		"chance.lua":   `local k = math.random(1e6) return {moves = function() return {k} end}`,
	}
	for _, c := range []struct {
		first, second string
		edited, to    string // a file that is written between the two
		resumes       bool
	}{
		{first: "mine 100", second: "mine 200", resumes: true},
		{first: "0.007 100 --misere", second: "0.007 200 --misere", resumes: true},
		{first: "100 --moves 1,3", second: "200 --moves 1,3", resumes: true},
		{first: "mine 5 + kayles 9", second: "mine 6 + kayles 7", resumes: true},
		{first: "mine 100", second: "mine:3 100"},
		{first: "mine 100", second: "mine 100 --misere"},
		{first: "100 --moves 1,3", second: "100 --moves 1,4"},
		{first: "100", second: "100 100"},
		{first: "nim 1 2 + kayles 3", second: "nim 1 + kayles 2 3"},
		{first: "chance 100", second: "chance 100"},
		{first: "mine 100", second: "mine 100", edited: "lib/step.lua", to: "return 2"},
		{first: "mine 100", second: "mine 100", edited: "mine.lua", to: "return {moves = {2}}"},
		{first: "kayles 100", second: "kayles 100", edited: "kayles.lua", to: "return {moves = {2}}"},
		{first: "0.77 100", second: "0.77 100", edited: "0.77.lua", to: "return {moves = {2}}"},
	} {
		t.Chdir(t.TempDir())
		for name, source := range files {
			testkit.Write(t, name, source)
		}
		s := session.New(system.NewHost(strings.NewReader(""), io.Discard, io.Discard))
		first := interrupted(t, s, c.first)
		if c.edited != "" {
			testkit.Write(t, c.edited, c.to)
		}
		if got := interrupted(t, s, c.second).SharesTables(first); got != c.resumes {
			t.Errorf("%+v: resumes is %t", c, got)
		}
	}
}
