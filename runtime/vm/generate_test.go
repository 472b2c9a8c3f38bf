package vm

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes small random programs that end, and that print all they
// compute. It avoids only what the Lua 5.1 manual leaves undefined, and a for with
// four values after "in", which Lua 5.1.5 itself compiles wrongly.
type generator struct {
	*rand.Rand
	out      strings.Builder
	locals   []string // variables that hold anything
	counters []string // loop variables: numbers that are never assigned
	names    int
	loop     bool
	varargs  bool
	yields   bool // the code runs straight in a coroutine
}

const prelude = `
function show(v, depth)
  if type(v) == "function" then return "fn" end
  if type(v) ~= "table" then return tostring(v) end
  if (depth or 0) > 1 then return "{}" end
  local parts = {}
  for k, item in pairs(v) do parts[#parts + 1] = show(k, 2) .. "=" .. show(item, (depth or 0) + 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
function out(...)
  local parts = {select("#", ...)}
  for i = 1, select("#", ...) do parts[i + 1] = show((select(i, ...))) end
  print(table.concat(parts, " "))
end
function num(v) return type(v) == "number" and v % 97 + 1 or 3 end
function same(...) return ... end
function none() end
function three() return 1, nil, 3 end
function steps(limit, i) i = (i or 0) + 1 if i <= (limit or 2) then return i, i * 2, "z", false end end
function keep(f) KEPT[#KEPT + 1] = f return f end
function far(v) return ({1, 2, 3, 65, 66, 90, 1000, 1001, 6e7, 2^31, 0, -1})[math.floor(num(v)) % 12 + 1] end
function sum(t)
  local count, total = 0, 0
  for k, v in pairs(t) do count, total = count + 1, total + num(k) * num(v) + (t[k] == v and rawget(t, k) == v and 0 or 0.125) end
  return count, total
end
function drive(f, ...)
  local co = coroutine.create(f)
  out(coroutine.resume(co, ...))
  for i = 1, 4 do out(coroutine.status(co), coroutine.status(co) == "suspended" and select(2, coroutine.resume(co, i, nil))) end
end
function run(program)
  G1, G2, T, U, FAR, KEPT = nil, 7, {1, 2, x = 3}, {y = false}, {}, {}
  local ok, result = pcall(program, 5, nil, "v")
  out(ok, ok and result, G1, G2, T, U, sum(FAR))
  for i = 1, math.min(#KEPT, 12) do
    local good, a, b = pcall(KEPT[i], i)
    out(good, good and a, good and b)
  end
end
`

func program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), varargs: true}
	g.write("print('program %d') run(function(...)", seed)
	if g.IntN(10) == 0 { // use up the constants that an instruction can name
		g.write("G1 = #{")
		for i := range 245 + g.IntN(15) {
			g.write("%d.25,", i)
		}
		g.write("}")
	}
	g.block(3, 3+g.IntN(6))
	g.write("end)")
	return g.out.String()
}

func (g *generator) write(format string, values ...any) {
	fmt.Fprintf(&g.out, format+"\n", values...)
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) fresh() string {
	if len(g.locals) > 0 && g.IntN(8) == 0 {
		return g.pick(g.locals...) // shadow one
	}
	return g.unique("v")
}

func (g *generator) unique(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) variable() string {
	if len(g.locals) > 0 && g.IntN(4) > 0 {
		return g.pick(g.locals...)
	}
	return g.pick("G1", "G2", "T.x", "T[1]", "T[2]", "U.y", "U[3]", "U[1000]", "U[6e7]")
}

func (g *generator) list(most int, item func() string) string {
	items := make([]string, 1+g.IntN(most))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, ", ")
}

func (g *generator) exprs(depth, most int) string {
	return g.list(most, func() string { return g.expr(depth) })
}

func (g *generator) number(depth int) string {
	switch choice := g.IntN(7); {
	case choice == 0 && len(g.counters) > 0:
		return g.pick(g.counters...)
	case choice == 1 && depth > 0:
		return "(" + g.number(depth-1) + g.pick(" + ", " - ") + g.number(depth-1) + ")"
	case choice == 2 && depth > 0:
		return "(num(" + g.expr(depth-1) + ")" + g.pick(" * ", " / ", " % ") + g.pick("2", "4", "-8") + " + 0.5)"
	case choice == 3:
		return "num(" + g.variable() + ")"
	}
	return fmt.Sprint(g.IntN(9))
}

