package describe

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Move says what a move from p does. ending follows each verb: with "s" it
// gives "takes 2 tokens from heap A".
func Move(m game.Move, p *game.Position, ending string) string {
	amounts, take := m.AmountsFrom(p), "take"+ending+" "
	switch {
	case amounts == nil && m.Heap != 0 && len(m.To) > len(p.Heaps):
		heap, parts := "the heap", text.And(text.Numbers(m.To[m.Heap-1:m.Heap+len(m.To)-len(p.Heaps)]))
		if len(p.Heaps) > 1 {
			heap = "heap " + game.Letter(m.Heap-1)
		}
		if m.Count < 0 {
			return fmt.Sprintf("replace%s %s by %s", ending, heap, parts)
		}
		if m.Count == 0 {
			return fmt.Sprintf("split%s %s into %s", ending, heap, parts)
		}
		return fmt.Sprintf("%s%s from %s and split%s it into %s", take, text.Count(m.Count, "token"), heap, ending, parts)
	case amounts == nil && m.Heap != 0 && len(p.Heaps) == 1:
		return "add" + ending + " " + text.Count(-m.Count, "token")
	case amounts == nil && m.Heap != 0:
		return "add" + ending + " " + text.Count(-m.Count, "token") + " to heap " + game.Letter(m.Heap-1)
	case amounts == nil:
		return fmt.Sprintf("move%s to %v", ending, m.To)
	case m.Count == 0 && m.Part != 0:
		return fmt.Sprintf("pass%s in part %d", strings.ReplaceAll(ending, "s", "es"), m.Part)
	case m.Count == 0:
		return "pass" + strings.ReplaceAll(ending, "s", "es")
	case len(amounts) == 1:
		return take + text.Count(m.Count, "token")
	case m.Heap != 0:
		return take + text.Count(m.Count, "token") + " from heap " + game.Letter(m.Heap-1)
	}
	var parts []string
	for i, amount := range amounts {
		if amount > 0 {
			parts = append(parts, fmt.Sprintf("%d from %s", amount, game.Letter(i)))
		}
	}
	return take + text.And(parts)
}

// Advice tells a player to make a move from p: "take 2, which leaves 4".
func Advice(m game.Move, p *game.Position) string {
	switch amounts := m.AmountsFrom(p); {
	case len(amounts) == 1 && m.Count > 0:
		return fmt.Sprintf("take %d, which leaves %d", m.Count, m.To[0])
	case len(m.To) == 1 && len(p.Heaps) == 1 && m.Count < 0:
		return fmt.Sprintf("add %d, which makes %d", -m.Count, m.To[0])
	case slices.Equal(m.To, p.Heaps) || amounts == nil && (m.Heap == 0 || len(p.Heaps) == 1):
		return Move(m, p, "")
	}
	left := m.To.String()
	if p.Parts != nil {
		left = new(p.After(m)).Phrase()
	}
	return Move(m, p, "") + ", which leaves " + left
}
