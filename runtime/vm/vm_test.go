package vm

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/runtime/vm/table"
)

func run(t *testing.T, source string) (string, error) {
	t.Helper()
	var out strings.Builder
	_, err := newTestVM(&out).Run(limits.NewJob(t.Context()), Source{Name: "a.lua", Text: source})
	return strings.TrimSpace(out.String()), err
}

// These need no lua5.1, and some go beyond it.
func TestResults(t *testing.T) {
	for source, want := range map[string]string{
		"local a,b=1,2 a,b=b,a print(a,b)":                                     "2\t1",
		"local n=0 local function inc() n=n+1 end pcall(error) inc() print(n)": "1",
		"print(2^53-1, 1e15 .. '', 2^53)":                                      "9007199254740991\t1000000000000000\t9.007199254741e+15",
		"\ufeffprint(1)\r\nprint([[a\r\nb]])\r\n":                              "1\na\nb",
		"\xff\xfep\x00r\x00i\x00n\x00t\x00(\x001\x00)\x00":                     "1",
		"#!/usr/bin/env nimlab\nprint(1)":                                      "1",
		"local\u00a0x =\u00a01 print(x, '\u00a0' == ' ')":                      "1\tfalse",
		`local t = setmetatable({}, {__index = function(_, key) return coroutine.yield(key) end})
		 local f = coroutine.wrap(function() local x = t.a + coroutine.yield("b") return x + t.c end)
		 print(f(), f(1), f(2), f(4))`: "a\tb\tc\t7",
		"print(math.log(8, 2), load('return 4')(), table.unpack{5})": "3\t4\t5",
		`local n = 0 local function add(i) n = n + i end
		 for i = 1, 4 do if i == 2 then goto continue end local j = i add(j) ::continue:: end print(n)`: "8",
		`local fs, i = {}, 0 ::top:: if false then i = 9 end local v = i fs[#fs + 1] = function() return v + i end
		 i = i + 1 if i < 3 then goto top end print(fs[1](), fs[3]())`: "3\t5",
	} {
		if got, err := run(t, source); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", source, got, err, want)
		}
	}
}

