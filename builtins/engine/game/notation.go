package game

import (
	"fmt"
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
	if m.State != p.State {
		parts = append(parts, "state", StateText(m.State))
	}
	return strings.Join(parts, " ")
}

// RangeTexts spells ranges of amounts, short ones number by number. It leaves out
// the middle of a long list.
func RangeTexts(ranges [][2]int, dash string) (texts []string) {
	const most = 12
	for _, r := range ranges {
		if r[1]-r[0] >= 4 {
			texts = append(texts, fmt.Sprint(r[0], dash, r[1]))
			continue
		}
		for n := r[0]; n <= r[1]; n++ {
			texts = append(texts, strconv.Itoa(n))
		}
	}
	if len(texts) > most {
		texts = append(texts[:most-2], "...", texts[len(texts)-1])
	}
	return texts
}

func tokensText(ranges [][2]int) string {
	content := text.Or(RangeTexts(ranges, " to "))
	if content == "1" {
		return "1 token"
	}
	return content + " tokens"
}

// MovesInWords gives "take 1, 2 or 3 tokens".
func (r *Ruleset) MovesInWords(heaps int) string {
	var ways []string
	where := ""
	if r.Largest {
		where = " from a largest heap"
	} else if heaps > 1 {
		where = " from one heap"
	}
	switch {
	case r.Any:
		ways = append(ways, "take any number of tokens"+where)
	case len(r.Amounts) > 0:
		ways = append(ways, "take "+tokensText(rangesOf(r.Amounts))+where)
	case r.Octal != nil:
		ways = append(ways, r.octalText()...)
	case r.Moves != nil:
		ways = append(ways, "take what the rules allow"+where)
	}
	if len(r.Vectors) > 0 {
		ways = append(ways, "take "+vectorsText(r.Vectors)+" from the heaps")
	}
	for _, ray := range r.Rays {
		if len(ray) > 1 && slices.Max(ray) == 1 && slices.Min(ray) == 1 {
			ways = append(ways, "take the same number from every heap")
		} else {
			ways = append(ways, fmt.Sprintf("take any multiple of %v from the heaps", Heaps(ray)))
		}
	}
	if r.Test != nil || r.Options != nil || len(ways) == 0 {
		ways = append(ways, "make any move that the rules offer")
	}
	if r.Allow != nil {
		return strings.Join(ways, ", or ") + ", where the rules allow it"
	}
	return strings.Join(ways, ", or ")
}

func vectorsText(vectors [][]int) string {
	const most = 6
	var texts []string
	for _, v := range vectors[:min(most, len(vectors))] {
		texts = append(texts, Heaps(v).String())
	}
	if len(vectors) > most {
		texts = append(texts, text.Count(len(vectors)-most, "other vector"))
	}
	return text.Or(texts)
}

func (r *Ruleset) octalText() (ways []string) {
	split := "two heaps"
	if r.Unequal {
		split = "two unequal heaps"
	}
	if r.Octal[0] != 0 {
		ways = append(ways, "split a heap into "+split)
	}
	for digit := byte(1); digit < 8; digit++ {
		var amounts []int
		for k := 1; k < len(r.Octal); k++ {
			if r.Octal[k] == digit {
				amounts = append(amounts, k)
			}
		}
		var leaves []string
		for bit, content := range []string{"nothing", "one heap", split} {
			if digit>>bit&1 == 1 {
				leaves = append(leaves, content)
			}
		}
		if amounts != nil {
			ways = append(ways, "take "+tokensText(rangesOf(amounts))+" from a heap and leave "+text.Or(leaves)+" in its place")
		}
	}
	return ways
}

// rangesOf gathers ascending numbers into ranges.
func rangesOf(numbers []int) (ranges [][2]int) {
	for _, n := range numbers {
		if last := len(ranges) - 1; last >= 0 && n <= ranges[last][1]+1 {
			ranges[last][1] = n
		} else {
			ranges = append(ranges, [2]int{n, n})
		}
	}
	return ranges
}
