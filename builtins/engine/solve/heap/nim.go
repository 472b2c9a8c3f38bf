package heap

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Nim is Bouton's rule, for games in which any amount may be taken from one heap.
var Nim = method.Kind{
	Name:    "Bouton's rule",
	Suits:   "`moves = \"any\"` alone",
	How:     "the XOR of the heaps, misère play included",
	Reach:   "any size",
	Accepts: game.Keys{"moves", "from", "misere"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !rules.Any {
			return nil
		}
		return bouton{rules}
	},
}

type bouton struct{ *game.Ruleset }

func (b bouton) Applies(_ *limits.Job, p *game.Position) bool {
	_, lone := p.Heaps.Lone()
	return lone || !b.Largest
}

func (bouton) Effort(*limits.Job, *game.Position) method.Effort { return method.Quick }

func (b bouton) Outcome(_ *limits.Job, p *game.Position) (game.Outcome, error) {
	return game.WonIf(nimWins(p.Heaps, b.Misere)), nil
}

func (bouton) Grundy(_ *limits.Job, p *game.Position) (int, error) { return nimSum(p.Heaps), nil }

func (b bouton) EachWin(_ *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	eachNimWin(p, b.Misere, visit)
	return nil
}

func (bouton) EachMoveToValue(_ *limits.Job, p *game.Position, target int, visit func(game.Move) bool) error {
	change := nimSum(p.Heaps) ^ target
	for i, heap := range p.Heaps {
		if left := heap ^ change; left < heap && !visit(game.HeapMove{Count: heap - left}.Apply(p, i, nil)) {
			break
		}
	}
	return nil
}

func (b bouton) Explain(_ *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	return b.explainNim(p.Heaps), nil
}

func (b bouton) WhyLost(p *game.Position) string {
	if b.Misere && allSmall(p.Heaps) {
		return "an odd number of single tokens is left"
	}
	return "its nim-sum is 0, and no move can keep it so"
}

// ProvePeriod needs no table. The value of a heap is its size, and in misère play only a heap of 1 is lost.
func (b bouton) ProvePeriod(*limits.Job, int) (period.Search, error) {
	if b.Misere {
		return period.Search{Period: period.Period{Length: 1, Preperiod: 2}}, nil
	}
	return period.Search{Period: period.Period{Length: 1, Saltus: 1}}, nil
}

// nimSum returns the XOR of some numbers.
func nimSum(heaps game.Heaps) (sum int) {
	for _, heap := range heaps {
		sum ^= heap
	}
	return sum
}

// allSmall reports whether no heap has more than one token.
func allSmall(heaps game.Heaps) bool {
	return !slices.ContainsFunc(heaps, func(heap int) bool { return heap > 1 })
}

// nimWins is Bouton's rule. Misère play differs only once no heap exceeds 1.
func nimWins(heaps game.Heaps, misere bool) bool {
	return (nimSum(heaps) != 0) != (misere && allSmall(heaps))
}

// eachNimWin visits the winning moves. One must make the XOR 0 or, at the end of misère
// play, 1. So each heap has just two sizes to try.
func eachNimWin(p *game.Position, misere bool, visit func(game.Move) bool) {
	sum := nimSum(p.Heaps)
	for i, heap := range p.Heaps {
		for _, left := range []int{heap ^ sum, heap ^ sum ^ 1} { // at most one of them wins
			if left >= heap {
				continue
			}
			m := game.HeapMove{Count: heap - left}.Apply(p, i, nil)
			if !nimWins(m.To, misere) && !visit(m) {
				return
			}
		}
	}
}
