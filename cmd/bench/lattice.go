package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// threeRays is the game of three_rays.c: the same amount from any one, two or all three heaps.
const threeRays = `return {heaps = {1, 1, 1}, moves = "any", rays = {{1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}}`

// lattice times the P-positions of games that differ a little from Wythoff's. Each is
// timed for listing them all, though the C programs print only a count and a sum.
func (b *bench) lattice() {
	rules := b.save("three_rays.lua", threeRays)
	list := func(rules, bound string) []string {
		return []string{b.path("nimlab"), "positions", rules, bound, "--sorted"}
	}
	b.heading("work", "nimlab", "compared with", "its time", "ratio", "target")

	for _, size := range sizes(1e6, 1e7) {
		bound := strconv.Itoa(size)
		times, outputs := b.race(list("maharaja", bound), []string{b.path("maharaja"), bound}, b.nimlab(fmt.Sprintf(`nim.rules("maharaja"):outcome{%d, %[1]d}`, size)))
		b.agree("Maharaja's P-positions", countAndSum(outputs[0]), outputs[1])
		b.latticeRow("Maharaja's P-positions to "+bound+", listed", times[0], "maharaja.c", times[1], target{4, 1})
		b.latticeRow("the same, found but not listed", times[2], "maharaja.c", times[1], target{4, 1})
	}

	times, outputs := b.race(list(rules, "1000"), []string{b.path("three_rays"), "1000"})
	b.agree("the P-positions of three heaps", countAndSum(outputs[0]), outputs[1])
	b.latticeRow("three heaps under seven rays to 1,000, listed", times[0], "three_rays.c", times[1], target{3, 1})

	for _, exponent := range []int{5, 6} {
		if exponent > 5 && *quick {
			break
		}
		bound := func(exponent int) string { return fmt.Sprint("1e", exponent) }
		times, outputs = b.race(list("st_wythoff:2,3", bound(exponent)), list("st_wythoff:2,3", bound(exponent-1)))
		size, _ := strconv.ParseFloat(bound(exponent), 64) // it is a number
		b.agree("the P-positions of (2,3)-Wythoff", countAndSum(outputs[0]), fraenkelPairs(2, 3, int(size)))
		b.latticeRow("`positions st_wythoff:2,3 "+bound(exponent)+"`", times[0], "the same to "+bound(exponent-1), times[1], target{30, 10})
	}
}

// latticeRow prints a ratio of two times, for which less is better.
func (b *bench) latticeRow(work string, took time.Duration, other string, otherTook time.Duration, t target) {
	b.row(work, seconds(took), other, seconds(otherTook), ratio(took, otherTook), t.atMost(over(took, otherTook)))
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
