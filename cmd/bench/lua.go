package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

func (b *bench) lua() {
	b.plainLua()
	fmt.Println()
	b.luaTables()
	fmt.Println()
	b.largeConstructor()
}

// plainLua times scripts that use no game.
func (b *bench) plainLua() {
	b.heading("plain Lua", "nimlab", "lua5.1", "time over lua5.1's")
	scripts, _ := filepath.Glob(baselinePath("plain/*.lua")) // the pattern is sound
	for _, script := range scripts {
		name := strings.TrimSuffix(filepath.Base(script), ".lua")
		times, outputs := b.race([]string{b.path("nimlab"), "run", script}, []string{"lua5.1", script})
		b.agree(name, outputs[0], outputs[1])
		b.row(name, seconds(times[0]), seconds(times[1]), ratio(times[0], times[1]))
	}
}

// peakMegabytes runs Lua in an interpreter, and returns the most memory that its process had in RAM.
func (b *bench) peakMegabytes(interpreter, code string) float64 {
	const report = ` print(io.open("/proc/self/status"):read("*a"):match("VmHWM:%s*(%d+)"))`
	kibibytes, _ := strconv.ParseFloat(b.output(interpreter, "-e", code+report), 64) // after a failure b.err is set
	return kibibytes * 1024 / 1e6
}

// luaTables measures the uses of tables that gopher-lua's own make dear.
func (b *bench) luaTables() {
	b.heading("Lua tables", "peak of the process", "peak above an idle one", "the same in lua5.1", "target, in MB above idle")
	ours := b.path("nimlab")
	idle, idle51 := b.peakMegabytes(ours, ""), b.peakMegabytes("lua5.1", "")
	for _, c := range []struct {
		name, code string
		must       float64
	}{
		{"fusc(1000000007), memoised", `local memo = {[0] = 0, 1}
			local function f(n)
			  memo[n] = memo[n] or n % 2 == 0 and f(n / 2) or f((n - 1) / 2) + f((n + 1) / 2)
			  return memo[n]
			end
			assert(f(1000000007) == 159249)`, 60},
		{"100,000 records made as `{}` and given a field", "t = {} for i = 1, 1e5 do local r = {} r.wins = 0 t[i] = r end", 100},
		{"a million keys set and cleared", `t = {} for i = 1, 1e6 do t["p" .. i] = 1 t["p" .. i] = nil end`, 20},
	} {
		peak, peak51 := b.peakMegabytes(ours, c.code), b.peakMegabytes("lua5.1", c.code)
		megabytes := func(n float64) string { return fmt.Sprintf("%.0f MB", max(0, n)) }
		b.row(c.name, megabytes(peak), megabytes(peak-idle), megabytes(peak51-idle51), target{must: c.must}.atMost(peak-idle))
	}
}

// constructorScript writes a script with one table of so many constant keys and values.
func (b *bench) constructorScript(entries int) string {
	var script strings.Builder
	script.WriteString("local t = {\n")
	for i := 1; i <= entries; i++ {
		fmt.Fprintf(&script, "[\"k%d\"] = %d.5,\n", i, i)
	}
	fmt.Fprintf(&script, "}\nprint(t.k1, t.k%d)\n", entries)
	return b.save(fmt.Sprintf("constructor%d.lua", entries), script.String())
}

// largeConstructor times the loading of a table of constants. Ten times the size
// would take a hundred times as long if that were quadratic.
func (b *bench) largeConstructor() {
	small, usual, large := b.constructorScript(10000), b.constructorScript(40000), b.constructorScript(100000)
	run := func(script string) []string { return []string{b.path("nimlab"), "run", script} }
	times, outputs := b.race(run(usual), []string{"lua5.1", usual}, run(small), run(large))
	b.agree("a large constructor", outputs[0], outputs[1])
	b.heading("a constructor of constants", "time", "beside", "ratio", "target")
	b.row("40,000 entries, beside lua5.1", seconds(times[0]), seconds(times[1]), ratio(times[0], times[1]), target{must: 5}.atMost(over(times[0], times[1])))
	b.row("100,000 entries, beside 10,000", seconds(times[3]), seconds(times[2]), ratio(times[3], times[2]), target{must: 20}.atMost(over(times[3], times[2])))
}
