package heap

import (
	"fmt"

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

// Outcome is Bouton's rule. Misère play differs only once no heap exceeds 1.
func (b bouton) Outcome(_ *limits.Job, p *game.Position) (game.Outcome, error) {
	return game.WonIf((nimSum(p.Heaps) != 0) != (b.Misere && largeHeaps(p.Heaps) == 0)), nil
}

func (bouton) Grundy(_ *limits.Job, p *game.Position) (int, error) { return nimSum(p.Heaps), nil }

// EachWin makes the XOR 0. In misère play it makes it 1 if no heap above 1 is to be left.
func (b bouton) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	if b.Misere && largeHeaps(p.Heaps) <= 1 {
		return b.EachMoveToValue(job, p, 1, visit)
	}
	return b.EachMoveToValue(job, p, 0, visit)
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

// Explain shows the heaps in binary, and states Bouton's rule.
func (b bouton) Explain(_ *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	if b.Misere && largeHeaps(p.Heaps) == 0 {
		return []string{fmt.Sprintf("No heap has more than one token, so an odd number of them loses. Here the number is %d.", p.Heaps.Tokens())}, nil
	}
	lines := append([]string{"Write the heaps in binary, and add each column without carrying:"}, columns(p.Heaps, p.Heaps, "")...)
	lines = append(lines, "A position is lost just if this nim-sum is 0, that is, if every column has an even number of ones.")
	if b.Misere {
		lines = append(lines, "Misère play differs only at the end: once no heap exceeds 1, leave an odd number of them.")
	}
	return lines, nil
}

func (b bouton) WhyLost(p *game.Position) string {
	if b.Misere && largeHeaps(p.Heaps) == 0 {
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

// largeHeaps counts the heaps of more than one token.
func largeHeaps(heaps game.Heaps) (count int) {
	for _, heap := range heaps {
		if heap > 1 {
			count++
		}
	}
	return count
}
