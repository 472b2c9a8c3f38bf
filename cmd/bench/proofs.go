package main

import (
	"fmt"
	"strings"
	"time"

	"nimlab/builtins/engine/solve/proof"
)

// A theorem is one row of the table of proofs.
type theorem struct {
	name string
	// rules is a Lua expression, and value the Grundy value.
	rules string
	value int
	// want is the numeration and the states. Those before st_wythoff:3,2 were first found by a separate program.
	want string
}

func bundled(name, want string) theorem {
	return theorem{name: "`" + name + "`", rules: fmt.Sprintf("nim.rules(%q)", name), want: want}
}

// andMisere returns t, and the same in misère play.
func (t theorem) andMisere(want string) []theorem {
	return []theorem{t, {t.name + ", misère", t.rules + ":with{misere = true}", 0, want}}
}

// ofValues returns t for the values from 1 on.
func (t theorem) ofValues(wants ...string) (list []theorem) {
	for i, want := range wants {
		list = append(list, theorem{fmt.Sprintf("%s, value %d", t.name, i+1), t.rules, i + 1, want})
	}
	return list
}

func wythoffWith(name, keys string, states int) theorem {
	return theorem{name: name, rules: `nim.rules("wythoff"):with{` + keys + "}", want: fmt.Sprint("Zeckendorf ", states)}
}

func mirrored(x, y, states int) theorem {
	return wythoffWith(fmt.Sprintf("Wythoff with (%d,%d) and (%[2]d,%[1]d)", x, y), fmt.Sprintf("vectors = {{%d, %d}, {%[2]d, %[1]d}}", x, y), states)
}

func written(name, keys, want string) theorem {
	return theorem{name: name, rules: "nim.rules{" + keys + "}", want: want}
}

// slice is three-heap Wythoff with a bound on the first heap.
func slice(most int, want string) theorem {
	return written(fmt.Sprint("three-heap Wythoff, first heap at most ", most), fmt.Sprintf(`heaps = {0, 0, 0}, moves = "any",
		valid = function(a) return a <= %d end,
		vectors = function(a, b, c) for k = 0, %[1]d do if a == k then return bit.bxor(k, b) == c end end end`, most), want)
}

var hookedGames = []theorem{
	written("no repeated amount", "moves = {1, 2, 3}, allow = function(g, move) return not g.last or move.count ~= g.last.count end", "base 2 3"),
	written("amounts by parity", "moves = function(heap) return heap % 2 == 0 and {1, 2} or {1, 3} end", "base 2 3"),
	written("Delete Nim", `heaps = {5, 8}, options = function(g, emit)
		for _, heap in ipairs(g.heaps) do for left = 0, heap - 1 do emit(left, heap - 1 - left) end end end`, "base 2 2"),
	written("Splythoff", `heaps = {10, 14}, moves = "any", rays = {{1, 1}}, options = function(g, emit)
		local a, b = unpack(g.heaps)
		if a > 0 and b > 0 then for left = 1, math.abs(a - b) - 1 do emit(left, math.abs(a - b) - left) end end end`, "Tribonacci 45"),
	written("Circular Nim, 4 heaps", "heaps = {3, 3, 3, 3}, vectors = function(a, b, c, d) return (a == 0 or c == 0) and (b == 0 or d == 0) end", "base 2 1"),
	written("Nim, 5 heaps", "heaps = {1, 1, 1, 1, 1}", "base 2 1"),
	slice(1, "Zeckendorf 166"), slice(3, "Zeckendorf 754"),
}