func (g *generator) expr(depth int) string {
	if depth <= 0 {
		if g.IntN(2) == 0 {
			return g.variable()
		}
		return g.pick("nil", "true", "false", "1", "2", "'s'")
	}
	depth--
	switch g.IntN(19) {
	case 0, 1, 2:
		return "(" + g.expr(depth) + g.pick(" and ", " or ") + g.expr(depth) + ")"
	case 3:
		return g.expr(depth) + g.pick(" and ", " or ") + g.expr(depth) + g.pick(" and ", " or ") + g.expr(depth)
	case 4:
		return "not " + g.expr(depth)
	case 5:
		return "((" + g.expr(depth) + ")" + g.pick(" == ", " ~= ") + "(" + g.expr(depth) + "))"
	case 6:
		return "(" + g.number(depth) + g.pick(" < ", " <= ", " > ", " >= ") + g.number(depth) + ")"
	case 7:
		return g.number(depth + 1)
	case 8:
		return fmt.Sprintf(g.pick("%s", "(%s)"), g.multiple(depth))
	case 9:
		return g.table(depth)
	case 10:
		return "(" + g.number(depth) + " .. " + g.pick("'-'", "show("+g.variable()+")") + " .. " + g.number(depth) + ")"
	case 11:
		return "function() return " + g.variable() + " end"
	case 12:
		return g.pick("("+g.table(depth)+")[1]", "('ab'):rep(2)", "#show("+g.variable()+")", "-num("+g.variable()+")")
	case 13:
		return "FAR[far(" + g.expr(depth) + ")]"
	case 14:
		return "(" + g.number(depth) + " .. (" + g.variable() + " and " + g.number(depth) + " .. 'x' or 'y'))"
	}
	return g.expr(0)
}

func (g *generator) multiple(depth int) string {
	if g.varargs && g.IntN(3) == 0 {
		return "..."
	}
	if g.yields && g.IntN(2) == 0 {
		return "coroutine.yield(" + g.exprs(depth, 2) + ")"
	}
	return g.pick("none()", "three()", "same("+g.exprs(depth, 3)+")", "select(2, 0, "+g.exprs(depth, 3)+")")
}

func (g *generator) table(depth int) string {
	fields := ""
	if g.IntN(15) == 0 { // around the size at which list items are stored
		fields = strings.Repeat("4, ", []int{48, 49, 50, 51, 99, 100}[g.IntN(6)])
	}
	keys := 0
	return "{" + fields + g.list(4, func() string {
		keys++
		return g.pick("", "", fmt.Sprintf("k%d = ", keys), fmt.Sprintf("[%d.5] = ", keys)) +
			g.pick(g.expr(depth), g.multiple(depth))
	}) + "}"
}

// block writes statements in a scope of their own, and shows its locals at the end.
func (g *generator) block(depth, statements int, declared ...string) {
	outer := len(g.locals)
	g.locals = append(g.locals, declared...)
	for range statements {
		g.statement(depth)
	}
	if len(g.locals) > 0 && g.IntN(4) > 0 {
		g.write("out(%s)", strings.Join(g.locals[max(0, len(g.locals)-8):], ", "))
	}
	g.locals = g.locals[:outer]
}

func (g *generator) body(depth int, counter string, declared ...string) {
	loop := g.loop
	g.loop, g.counters = true, append(g.counters, counter)
	g.block(depth-1, g.IntN(4), declared...)
	g.loop, g.counters = loop, g.counters[:len(g.counters)-1]
}

func (g *generator) function(depth int, ending string, yields bool) {
	loop, varargs, yielded := g.loop, g.varargs, g.yields
	g.loop, g.varargs, g.yields = false, g.IntN(2) == 0, yields
	parameter, rest := g.fresh(), ""
	if g.varargs {
		rest = ", ..."
	}
	g.write("function(%s%s)", parameter, rest)
	g.locals = append(g.locals, parameter)
	g.block(depth-1, 1+g.IntN(3))
	g.write(ending+" end", g.exprs(1, 2))
	g.locals, g.loop, g.varargs, g.yields = g.locals[:len(g.locals)-1], loop, varargs, yielded
}

func (g *generator) targets() string {
	var targets []string
	for range 1 + g.IntN(3) {
		if target := g.variable(); !strings.Contains(strings.Join(targets, " ")+" ", target+" ") {
			targets = append(targets, target)
		}
	}
	return strings.Join(targets, ", ")
}

