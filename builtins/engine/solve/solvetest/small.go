package solvetest

import (
	"math/rand/v2"

	"nimlab/builtins/engine/game"
)

// SmallRules draws amounts, an octal code or vectors, on a few small heaps.
func SmallRules(random *rand.Rand) (spec game.Spec) {
	spec.Start, spec.Misere = game.Heaps{3 + random.IntN(4), 3 + random.IntN(2)}, random.IntN(2) == 0
	switch random.IntN(3) {
	case 0:
		spec.Amounts = []int{1 + random.IntN(3), 1 + random.IntN(4)}
	case 1:
		spec.Octal = game.Octal{0, byte(2 + random.IntN(6)), byte(1 + random.IntN(7))}
	default:
		spec.Vectors = [][]int{{1 + random.IntN(2), random.IntN(2)}, {random.IntN(3), 1 + random.IntN(2)}}
	}
	return spec
}
