package misere

import (
	"math/rand/v2"
	"testing"

	"nimlab/builtins/base/testkit"
)

// The largest sums come first, so that the search must go deep before its memo has anything.
func TestSearchBeyondASmallQuotientAgreesWithPlainSearch(t *testing.T) {
	t.Parallel()
	const covered, tokens = 3, 13
	for seed := range testkit.Rounds(uint64(50)) {
		s := newSolver(t, randomSpec(rand.New(rand.NewPCG(seed, 2))))
		q, plain := reach(t, s, covered, leastSteps), newPlainSearch(t, s.rules)
		check := func(heaps []int) {
			lost, err := s.isLost(plain.job, q, append(heaps, 0))
			if err != nil || lost != plain.lost(heaps) {
				t.Fatalf("seed %d, %+v: %v is lost = %t, %v", seed, s.rules.Shape, heaps, lost, err)
			}
		}
		check([]int{tokens})
		check([]int{tokens / 2, tokens / 2})
		eachSum(nil, tokens, tokens, check)
	}
}
