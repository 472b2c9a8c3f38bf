package vm

import (
	"errors"
	"io"
	"maps"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/profile"
	"nimlab/builtins/base/testkit"
	"nimlab/runtime/vm/fault"
)

func TestBeginnersMistakesAreExplained(t *testing.T) {
	const game = "local g = newproxy(true) getmetatable(g).__advice = 'write g.tokens' "
	for script, want := range map[string]string{
		"function f(n)\n if n then\n  a()\n else if b then\n  c()\n end\nend": "a.lua:7: syntax error near '<eof>': " +
			"the 'function' on line 1 has no 'end'; the 'else if' on line 4 needs an 'end' of its own, so write 'elseif' as one word",
		"function f(n)\n  for i = 1, n do\n    a()\n  return 1\nend\n": "a.lua:5: syntax error near '<eof>': " +
			"the 'function' on line 1 has no 'end'; by the indentation, it is the 'for' on line 2 that lacks one",
		"t = {\n f = function()\n  if a then b() else if c then d() end\n end,\n}": "a.lua:4: syntax error near ',': " +
			"the 'function' on line 2 has no 'end'; the 'else if' on line 3 needs an 'end' of its own, so write 'elseif' as one word",
		"if a then return 1\nreturn 2":       "a.lua:2: syntax error near 'return': the 'if' on line 1 has no 'end'",
		"if a\nreturn 1 end":                 "a.lua:2: syntax error near 'return': the 'if' on line 1 has no 'then'",
		"t = {1,\n2":                         "a.lua:2: syntax error near '<eof>': the '{' on line 1 has no '}'",
		"f() end":                            "a.lua:1: syntax error near 'end': no block is open here, so there is one 'end' too many",
		"if n = 0 then end":                  "a.lua:1: syntax error near '=': a single = assigns; to test whether two values are equal, write ==",
		"repeat until (n % 2 = 0)":           "a.lua:1: syntax error near '=': a single = assigns; to test whether two values are equal, write ==",
		"if a then b()\nelif c then d() end": "a.lua:2: syntax error near 'c': Lua has no elif; write elseif",
		"if a then b()\nelif (c) then end":   "a.lua:2: syntax error near 'then': Lua has no elif; write elseif",
		"def f(g):\n  return 1":              "a.lua:1: syntax error near 'f': Lua has no def; write function NAME(...), and close it with end",
		"while a do\n continue\nend": "a.lua:3: syntax error near 'end': Lua has no continue; " +
			"put the rest of the loop's body inside an if, or write goto next and put ::next:: at the body's end",
		"x = 1\n# isn't it!":                "a.lua:2: syntax error near '#': a comment starts with --, and not with #",
		"t = {\n # the moves\n}":            "a.lua:2: syntax error near '#': a comment starts with --, and not with #",
		"x = 1 # one":                       "a.lua:1: syntax error near '#': a comment starts with --, and not with #",
		"return {moves = [1, 2]}":           "a.lua:1: syntax error near '[': a list is written in braces, as in {1, 2}",
		"if a == 1:\n  return 1":            "a.lua:1: syntax error near ':': Lua has no colon here; write then, and close the block with end",
		"return len({})":                    "a.lua:1: attempt to call global 'len' (a nil value); the length of a list or a string t is #t",
		"for i in range(3) do end":          "a.lua:1: attempt to call global 'range' (a nil value); count with a for loop, as in: for i = 1, 3 do ... end",
		"math.type(1)":                      "a.lua:1: attempt to call field 'type' (a nil value); Lua 5.1 has one type of number; x is whole if x % 1 == 0",
		"x = = 1":                           "a.lua:1: syntax error near '='",
		"x = 0x":                            "a.lua:1: malformed number near '0x'",
		"x":                                 "a.lua:1: syntax error near '<eof>': a value alone is not a statement",
		"x = [[a\n":                         "a.lua:1: unfinished long string or comment near '<eof>'",
		"math.rand(3)":                      `a.lua:1: attempt to call field 'rand' (a nil value); did you mean "random"?`,
		"for k in {} do end":                "a.lua:1: attempt to call a table value; to loop over a table t, write pairs(t) or ipairs(t)",
		game + "return g % 4":               "a.lua:1: attempt to perform arithmetic on local 'g' (a userdata value); write g.tokens",
		game + "return 3 < g":               "a.lua:1: attempt to compare number with userdata; write g.tokens",
		game + "for i = 1, g do end":        "a.lua:1: 'for' limit must be a number; write g.tokens",
		"# a comment in a file\nerror('x')": "a.lua:2: x",
	} {
		if _, err := run(t, script); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", script, err, want)
		}
	}
}

func TestWordsDoNotDecideWhatAnErrorIs(t *testing.T) {
	testkit.Slow(t)
	for _, words := range []string{"registry overflow", "lua callstack overflow", "attempt to call a non-function object", "__len undefined"} {
		_, err := run(t, "error('"+words+"')")
		if err == nil || err.Error() != "a.lua:1: "+words || errors.Unwrap(err) != nil {
			t.Errorf("got %v, want only the script's own words", err)
		}
	}
	const recursion = "local function f() f() end local _, caught = pcall(f) "
	for script, isOverflow := range map[string]bool{
		"local function f(...) return 1 + f(1, ...) end f()":                              true,
		"local t = setmetatable({}, {__add = function(a) return a + 1 end}) return t + 1": true,
		recursion + "error(caught)":                                                       true,
		recursion + "error(caught:reverse():reverse())":                                   false,
	} {
		if _, err := run(t, script); err == nil || errors.Is(err, fault.ErrOverflow) != isOverflow {
			t.Errorf("%s: got %v; is it an overflow: %t", script, err, !isOverflow)
		}
	}
}

