package period

// Observe finds a period that a list merely shows, which is no proof of what comes
// after it. It takes the one that reaches furthest back, and the shortest of those.
// That must cover two periods and the last half of the list.
//
// A list repeats with a saltus just if the steps between its items repeat without one.
func Observe(list []int) (best Period, found bool) {
	n := len(list)
	// steps are the differences of the list, from its end.
	steps := make([]int, max(0, n-1))
	for i := range steps {
		steps[i] = list[n-1-i] - list[n-2-i]
	}
	// match[p] is for how long steps agree with themselves shifted by p. This is the Z algorithm:
	// steps[left:right] is known to equal their start, so within it an earlier answer carries over.
	match := make([]int, n)
	for p, left, right := 1, 0, 0; 2*p <= n; p++ {
		if p < right {
			match[p] = min(right-p, match[p-left])
		}
		for p+match[p] < len(steps) && steps[match[p]] == steps[p+match[p]] {
			match[p]++
		}
		if p+match[p] > right {
			left, right = p, p+match[p]
		}
		// Any two terms have a saltus, so at least one step must repeat.
		covered := match[p] + p + 1
		if match[p] > 0 && covered >= 2*p && 2*covered >= n && (!found || n-covered < best.Preperiod) {
			best, found = Period{p, n - covered, list[n-1] - list[n-1-p]}, true
		}
	}
	return best, found
}
