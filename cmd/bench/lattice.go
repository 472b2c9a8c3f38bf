package main

import (
	"fmt"
	"strconv"
	"strings"
)

// threeRays is the game of three_rays.c: the same amount from any one, two or all three heaps.
const threeRays = `return {heaps = {1, 1, 1}, moves = "any", rays = {{1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}}`

// lattice times the P-positions of games that differ a little from Wythoff's. Most are
// timed for listing them all, though the C programs print only a count and a sum.
func (b *bench) lattice() {
	list := func(rules string) command { return program(b.path("nimlab"), "positions", "--sorted", rules) }
	b.timeAll(workload{
		name: "Maharaja's P-positions to 10^6, listed", size: 1e6, larger: 1e7, target: target{1.0 / 4, 1},
		ours: list("maharaja"), digest: countAndSum, baseline: program(b.path("maharaja")),
	}, workload{
		name: "the same, not listed", size: 1e6, larger: 1e7, target: target{1.0 / 4, 1},
		ours: b.running(`nim.rules("maharaja"):outcome{n, n}`), check: list("maharaja"), digest: countAndSum, baseline: program(b.path("maharaja")),
	}, workload{
		name: "three heaps under seven rays, to 1,000", size: 1000, target: target{1.0 / 3, 1},
		ours: list(b.save("three_rays.lua", threeRays)), digest: countAndSum, baseline: program(b.path("three_rays")),
	}, workload{
		name: "`positions wythoff 1e5`", size: 1e5, larger: 1e6,
		ours: list("wythoff"), digest: countAndSum, answer: func(bound int) string { return fraenkelPairs(1, 1, bound) },
	}, workload{
		name: "`positions st_wythoff:2,3 1e4`", size: 1e4, larger: 1e5, growth: target{30, 10},
		ours: list("st_wythoff:2,3"), digest: countAndSum, answer: func(bound int) string { return fraenkelPairs(2, 3, bound) },
	}, workload{
		name: "`positions st_wythoff:2,3 1e5`", size: 1e5, larger: 1e6, growth: target{30, 10},
		ours: list("st_wythoff:2,3"), digest: countAndSum, answer: func(bound int) string { return fraenkelPairs(2, 3, bound) },
	})
}

// countAndSum reduces a list of positions to what the C programs print: their count, and the sum of all their heaps.
func countAndSum(list string) string {
	sum := 0
	for word := range strings.FieldsSeq(list) {
		heap, _ := strconv.Atoi(word) // anything else spoils the sum
		sum += heap
	}
	return fmt.Sprint(strings.Count(list, "\n")+1, sum)
}

// fraenkelPairs is countAndSum of the P-positions of (s,t)-Wythoff up to a bound, by Fraenkel's
// recurrence: pair n is (x, s*x + t*n), where x is the least number in no earlier pair.
func fraenkelPairs(s, t, bound int) string {
	used, count, sum := make([]bool, bound+1), 0, 0
	for x := range used {
		if y := s*x + t*count; !used[x] && y <= bound {
			used[y], count, sum = true, count+1, sum+x+y
		}
	}
	return fmt.Sprint(count, sum)
}