// Each metamethod and the iterator hand their answer to pass, which either returns it or yields it and gets it back.
func TestYieldingInsideAnInstructionChangesNoResult(t *testing.T) {
	const script = `
		local function results(pass)
			local log, meta, older = {}, {}, {}
			local function new(n, m) return setmetatable({n = n}, m or meta) end
			local function n(v) return type(v) == "table" and v.n or v end
			local a, b, c, d = new(1), new(2), new(3, older), new(4, older)
			function meta.__index(_, key) return pass(key == "method" and function(self, x) return self.n + x end or key .. "!") end
			function meta.__newindex(_, key, ...) log[#log + 1] = key .. pass(...) end
			function meta.__add(x, y) return pass(n(x) + n(y)) + #x end
			function meta.__unm(x) return (pass(-x.n)) end
			function meta.__len(x) return pass(10 * x.n) end
			function meta.__concat(x, y) return pass("(" .. n(x) .. n(y) .. ")") end
			function meta.__eq(x, y) return pass(x.n % 2 == y.n % 2) end
			function meta.__lt(x, y) return pass(x.n < y.n) end
			function meta.__le(x, y) return pass(x.n <= y.n) end
			function older.__lt(x, y) return pass(x.n < y.n) end
			a.key = "value"
			setfenv(function() global = other end, a)()
			for i, twice in function(_, i) if i < 3 then return pass(i + 1, (a + i) * 2) end end, nil, 0 do log[#log + 1] = i .. ":" .. twice end
			for _, v in ipairs{a.x, a:method(5), a + b, -b, "p" .. a .. "q" .. "r" .. b .. "s" .. "t", a == b, a ~= new(3),
				a < b, b < a, a <= b, b <= a, c <= d, d <= c} do log[#log + 1] = tostring(v) end
			return table.concat(log, " ")
		end
		local step = coroutine.wrap(function() return "end", results(coroutine.yield) end)
		local function drive(first, ...) if first == "end" then return ... end return drive(step(first, ...)) end
		print(results(function(...) return ... end))
		print(drive(step()))
		local direct = coroutine.wrap(function() return setmetatable({}, {__index = coroutine.yield}).key .. "?" end)
		print(select(2, direct()), direct("answer"))`
	const results = "keyvalue globalother! 1:22 2:24 3:26 x! 6 13 -2 p(1qr(2st)) false false true false true false true false\n"
	if got, err := run(t, script); err != nil || got != results+results+"key\tanswer?" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for source, want := range map[string]string{
		"\nx = 7 // 2": "a.lua:2: Lua 5.1 has no //; write math.floor(a / b)",
		"for i = 1, 3 do debug.setlocal(1, 1, 'x') end":                        "(for index) must stay a number",
		"coroutine.wrap(function() table.sort({1, 2}, coroutine.yield) end)()": "not under pcall or another library function",
		"x = a ~ b":                          "write bit.bxor(a, b)",
		"x = a & b":                          "write bit.band(a, b)",
		"x = a | b":                          "write bit.bor(a, b)",
		"x = 1 << 2":                         "write bit.lshift(a, n)",
		"x = 1 >> 2":                         "write bit.rshift(a, n)",
		"if a != b then end":                 "write a ~= b",
		"x += 1":                             "write x = x + y",
		"local x <const> = 1":                "write a plain local",
		"x = “a”":                            "typographic quote",
		"x = 'a\ny = 1":                      "a.lua:1: unfinished string",
		"\n\nif x then":                      "a.lua:3: syntax error near '<eof>'",
		"pritn(1)":                           `a.lua:1: attempt to call global 'pritn' (a nil value); did you mean "print"?`,
		"return math.flor(1 or 2)":           `field 'flor' (a nil value); did you mean "floor"?`,
		"('x'):uper()":                       `method 'uper' (a nil value); did you mean "upper"?`,
		"local count = 1 return cuont + 1":   `global 'cuont' (a nil value); did you mean "count"?`,
		"error({})":                          "a.lua:1: (error object is a table value)",
		"error('plain', 0)":                  "a.lua:1: plain",
		"local function f() f() end f()":     "a.lua:1: stack overflow",
		"x = ('x'):rep(2^40)":                "this string needs 1 TiB and the memory limit is 2 GiB; raise it with --memory",
		"x = " + strings.Repeat("{", 1e6):    "nested deeper than the limit of 200",
		"x = " + strings.Repeat("x+", 2e5):   "limit of 2000 terms",
		"x = " + strings.Repeat("not ", 1e6): "limit of 2000 terms",
		"x = a" + strings.Repeat(".b", 2e5):  "limit of 2000 terms",
		strings.Repeat(" ", MaxSource+1):     "limit of 16 MiB",
	} {
		if _, err := run(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestExcerptShowsTheLineAtFault(t *testing.T) {
	_, err := run(t, "local function f()\r\n  error('no', 2)\r\nend\r\nf() -- here\r\n")
	if got, want := Excerpt(err), "    4 | f() -- here"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunawaysStopWithTheirContext(t *testing.T) {
	for _, source := range []string{
		"while true do pcall(function() while true do end end) end",
		"return pcall(function() while true do end end)",
		"return xpcall(function() while true do end end, function() return 1 end)",
		"local function f() return f() end f()",
		"return coroutine.resume(coroutine.create(function() while true do end end))",
		"return ('a'):rep(60):find(('a*'):rep(20) .. 'b')",
		"table.insert({}, -1e15, 1)",
	} {
		err := limits.NewJob(t.Context()).Timed(20*time.Millisecond, func(job *limits.Job) error {
			_, err := New(Config{Stdout: io.Discard}).Run(job, Source{Name: "a.lua", Text: source})
			return err
		})
		if _, ok := errors.AsType[*limits.LimitError](err); !ok || !strings.HasPrefix(err.Error(), "a.lua:1: ") {
			t.Errorf("%s: got %v, want the time limit at a.lua:1", source, err)
		}
	}
}

func TestCoroutineOutlivesItsContext(t *testing.T) {
	machine := New(Config{Stdout: io.Discard})
	first, cancel := limits.NewJob(t.Context()).Cancellable()
	_, err := machine.Run(first, Source{Text: "f = coroutine.wrap(function() coroutine.yield(1) return 2 end) f()"})
	cancel(nil)
	got, again := machine.Run(limits.NewJob(t.Context()), Source{Text: "return f()"})
	if err != nil || again != nil || got[0] != lua.LNumber(2) {
		t.Errorf("got %v, %v, %v; want 2", got, err, again)
	}
}

func TestSandboxReachesNothingOutside(t *testing.T) {
	for _, source := range []string{
		"io.open('x')", "os.exit(1)", "dofile('x')", "loadfile('x')", "debug.getinfo(1)", "package.loadlib('x')",
		"getfenv(0).os.exit(1)", "loadstring('os.exit(1)')()", "require('os').exit(1)", "channel.make()",
	} {
		_, err := New(Config{Stdout: io.Discard}).Run(limits.NewJob(t.Context()), Source{Name: "a.lua", Text: source})
		if err == nil || !strings.Contains(err.Error(), "a nil value") && !strings.Contains(err.Error(), "not found") {
			t.Errorf("%s: got %v, want it to be missing", source, err)
		}
	}
}

type writeCounter int

func (c *writeCounter) Written() { *c++ }

// Whoever relies on a marked table must hear of all that changes what it gives.
func TestTheLibraryReportsItsWrites(t *testing.T) {
	for _, write := range []string{
		"setmetatable(t, {})", "debug.setmetatable(t, {})", "package.seeall(t)",
		"package.loaded.m = t module('m')", "m = t module('m')", "m = t module('m.inner.most')",
		"rawset(t, 1, 5)", "table.insert(t, 1, 5)", "table.remove(t)", "table.sort(t)",
	} {
		var heard writeCounter
		marked := table.New(0, 0)
		table.SetItems(marked, 1, []lua.LValue{lua.LNumber(2), lua.LNumber(1)})
		table.SetMark(marked, &table.Mark{Listener: &heard})
		testkit.Must(newTestVM(nil).Run(limits.NewJob(t.Context()), Source{Text: "local t = ... " + write}, marked))(t)
		if heard == 0 {
			t.Errorf("%s went unheard", write)
		}
	}
}