func theorems() (list []theorem) {
	// F-Wythoff's moves are not linear, but they lie between those of these two games.
	const restricted = "allow = function(g, move) local x, y = unpack(move.to) return move.heap or %s end"
	for _, some := range [][]theorem{
		theorem{name: "Nim, 2 heaps", rules: "nim.rules{heaps = {1, 1}}", want: "base 2 1"}.andMisere("base 2 4"),
		theorem{name: "Nim, 3 heaps", rules: `nim.rules("nim")`, want: "base 2 1"}.andMisere("base 2 4"),
		{bundled("subtraction:1,3,4", "base 2 7"), bundled("subtraction:2,5,7", "base 2 17")},
		bundled("wythoff", "Zeckendorf 7").andMisere("Zeckendorf 13"),
		bundled("a_wythoff:2", "Q(2,1) 9").andMisere("Q(2,1) 10"),
		bundled("a_wythoff:3", "Q(3,1) 11").andMisere("Q(3,1) 12"),
		bundled("st_wythoff:2,1", "Q(2,2) 9").andMisere("Q(2,2) 17"),
		bundled("st_wythoff:2,2", "Q(3,2) 11").andMisere("Q(3,2) 14"),
		{bundled("st_wythoff:3,1", "Q(3,3) 11"), bundled("st_wythoff:2,3", "Q(4,2) 13")},
		{bundled("r_wythoff", "Zeckendorf 7"), bundled("e_wythoff", "Zeckendorf 7")},
		{wythoffWith("F-Wythoff, lower bound", fmt.Sprintf(restricted, "y < 2 * x and x < 2 * y"), 8)},
		{wythoffWith("F-Wythoff, upper bound", fmt.Sprintf(restricted, "x > 0 and y > 0"), 8)},
		bundled("r_wythoff", "").ofValues("Zeckendorf 15", "Zeckendorf 75", "Zeckendorf 167"),
		bundled("e_wythoff", "").ofValues("Zeckendorf 5", "Zeckendorf 42"),
		bundled("parity_wythoff:1,2,oo", "base 2 2").andMisere("base 2 7"),
		bundled("parity_wythoff:1,2,ee", "Zeckendorf 44").andMisere("Zeckendorf 63"),
		bundled("parity_wythoff:1,2,oe", "base 2 8").andMisere("base 2 7"),
		bundled("parity_wythoff:2,3,eo", "base 2 9").andMisere("base 2 6"),
		{bundled("bridge:1", "base 3 3"), bundled("bridge:odd", "base 2 6")},
		{wythoffWith("Wythoff with (1,4)", "vectors = {{1, 4}}", 53), mirrored(1, 4, 41), mirrored(2, 6, 32)},
		{mirrored(1, 7, 34), mirrored(4, 9, 34), mirrored(1, 9, 42), mirrored(3, 10, 42)},
		{bundled("st_wythoff:3,2", "Q(4,3) 13"), bundled("st_wythoff:1,7", "Q(7,1) 19"), bundled("st_wythoff:4,4", "Q(7,4) 19")},
		{bundled("even_wins", "base 2 4"), bundled("fibonacci", "Zeckendorf 2"), bundled("left_right", "base 2 7")},
		{bundled("subtraction:1,3,1000", "base 2 1003"), bundled("bridge:powers", "base 2 7"), bundled("dawson", "base 2 32")},
		hookedGames,
	} {
		list = append(list, some...)
	}
	return list
}

// proofs times each proof from the rules alone, beside the time that prove allows itself.
func (b *bench) proofs() {
	b.heading("proof from the rules alone", "numeration", "states", "time", "of the default limit")
	for _, t := range theorems() {
		options := ""
		if t.value > 0 {
			options = fmt.Sprintf("value = %d", t.value)
		}
		began := time.Now()
		got := b.output(b.nimlab(fmt.Sprintf("local p = assert(%s:prove{%s}) print(p.numeration .. ' ' .. p.states)", t.rules, options))...)
		b.agree(t.name, got, t.want)
		b.showProof(t.name, got, time.Since(began))
	}
	b.questions()
}

// showProof prints a row. result is the numeration, a space and the states.
func (b *bench) showProof(name, result string, took time.Duration) {
	split := strings.LastIndex(result, " ")
	b.row(name, result[:max(0, split)], result[split+1:], seconds(took), fmt.Sprintf("%.2f%%", 100*over(took, proof.DefaultTime)))
}

// questions times what is asked of proved sets. Each row includes the proofs that it needs.
func (b *bench) questions() {
	const (
		wythoff = `local p = nim.rules("wythoff"):prove() `
		count   = `local n = 0 for x = 1, 120 do for y = x, 120 do if not %s then n = n + 1 end end end print(n)`
		addable = `local s = nim.set(function(i, j) return not nim.exists(function(x, y) return p:holds{x, y} and p:holds{x + i, y + j} end) end) `
	)
	forbidden := b.output(b.nimlab(`local b = beatty("phi") ` + fmt.Sprintf(count, "b:admits(x, y)"))...) // by exact arithmetic on phi
	for _, q := range []struct{ name, code, want string }{
		{"the set of the moves that can be added to Wythoff", wythoff + addable + fmt.Sprintf(count, "s:holds{x, y}"), forbidden},
		{"`p:admits` on 7,260 moves, 1,126 of them with a counter-example", wythoff + fmt.Sprintf(count, "p:admits{x, y}"), forbidden},
		{"`p:check` of `x % 100 < 100` on Wythoff", wythoff + "print(p:check(function(x) return x % 100 < 100 end))", "true"},
		{"Wythoff's P-positions up to 10^18, counted", wythoff + `print(p:count("1000000000000000000"))`, "763932022500210305"},
		{"`st_wythoff:2,2`, with its recurrence", `print(nim.rules("st_wythoff:2,2"):prove():describe():match("b = .*"))`, "b = 2a + 2n"},
		{"`r_wythoff`, value 3, with its recurrence", `print(nim.rules("r_wythoff"):prove{value = 3}:describe():match("n = %d+"))`, "n = 22"},
	} {
		began := time.Now()
		b.agree(q.name, b.output(b.nimlab(q.code)...), q.want)
		b.showProof(q.name, " ", time.Since(began))
	}
}
