package native_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes random functions of x, y and "...". Most of what it writes
// has the types that it should, so that most calls run to their end.
type generator struct {
	*rand.Rand
	numbers, lists []string // the locals in scope
	names          int
	inLoop         bool
	functions      []string
	inInner        bool // where "..." and assignments to the outer locals are out of reach
}

// prelude declares what the functions use from outside.
const prelude = `
local k, half, word, yes = 3, 0.5, "odd", true
local primes, marks = {2, 3, 5, 7}, {[0] = 9, [2] = 4, [-1] = 1, odd = 1, [true] = 2}
local grid = {{1, 2}, {3, 4}, size = 2}
local min = math.min
local function two(a, b) return b, a end
local function none() end
local function gcd(a, b) if b == 0 then return a end return gcd(b, a % b) end
local function sum(...) local s = 0 for _, v in ipairs{...} do s = s + v end return s, select("#", ...) end
local function depth(n) if n < 1 or n > 6 then return 0 end local below = depth(n - 1) return n + below * depth(n - 2) end
local function apply(f, a) return f(a) end
local function push(t, v) t[#t + 1] = v end
local lib = {scale = 2}
function lib:times(a) return self.scale * a end
`

func randomFunction(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), numbers: []string{"x", "y"}, lists: []string{"list"}}
	body := g.block(3)
	return fmt.Sprintf("%sreturn function(x, y, ...)\nlocal list = {x, y, 1}\n%sreturn %s, x, y, unpack(list)\nend", prelude, body, g.anything(3))
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill picks a template, and fills in N (number), B (truth), L (list), A (anything), I (index) and V (variable).
func (g *generator) fill(depth int, templates ...string) string {
	var out strings.Builder
	for _, letter := range g.pick(templates...) {
		switch letter {
		case 'N':
			out.WriteString(g.number(depth - 1))
		case 'B':
			out.WriteString(g.truth(depth - 1))
		case 'L':
			out.WriteString(g.list(depth - 1))
		case 'A':
			out.WriteString(g.anything(depth - 1))
		case 'I':
			out.WriteString(g.pick("1", "1", "2", "2", "3", "#list", "#list", "x"))
		case 'V':
			out.WriteString(g.pick(g.numbers...))
		case 'T':
			out.WriteString(g.pick(g.lists...))
		default:
			out.WriteRune(letter)
		}
	}
	return out.String()
}

func (g *generator) number(depth int) string {
	switch roll := g.IntN(100); {
	case roll == 0:
		return g.anything(depth)
	case roll < 4:
		return g.pick("2^53", "(2^53 - 1)", "(-2^53)", "(2^53 + 2)", "1e308", "math.huge", "(0/0)", "0.1", "(-0)", "2^63", "1e-320")
	case roll < 10 && len(g.functions) > 0:
		return g.pick(g.functions...) + g.fill(depth, "(N)")
	case depth <= 0 || roll < 30:
		return g.fill(0, "V", "V", "V", "V", "0", "1", "2", "7", "(-3)", "2.5", "k", "half", "primes[2]", "grid.size")
	}
	return g.fill(depth, "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(N % N)", "(N ^ 2)", "(2 ^ N)", "(- N)",
		"math.min(N, N)", "math.max(N, N)", "min(N, N, N)", "math.max(unpack(L))", "math.abs(N)", "math.floor(N)", "math.ceil(N)",
		"math.sqrt(math.abs(N))", "math.fmod(N, N)", "math.modf(N)", "math.pow(N, 2)", "math.sin(N)", "math.log(N)", "#L", "(L)[I]",
		"(B and N or N)", "(marks[A] or N)", "grid[I][1]", "two(N, N)", "(sum(N, N))", "sum(two(N, N))", "gcd(12, 18)", "depth(N)",
		"lib:times(N)", "apply(math.abs, N)", "select(2, N, N, N)", "select(-1, N, N)", "assert(N)", "#word")
}

func (g *generator) truth(depth int) string {
	if depth <= 0 {
		return g.fill(0, "V < V", "V == 0", "yes", "true", "false", `word == "odd"`)
	}
	return "(" + g.fill(depth, "N < N", "N <= N", "N > N", "N >= N", "N == N", "N ~= N", "A == A", "A ~= A", "not A", "not (B)",
		"B and B", "B or B", `type(A) == "number"`, "T[N]", "A") + ")"
}

func (g *generator) list(depth int) string {
	if depth <= 0 || g.IntN(2) == 0 {
		return g.fill(0, "T", "T", "T", "primes")
	}
	if !g.inInner && g.IntN(4) == 0 {
		return g.fill(depth, "{...}", "{N, ...}", "{..., N}")
	}
	return g.fill(depth, "{N, N, N}", "{N, two(N, N)}", "{two(N, N), N}", "{unpack(L)}", "{unpack(L, 2, 3)}", "{size = N, [0] = N, N, N}", "grid[2]")
}

