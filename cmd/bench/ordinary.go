package main

import (
	"fmt"
	"strconv"
)

// This file measures games as users state them, with hooks or long lists.

const (
	// manyAmounts is the game of many_amounts.c.
	manyAmounts = `local factors, amounts = {}, {}
for k = 1, n do factors[k] = 0 end
for p = 2, n do
  local power = factors[p] == 0 and p or n + 1
  while power <= n do
    for k = power, n, power do factors[k] = factors[k] + 1 end
    power = power * p
  end
  if factors[p] <= 2 and p ~= 6 then amounts[#amounts + 1] = p end
end
r = nim.rules{moves = amounts} `

	// checksum prints what many_amounts.c and squares.c do.
	checksum = `local values, sum = r:values(n), 0
for heap = 0, n do sum = (sum * 31 + values[heap]) % 1000000007 end
print(sum)`

	// distinctHeaps is Welter's game, with no claim that it is symmetric.
	distinctHeaps = `r = nim.rules{heaps = {1, 2, 3, 4}, moves = "any", valid = function(a, b, c, d)
  return a ~= b and a ~= c and a ~= d and b ~= c and b ~= d and c ~= d
end} `

	// sumOfValues prints what welter.c does. It lists the ascending heaps, each of which has 24 orders.
	sumOfValues = `local sum = 0
r:grundy{n, n + 1, n + 2, n + 3}
for a = 0, n do for b = a + 1, n do for c = b + 1, n do for d = c + 1, n do sum = sum + 24 * r:grundy{a, b, c, d} end end end end
print(sum)`

	// eitherEnd is the game of either_end.lua.
	eitherEnd = `local n, x, seed = n, {}, 1
for i = 1, n do
  seed = seed * 48271 % 2147483647
  x[i] = seed % 2001 - 1000
end
print(nim.new{
  heaps = {n, n},
  options = function(g, emit)
    local a, b = g.heaps[1], g.heaps[2]
    if a + b > n then emit(a - 1, b) emit(a, b - 1) end
  end,
  points = function(g, m) return m.heap == 1 and x[n - g.heaps[1] + 1] or x[g.heaps[2]] end,
}:margin())`

	noRepeat = `return {moves = {1, 2, 3}, allow = function(g, move) return not g.last or move.count ~= g.last.count end}`
)

func (b *bench) ordinary() {
	const squares = `r = nim.rules("squares") `
	welter := func(size int) []string {
		if size > 63 {
			return program(b.path("welter_wide"))(size)
		}
		return program(b.path("welter"))(size)
	}
	b.timeAll(workload{
		name: "values to 200,000, with 63,213 amounts", size: 200_000, larger: 632_000, target: target{1.0 / 2, 2},
		ours: b.running(manyAmounts + "r:grundy(n)"), check: b.running(manyAmounts + checksum), baseline: program(b.path("many_amounts")),
	}, workload{
		name: "values of `squares` to 10^6", size: 1e6, larger: 4_640_000, target: target{1.0 / 3, 1},
		ours: b.running(squares + "r:grundy(n)"), check: b.running(squares + checksum), baseline: program(b.path("squares")),
	}, workload{
		name: "values to 50 of four heaps that must differ", size: 50, larger: 90, target: target{1.0 / 15, 1.0 / 3},
		ours:  b.running(distinctHeaps + "r:grundy{n - 2, n - 1, n + 1, n + 2}"), // a box as large, with a valid corner
		check: b.running(distinctHeaps + sumOfValues), baseline: welter,
	}, workload{
		name: "the margin when 5,000 numbers are taken from either end", size: 5000, larger: 15_800, target: target{1.0 / 2, 2},
		ours: b.running(eitherEnd), baseline: program("lua5.1", baselinePath("either_end.lua")),
	})
	fmt.Println()
	b.longGame()
}

// longGame measures the memory of a search that goes a million moves deep.
func (b *bench) longGame() {
	rules := b.save("no_repeat.lua", noRepeat)
	b.heading("no_repeat's Grundy value", "peak memory above an idle process")
	idle := b.peakMegabytes(b.path("nimlab"), "")
	for _, tokens := range []int{1e6, 1e7} {
		peak := b.peakMegabytes(b.path("nimlab"), fmt.Sprintf("nim.rules(%q):grundy(%d)", rules, tokens))
		b.row(strconv.Itoa(tokens), fmt.Sprintf("%.0f MB", peak-idle))
		if *quick {
			return
		}
	}
}
