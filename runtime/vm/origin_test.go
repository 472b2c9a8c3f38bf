package vm

import (
	"io"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/thread"
)

func TestFunctionsKnowTheirSource(t *testing.T) {
	const script = "local t = {} function t:m(a) end\nt[1], t[2] = function(b) end, function(c) return function(d) end end\n" +
		"return t.m, t[1], t[2], t[2](), math.min, ipairs"
	out := testkit.Must(New(Config{Stdout: io.Discard}).Run(limits.NewJob(t.Context()), Source{Name: "a.lua", Text: script, FirstLine: 10}))(t)
	for i, parameter := range []string{"a", "b", "c", "d"} {
		fn := out[i].(*lua.LFunction)
		got, ok := compile.SyntaxOf(fn)
		line := 10 + min(i, 1)
		if !ok || got.Function.ParList.Names[0] != parameter || got.IsMethod != (i == 0) ||
			got.Function.Line() != line || fn.Proto.LineDefined != line {
			t.Errorf("function(%s): got %+v", parameter, got)
		}
	}
	for i, want := range []string{"", "math.min", "ipairs"} {
		if got := thread.StandardName(out[3+i].(*lua.LFunction)); got != want {
			t.Errorf("got the name %q, want %q", got, want)
		}
	}
}

func TestFunctionsKnowTheirSourceWhereverTheyStand(t *testing.T) {
	const script = `local all, t = {}, {}
		local function keep(f) all[#all + 1] = f return 1 end
		t[keep(function(p1) end)], t.x = keep(function(p2) end), {[keep(function(p3) end)] = keep(function(p4) end)}
		repeat keep(function(p5) end) until keep(function(p6) end)
		for _ = keep(function(p7) end), keep(function(p8) end) do keep(function(p9) end) break end
		for _ in pairs{keep(function(p10) end)} do keep(function(p11) end) end
		while keep(function(p12) end) do if not keep(function(p13) end) then else keep(function(p14) end) break end end
		function t.f(p15) keep(function(p16) end) end keep(t.f) t.f()
		return unpack(all)`
	out := testkit.Must(New(Config{}).Run(limits.NewJob(t.Context()), Source{Text: script}))(t)
	for _, v := range out {
		fn := v.(*lua.LFunction)
		if got, _ := compile.SyntaxOf(fn); len(out) != 16 || got.Function.ParList.Names[0] != fn.Proto.DbgLocals[0].Name {
			t.Errorf("of %d functions, that of %s has the source of %v", len(out), fn.Proto.DbgLocals[0].Name, got.Function.ParList.Names)
		}
	}
}

func TestKeyLine(t *testing.T) {
	for script, want := range map[string][2]int{ // the key's line, and the return's
		"local a = {moves = 1}\nreturn {\n name = 'moves = 2',\n moves =\n 3}": {4, 2},
		"local r = {moves = 1}\nr.moves = 2\nlocal s = {moves = 3}\nreturn r":  {2, 4},
		"local r = {}\n\nfunction r:moves()\nreturn 1 end\nreturn r":           {3, 5},
		"x = 1\nfunction moves() return 1\nend\n\n":                            {2, 3},
		"-- moves = 1\nreturn nim.rules{\n['moves'] = 1}":                      {3, 2},
		"return {}": {0, 1},
	} {
		chunk := testkit.Must(Compile(limits.NewJob(t.Context()), Source{Text: script}))(t)
		if got := [2]int{chunk.KeyLine("moves"), chunk.LastReturnLine()}; got != want {
			t.Errorf("%q: got %v, want %v", script, got, want)
		}
	}
}
