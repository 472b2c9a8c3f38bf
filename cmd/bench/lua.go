package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// lua measures scripts that use no game.
func (b *bench) lua() {
	var workloads []workload
	scripts, _ := filepath.Glob(baselinePath("plain/*.lua")) // the pattern is sound
	for _, script := range scripts {
		workloads = append(workloads, workload{name: filepath.Base(script), ours: always(b.path("nimlab"), "run", script), baseline: always("lua5.1", script)})
	}
	b.timeAll(append(workloads, workload{
		name: "a table constructor of 40,000 constants", size: 40_000, target: target{must: 1.0 / 5},
		ours: b.constructor(b.path("nimlab")), baseline: b.constructor("lua5.1"),
	}, workload{name: "the same with 10,000", size: 10_000, larger: 100_000, growth: target{must: 20}, ours: b.constructor(b.path("nimlab"))})...)
	fmt.Println()
	b.luaTables()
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

// constructor has an interpreter run a script with one table of constant keys and values.
func (b *bench) constructor(interpreter string) command {
	return func(entries int) []string {
		var script strings.Builder
		for i := 1; i <= entries; i++ {
			fmt.Fprintf(&script, "[\"k%d\"] = %d.5,\n", i, i)
		}
		return []string{interpreter, b.save("constructor.lua", fmt.Sprintf("local t = {\n%s}\nprint(t.k1, t.k%d)\n", &script, entries))}
	}
}
