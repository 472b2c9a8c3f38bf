package period

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestObserveAgreesWithItsDefinition(t *testing.T) {
	rnd := rand.New(rand.NewPCG(6, 6))
	for range 3000 {
		list := make([]int, rnd.IntN(16))
		for i, p, saltus, start := 0, 1+rnd.IntN(5), rnd.IntN(3), rnd.IntN(8); i < len(list); i++ {
			list[i] = rnd.IntN(3)
			if i >= start+p {
				list[i] = list[i-p] + saltus
			}
		}
		var want Period
		for start, n := 0, len(list); 2*start <= n && want.Length == 0; start++ {
			for p := 1; start+max(2*p, p+2) <= n && want.Length == 0; p++ {
				saltus := list[start+p] - list[start]
				if slices.EqualFunc(list[start:n-p], list[start+p:], func(a, b int) bool { return b-a == saltus }) {
					want = Period{p, start, saltus}
				}
			}
		}
		if got, _ := Observe(list); got != want {
			t.Fatalf("%v: got %+v, want %+v", list, got, want)
		}
	}
}