func (g *generator) anything(depth int) string {
	if depth <= 0 {
		return g.fill(0, "nil", "false", "true", "V", "V", "word", `"12"`, `"odd"`)
	}
	if !g.inInner && g.IntN(12) == 0 {
		return g.pick("...", "(...)", `select("#", ...)`)
	}
	return g.fill(depth, "N", "N", "B", "L", "(A and A)", "(A or A)", "(B and A or A)", "T[N]", "T.size", "marks[A]", "none()", "two(A, A)", "two(A)", "nil")
}

func (g *generator) block(depth int) string {
	numbers, lists, functions := g.numbers, g.lists, g.functions
	var out strings.Builder
	for range 1 + g.IntN(4) {
		out.WriteString(g.statement(depth) + ";\n")
	}
	g.numbers, g.lists, g.functions = numbers, lists, functions
	return out.String()
}

// name returns a name for a local, which now and then hides another of its kind.
func (g *generator) name(kind *[]string, prefix string) string {
	g.names++
	name := fmt.Sprint(prefix, g.names%5)
	*kind = append(slices.Clip(*kind), name)
	return name
}

func (g *generator) loopBody(depth int, names ...string) string {
	outer, numbers := g.inLoop, g.numbers
	g.inLoop, g.numbers = true, append(slices.Clip(numbers), names...)
	defer func() { g.inLoop, g.numbers = outer, numbers }()
	return g.block(depth-1) + "end"
}

func (g *generator) statement(depth int) string {
	switch roll := g.IntN(14); {
	case roll < 2:
		value := g.number(3)
		return "local " + g.name(&g.numbers, "n") + " = " + value
	case roll == 2:
		values := g.fill(3, "N, N", "two(N, N)", "k, N", "N, 1, N", "unpack(L)")
		return "local " + g.name(&g.numbers, "n") + ", " + g.name(&g.numbers, "n") + " = " + values
	case roll == 3:
		value := g.fill(3, "{N, N, N}", "{N, N, N}", "L")
		return "local " + g.name(&g.lists, "t") + " = " + value
	case roll < 9 || depth <= 0:
		return g.fill(3, "V = N", "V = N", "V, V = N, N", "x, y = y, x", "T[I % 9] = N", "T[I % 9], V = N, N", "T[1], T[2] = T[2], T[1]",
			"list[#list + 1] = N", "list[#list] = nil", "T[N % 9 - 1] = A", "T.size = A", "list[5], list[4] = N, N", "push(T, N)",
			"table.insert(T, (N))", "table.insert(T, #L % 5, N)", "V = table.remove(T)", "table.remove(T, I)", "table.sort(T)",
			"table.sort(T, function(a, b) return a > b end)", "if B then return A, A end", `if N == 7 then error("no " .. x) end`)
	case roll == 9:
		return g.fill(3, "if B then\n") + g.block(depth-1) + g.fill(3, "else\n", "elseif B then\n") + g.block(depth-1) + "end"
	case roll == 10 && g.inLoop:
		return g.fill(3, "if B then break end")
	case roll == 10:
		g.inInner = true
		body := g.number(3)
		g.inInner = false
		return "local function " + g.name(&g.functions, fmt.Sprint("f", g.names, "_")) + "(x) return " + body + " end"
	}
	return g.loop(depth)
}

// loop writes loops that all end soon.
func (g *generator) loop(depth int) string {
	switch g.IntN(7) {
	case 4:
		list := g.pick(g.lists...)
		change := g.fill(0, "math.min(@[i], V)", "math.max(@[i], V)", "@[i] + V", "@[i] - 1", "V", "i", "@[i] * V", "T[i] + i")
		return strings.ReplaceAll("for i = "+g.pick("1", "2", "0", "k")+", "+g.pick("#@", "#@", "#list", "2", "5", "half")+" do @[i] = "+change+" end", "@", list)
	case 5:
		if !g.inInner {
			return "for i, v in ipairs{...} do\n" + g.loopBody(depth, "i", "v")
		}
	case 0:
		return g.fill(2, "for i = 1, math.min(3, N) do\n", "for i = 3, 1, -1 do\n", "for i = 0.1, 1, 0.3 do\n") + g.loopBody(depth, "i")
	case 1:
		return g.fill(2, "for i, v in ipairs(L) do\n", "for i, v in pairs{N, N} do\n") + "if i > 4 then break end\n" + g.loopBody(depth, "i", "v")
	case 2:
		return g.fill(3, "do local turns = 0 while turns < 3 and B do turns = turns + 1\n") + g.loopBody(depth) + " end"
	case 3:
		return g.fill(3, "do local turns = 0 repeat turns = turns + 1 local done = turns > 2 or B do\n") + g.loopBody(depth) + " until done end"
	}
	return g.fill(2, "for i = N, N, N do list[1] = i if B then break end list[2] = i break end")
}
