package solve

import "nimlab/builtins/engine/game"

func nimSum(heaps game.Heaps) (sum int) {
	for _, heap := range heaps {
		sum ^= heap
	}
	return sum
}

// allSmall reports whether no heap has more than one token.
func allSmall(heaps game.Heaps) bool {
	for _, heap := range heaps {
		if heap > 1 {
			return false
		}
	}
	return true
}

// nimWins is Bouton's rule. Misère play differs only once no heap exceeds 1.
func nimWins(heaps game.Heaps, misere bool) bool {
	return (nimSum(heaps) != 0) != (misere && allSmall(heaps))
}

func eachNimWin(p *game.Position, misere bool, visit func(game.Move) bool) {
	sum := nimSum(p.Heaps)
	for i, heap := range p.Heaps {
		for _, left := range []int{heap ^ sum, heap ^ sum ^ 1} { // at most one of them wins
			if left >= heap {
				continue
			}
			if m := (game.HeapMove{Count: heap - left}).Apply(p, i, nil); !nimWins(m.To, misere) && !visit(m) {
				return
			}
		}
	}
}
