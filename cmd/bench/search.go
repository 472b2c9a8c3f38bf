package main

import (
	"fmt"
	"math"
	"strconv"
)

// This file measures the searches that users write, and those over their hooks.

const (
	// chomp prints what chomp_rows.lua does, which leaves out the empty bar.
	chomp = `local count, sum = 0, 0
for _, p in ipairs(nim.rules("chomp"):p_positions{100, 100, 100}) do
  if p[1] > 0 then count, sum = count + 1, sum + p[1] + p[2] + p[3] end
end
print(count, sum)`

	// negamax is the search of negamax.lua, through the game's methods.
	negamax = `local memo, seen = {}, 0
local function score(g)
  local key = g:mover_key()
  if memo[key] then return memo[key] end
  local best = -1
  for _, child in ipairs(g:children()) do best = math.max(best, -score(child)) end
  memo[key], seen = best, seen + 1
  return best
end
print(score(nim.new{heaps = {24, 25, 26}}), seen)`

	playouts = `print(nim.new{heaps = {7, 9, 11}}:playouts(2e6) / 2e6)`

	// ring is a loopy game in which all positions can be reached, and every one is drawn.
	ring = `local size = %d
r = nim.rules{loopy = true, options = function(g, emit) emit((g.tokens + 1) %% size) emit(g.tokens * 2 %% size) end}
assert(r:outcome(size - 1) == "draw")`
)

func (b *bench) search() {
	b.heading("work", "nimlab", "lua5.1", "times faster", "target")
	for _, c := range []struct {
		name, code string
		baseline   []string
		target
		byChance bool // the two answers need only be close
	}{
		{name: "Chomp, three rows, to 100", code: chomp, baseline: []string{"chomp_rows.lua", "100"}, target: target{1, 3}},
		{name: "negamax by `children` and `mover_key`", code: negamax, baseline: []string{"negamax.lua", "24", "25", "26"}, target: target{0.4, 1}},
		{name: "two million playouts", code: playouts, baseline: []string{"playouts.lua", "2000000"}, target: target{3, 10}, byChance: true},
	} {
		times, outputs := b.race(b.nimlab(c.code), append([]string{"lua5.1", baselinePath(c.baseline[0])}, c.baseline[1:]...))
		if !c.byChance || !closeShares(outputs[0], outputs[1]) {
			b.agree(c.name, outputs[0], outputs[1])
		}
		b.row(c.name, seconds(times[0]), seconds(times[1]), ratio(times[1], times[0]), c.atLeast(over(times[1], times[0])))
	}
	fmt.Println()
	b.searchGrowth()
}

// closeShares reports whether two shares of two million games differ by less than about five standard deviations.
func closeShares(first, second string) bool {
	x, errX := strconv.ParseFloat(first, 64)
	y, errY := strconv.ParseFloat(second, 64)
	return errX == nil && errY == nil && math.Abs(x-y) < 0.0025
}

func (b *bench) searchGrowth() {
	b.heading("work", "time at 10^6", "at 10^7", "growth", "bytes each at 10^6", "at 10^7")
	for _, c := range []struct{ name, code string }{
		{"a loopy game, by its positions", ring},
		{"points, by the heap", `side = {moves = {1, 3, 4}} r = nim.rules{left = side, right = side, points = "taken"} nim.new{rules = r, tokens = %d}:margin()`},
	} {
		small, large := fmt.Sprintf(c.code, int(1e6)), fmt.Sprintf(c.code, int(1e7))
		times, _ := b.race(b.nimlab(small), b.nimlab(large))
		b.row(c.name, seconds(times[0]), seconds(times[1]), ratio(times[1], times[0]),
			fmt.Sprintf("%.0f", b.held(small)/1e6), fmt.Sprintf("%.0f", b.held(large)/1e7))
	}
}
