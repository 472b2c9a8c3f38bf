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

// Notation writes a move from p as a player would type it: "2", "+4", "a3 b3", "to 1 2 5" or "pass".
func (m Move) Notation(p *Position) string {
	var parts []string
	switch {
	case len(m.To) != len(p.Heaps):
		parts = append([]string{"to"}, text.Numbers(m.To)...)
	case slices.Equal(m.To, p.Heaps):
		parts = []string{"pass"}
	case len(m.To) == 1:
		parts = []string{amountNotation(m.Count)}
	default:
		for i, left := range m.To {
			if left != p.Heaps[i] {
				parts = append(parts, strings.ToLower(Letter(i))+amountNotation(p.Heaps[i]-left))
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

// amountNotation writes "3" for taking 3 tokens, and "+3" for adding them.
func amountNotation(taken int) string {
	if taken < 0 {
		return "+" + strconv.Itoa(-taken)
	}
	return strconv.Itoa(taken)
}
