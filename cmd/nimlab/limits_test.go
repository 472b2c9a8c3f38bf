package main

import (
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

// Each accident ends in an error that names its cause, and the next line still has the globals.
func TestAccidentsLeaveThePromptAlive(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	const memory = "raise it with --memory"
	for name, c := range map[string]struct{ line, want string }{
		"a growing table":    {"t = {} while true do t[#t + 1] = {} end", memory},
		"a doubling string":  {`s = "x" while true do s = s .. s end`, memory},
		"a long join":        {`s = ("x"):rep(3e7) s = s` + strings.Repeat(" .. s", 80), memory},
		"rep":                {`string.rep("x", 2^40)`, memory},
		"rep as a method":    {`("x"):rep(2^40)`, memory},
		"gsub":               {`("x"):rep(1e5):gsub("x", ("y"):rep(1e5))`, memory},
		"recursion":          {"function f() return 1 + f() end f()", "stack overflow"},
		"nested coroutines":  {"function f() coroutine.wrap(f)() end f()", "stack overflow"},
		"nested source":      {"x = " + strings.Repeat("(", 1e6) + "1" + strings.Repeat(")", 1e6), "nested deeper"},
		"a long expression":  {"x = kept" + strings.Repeat("+kept", 2e5), "terms"},
		"fusc.range":         {"fusc.range(0, 1e15)", memory},
		"fusc.row":           {"fusc.row(60)", memory},
		"fusc.index":         {"fusc.index(1, 1e15)", memory},
		"a power":            {"bigint(3)^1e15", memory},
		"moves":              {`nim.new{tokens = 1e15, moves = "any"}:moves()`, memory},
		"moves under allow":  {`nim.new{tokens = 1e15, rules = "fibonacci"}:moves()`, memory},
		"a deep search":      {"nim.new{tokens = 1e15, judge = function(g) return g.tokens ^ 2 < 0 end}:outcome()", memory},
		"a wide search":      {"solve 0.07 500 --misere --memory 50MB", memory},
		"a dense function":   {"solve squares 1e9", memory},
		"a table of vectors": {"solve beatty 1e6 1e6", memory},
		"a huge grading":     {"grade four --heaps 1e15", memory},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := nimlab(t, t.TempDir(), "kept = 42\n"+c.line+"\nkept\n", "--memory", "100MB")
			if r.status != 1 || r.out != "42\n" || !strings.Contains(r.err, c.want) || strings.Contains(r.err, "goroutine ") || len(r.err) > 1000 {
				t.Errorf("exit status %d, output %.100q, errors %.500q", r.status, r.out, r.err)
			}
		})
	}
}

func TestEchoIsCutShort(t *testing.T) {
	t.Parallel()
	r := nimlab(t, t.TempDir(), "fusc.range(0, 1e6)\nt = {} for i = 1, 99 do t = {t, t, t} end\nt\nt.t = t t[1] = _G\nt\n")
	if r.status != 0 || strings.Count(r.out, "...}\n") != 3 || len(r.out) > 100_000 {
		t.Errorf("exit status %d, %d bytes of output, errors %q", r.status, len(r.out), r.err)
	}
}

func TestInputAsEditorsSaveIt(t *testing.T) {
	t.Parallel()
	const typed = "play naive 5\n1\n3\nx = [[a\nb]]\n#x"
	want := nimlab(t, t.TempDir(), typed+"\n")
	for name, input := range map[string]string{
		"no last newline": typed,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(typed, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(typed, "\n", "\r"),
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(typed, ""), "\x00") + "\x00",
	} {
		if got := nimlab(t, t.TempDir(), input); got != want || !strings.HasSuffix(got.out, "\n3\n") {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