func TestACallOfANilGlobalIsNamed(t *testing.T) {
	for script, want := range map[string]string{
		"help('x')": "help", "local help help()": "", "return help.x": "", "error([[attempt to call global 'help' (a nil value)]])": "",
	} {
		_, err := run(t, script)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.NilGlobal != want {
			t.Errorf("%s: got %#v, want the name %q", script, err, want)
		}
	}
}

func TestAnErrorInAModuleShowsItsCallers(t *testing.T) {
	machine := New(Config{Stdout: io.Discard, Module: func(job *limits.Job, _ string) (*Chunk, error) {
		return Compile(job, Source{Name: "lib/m.lua", Text: "return function(t)\n return t.x\nend"})
	}})
	_, err := machine.Run(limits.NewJob(t.Context()), Source{Name: "a.lua", Text: "local function f()\n require('m')()\nend\nf()"})
	if got, want := Excerpt(err), "    2 | return t.x\n  called from a.lua:2: require('m')()\n  called from a.lua:4: f()"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnErrorShowsTheCallsThatLedToIt(t *testing.T) {
	for script, want := range map[string]string{
		"local function c() error('x') end\nlocal function b() return c() end\nlocal function a() return b() end\na()": "    1 | local function c() error('x') end\n" +
			"  called from a.lua:2: local function b() return c() end\n  called from a.lua:3: local function a() return b() end\n  called from a.lua:4: a()",
		"local function f(...) error('x') end\nreturn f(1)": "    1 | local function f(...) error('x') end\n  called from a.lua:2: return f(1)",
		"local function f() return 1 + f() end\nf()":        "    1 | local function f() return 1 + f() end\n  called from a.lua:2: f()",
		"local t = {5}\nreturn t[0] > 1":                    "    2 | return t[0] > 1\n  hint: Lua's lists start at 1, so [0] gives nil, and the first item is [1]",
	} {
		if _, err := run(t, script); Excerpt(err) != want {
			t.Errorf("%q:\n got %s\nwant %s", script, Excerpt(err), want)
		}
	}
}

func TestAProfileCountsEachLineAndChangesNoResult(t *testing.T) {
	const script = "local function square(n)\n return n * n\nend\nlocal sum = 0\nfor i = 1, 10 do\n if i % 2 == 0 then goto next end\n" +
		" sum = sum + square(i)\n ::next::\nend\nreturn sum"
	job := limits.NewJob(t.Context())
	job.Profile = profile.New()
	if results, err := New(Config{}).Run(job, Source{Name: "a.lua", Text: script}); err != nil || results[0] != lua.LNumber(1+9+25+49+81) {
		t.Fatalf("got %v, %v", results, err)
	}
	runs := map[[2]int]int{} // by the function's line and the statement's
	for _, f := range job.Profile.Functions() {
		for _, line := range f.Lines {
			runs[[2]int{line.Function, line.Number}] = line.Runs
		}
	}
	if want := map[[2]int]int{{0, 1}: 1, {1, 2}: 5, {0, 4}: 1, {0, 5}: 1, {0, 6}: 15, {0, 7}: 5, {0, 10}: 1}; !maps.Equal(runs, want) {
		t.Errorf("got %v, want %v", runs, want)
	}
}

func TestHowACallEnded(t *testing.T) {
	for body, want := range map[string]string{
		"if x then return 1 end\nreturn nil\n": "a.lua:3: it returned nil",
		"x = 1\n":                              "a.lua:3: it reached its end without a return",
		"return\n":                             "a.lua:2: it returned nothing",
		"return select(2, 1)\n":                "a.lua:2: it returned nothing",
		"local function f()\nreturn nil end\nreturn f()\n": "a.lua:3: it returned nil",
		"print(2)\n": "a.lua:3: it reached its end without a return; it printed 2, but print only shows a value, and return gives it",
	} {
		machine, job := New(Config{Stdout: io.Discard}), limits.NewJob(t.Context())
		loaded := testkit.Must(machine.Run(job, Source{Name: "a.lua", Text: "print('loading') return function()\n" + body + "end"}))(t)
		if _, err := machine.Call(job, loaded[0]); err != nil {
			t.Fatal(err)
		}
		if got := machine.BlameReturn(loaded[0].(*lua.LFunction), errors.New(machine.WhyNoResult())); got.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", body, got, want)
		}
	}
}

func TestOnlyASandboxPrintsTheContentsOfTables(t *testing.T) {
	const script = "local t = {1, {x = 'y'}, [6e7] = true} t.self = t print(t, tostring(t):sub(1, 6))"
	var out strings.Builder
	_, err := New(Config{Stdout: &out}).Run(limits.NewJob(t.Context()), Source{Text: script})
	if want := "{1, {x = \"y\"}, [60000000] = true, self = <cycle>}\ttable:\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
	if got, _ := run(t, script); !strings.HasPrefix(got, "table: ") {
		t.Errorf("outside the sandbox, got %q", got)
	}
}
