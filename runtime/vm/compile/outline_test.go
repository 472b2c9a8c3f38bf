package compile

import (
	"slices"
	"testing"
)

func TestAnOutlineSeesThroughNamesAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"\ufeff-- mine\r\nreturn  function(g) --[[ x ]] return g.tokens % 4, 'a' end;", `return function(game) return game.tokens%4, [[a]] end`, true},
		{"for i = 1, 3 do print(i) end for i, v in pairs(t) do print(i, v) end", "for a = 1, 3 do print(a) end for b, a in pairs(t) do print(b, a) end", true},
		{"local math = math return math.pi", "local m = math return m.pi", true},
		{"local function f(n) return f(n - 1) end", "local function go(k) return go(k - 1) end", true},
		{"function best(g) seen = g end return best", "function pick(x) last = x end return pick", true},
		{"repeat local a = f() until a", "repeat local b = f() until b", true},
		{"local n = 1 return {n = n}", "local k = 1 return {n = k}", true},
		{"return function(g", "return function( g -- unfinished", true},

		{"local a, b = 1, 2 return a - b", "local a, b = 1, 2 return b - a", false},
		{"local n = 1 return {n = n}", "local k = 1 return {k = k}", false},
		{"return g.tokens", "return g.token", false},
		{"return g:best()", "return g:moves()", false},
		{"return min(1)", "return max(1)", false},
		{"return 1 + 2", "return 1 - 2", false},
		{"return 3", "return 4", false},
		{"do local a end return a", "do local b end return b", false},
		{"if x then f() g() end", "if x then f() else g() end", false},
		{"return f(g(1), 2)", "return f(g(1, 2))", false},
	} {
		a, b := Outline(c.a), Outline(c.b)
		if slices.Equal(a, b) != c.same || a == nil || b == nil {
			t.Errorf("%q and %q have the outlines %q and %q", c.a, c.b, a, b)
		}
	}
	if got := Outline("return a != b"); got != nil {
		t.Errorf("what is not Lua has the outline %q", got)
	}
}
