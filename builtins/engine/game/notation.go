package game

import (
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// AmountsFrom returns what m takes from each heap of p, or nil if it does more than take.
func (m Move) AmountsFrom(p *Position) []int {
	if len(m.To) != len(p.Heaps) {
		return nil
	}
	amounts := slices.Clone(p.Heaps)
	for i := range amounts {
		amounts[i] -= m.To[i]
		if amounts[i] < 0 {
			return nil
		}
	}
	return amounts
}

// Notation writes a move from p as a player would type it: "2", "a3 b3", "to 1 2 5" or "pass".
func (m Move) Notation(p *Position) string {
	var parts []string
	switch amounts := m.AmountsFrom(p); {
	case amounts == nil:
		parts = append([]string{"to"}, text.Numbers(m.To)...)
	case m.Count == 0:
		parts = []string{"pass"}
	case len(amounts) == 1:
		parts = text.Numbers(amounts)
	default:
		for i, amount := range amounts {
			if amount > 0 {
				parts = append(parts, strings.ToLower(Letter(i))+strconv.Itoa(amount))
			}
		}
	}
	if m.Part != 0 && slices.Equal(m.To, p.Heaps) { // else the heaps show the part
		parts = append(parts, "part", strconv.Itoa(m.Part))
	}
	if m.State != p.StateBefore(m) {
		parts = append(parts, "state", StateText(m.State))
	}
	return strings.Join(parts, " ")
}
