package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// This file puts the moves of a ruleset into words. It is here, and not with the
// other descriptions, because the refusal of a move quotes them.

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
	amounts := text.Or(RangeTexts(ranges, " to "))
	if amounts == "1" {
		return "1 token"
	}
	return amounts + " tokens"
}

// MovesInWords gives "take 1, 2 or 3 tokens".
func (r *Ruleset) MovesInWords(heaps int) string {
	switch {
	case r.IsPartizan():
		return fmt.Sprintf("player 1 (Left) may %s, and player 2 (Right) may %s", r.Left.MovesInWords(heaps), r.Right.MovesInWords(heaps))
	case r.Sum != nil:
		return "move in one of " + text.Count(len(r.Sum), "part")
	}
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
	case r.Except != nil:
		ways = append(ways, "take any number of tokens but "+text.Or(RangeTexts(rangesOf(r.Except), " to "))+where)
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
	if r.AddsByVector() {
		ways[len(ways)-1] += " (a negative amount adds tokens)"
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
	if r.Allow != nil || r.Valid != nil {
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
	if r.Octal[0] != 0 {
		ways = append(ways, "split a heap into "+r.leavesText(r.Octal[0]))
	}
	for digit := byte(1); digit < 16; digit++ {
		var amounts []int
		for k := 1; k < len(r.Octal); k++ {
			if r.Octal[k] == digit {
				amounts = append(amounts, k)
			}
		}
		if amounts != nil {
			ways = append(ways, "take "+tokensText(rangesOf(amounts))+" from a heap and leave "+r.leavesText(digit)+" in its place")
		}
	}
	return ways
}

// leavesText says what an octal digit lets a move leave: "nothing or two heaps".
func (r *Ruleset) leavesText(digit byte) string {
	heaps := " heaps"
	if r.Unequal {
		heaps = " unequal heaps"
	}
	var leaves []string
	for bit, words := range []string{"nothing", "one heap", "two" + heaps, "three" + heaps} {
		if digit>>bit&1 == 1 {
			leaves = append(leaves, words)
		}
	}
	return text.Or(leaves)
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