func (g *generator) statement(depth int) {
	choices := 22
	if depth <= 0 {
		choices = 9
	}
	switch g.IntN(choices) {
	case 0, 1:
		values, names := g.exprs(2, 3), g.list(3, g.fresh)
		g.write("local %s = %s", names, values)
		g.locals = append(g.locals, strings.Split(names, ", ")...)
	case 2, 3:
		g.write("%s = %s", g.targets(), g.exprs(2, 3))
	case 4:
		g.write("%s = %s", g.variable(), g.expr(3))
	case 5:
		g.write("out(%s)", g.exprs(3, 3))
	case 6:
		g.write("keep(function(n) %s = n return %s, %s end)", g.variable(), g.variable(), g.variable())
	case 7:
		if g.loop {
			g.write(g.pick("if %s then break end", "if %s then do break end end"), g.expr(1))
		}
	case 8:
		g.write("if #KEPT > 0 and #KEPT < 9 and not BUSY then BUSY = 1 local ok, r = pcall(KEPT[#KEPT], %s) BUSY = nil out(ok, ok and r) end",
			g.expr(1))
	case 9, 10:
		g.write("if %s then", g.expr(g.IntN(3)))
		g.block(depth-1, g.IntN(3))
		if g.IntN(2) == 0 {
			g.write(g.pick("else", "elseif "+strings.ReplaceAll(g.expr(1), "%", "%%")+" then"))
			g.block(depth-1, g.IntN(3))
		}
		g.write("end")
	case 11:
		i := g.unique("i")
		g.write("for %s = %s do", i, g.pick("1, 2", "3, 1, -1", "1, 0", "0.5, 2", "'1', same(2, 9)", "same(1), G9 or 2, (same(1))"))
		g.body(depth, i)
		g.write("end")
	case 12:
		i, names := g.unique("i"), g.list(4, g.fresh)
		source := g.pick("ipairs{4, 5}", "next, {6, 7}", "steps", "steps, 3", "steps, 3, 1", "same(steps, 2)")
		if g.IntN(3) == 0 {
			g.write("for %s in %s do", i, source)
			g.body(depth, i)
		} else {
			g.write("for %s, %s in %s do", i, names, source)
			g.body(depth, i, strings.Split(names, ", ")...)
		}
		g.write("end")
	case 13:
		i := g.unique("i")
		g.write("local %s = 0 while %s do", i, g.pick("true", "1", "not nil", g.expr(2)))
		if g.IntN(2) == 0 {
			g.write("if %s then G1 = 9 end", g.pick("false", "nil", "not 1"))
		}
		g.write("%s = %[1]s + 1 if %[1]s > 2 then break end", i)
		g.body(depth, i)
		g.write("end")
	case 14:
		i, inner := g.unique("i"), g.unique("v")
		g.write("local %s = 0 repeat %s local %s = %s", i, g.pick("", "if false then G1 = 8 end"), inner, g.expr(1))
		g.write("%s = %[1]s + 1 do", i)
		g.body(depth, i, inner)
		g.write("end until %s > 2 or %s", i, g.pick(inner, "false", "not "+inner))
	case 15:
		g.write("keep(")
		g.function(depth, "return %s", false)
		g.write(")")
	case 16:
		g.write("out(pcall(")
		g.function(depth, g.pick("return %s", "error({%s})"), false)
		g.write(", %s))", g.exprs(1, 2))
	case 17:
		g.write(g.pick("out(xpcall(", "out(coroutine.resume(coroutine.create("))
		closing := "), 4))"
		if strings.HasSuffix(g.out.String(), "xpcall(\n") {
			closing = ", show))"
		}
		g.function(depth, g.pick("return %s", "error({%s})"), false)
		g.write(closing)
	case 18:
		g.write("drive(")
		g.function(depth, "return %s", true)
		g.write(", %s)", g.exprs(1, 2))
	case 19, 20, 21:
		g.farKeys()
	}
}

// farKeys sets and clears keys that move between a table's list and its fields.
func (g *generator) farKeys() {
	value, first := g.pick("nil", "i", "i", "false"), g.pick("1", "3", "66", "900", "6e7")
	switch g.IntN(5) {
	case 0:
		g.write("FAR[far(%s)] = %s", g.expr(1), g.pick("nil", g.number(0)))
	case 1:
		g.write("for i = %s, %[1]s + %d, %s do FAR[i] = %s end", first, g.IntN(300), g.pick("1", "2", "19"), value)
	case 2:
		g.write("for i = %s + %d, %[1]s, -1 do rawset(FAR, i, %[3]s) end", first, g.IntN(100), value)
	case 3:
		g.write("for i = 1, %d do FAR['k' .. i], FAR['k' .. i - %d] = i, nil end", g.IntN(100), 1+g.IntN(4))
	case 4:
		g.write("for k in pairs(FAR) do if num(k) %% %d < 1 then FAR[k] = %s end end", 1+g.IntN(3), g.pick("nil", "nil", "5"))
	}
	g.write("out(sum(FAR))")
}
