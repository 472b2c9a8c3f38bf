package describe

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// waysToMove gives "take 1, 2 or 3 tokens".
func waysToMove(r *game.Ruleset, heaps int) string {
	switch {
	case r.IsPartizan():
		return fmt.Sprintf("player 1 (Left) may %s, and player 2 (Right) may %s", waysToMove(r.Left, heaps), waysToMove(r.Right, heaps))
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
		ways = append(ways, "take any number of tokens but "+text.Or(text.RangesOf(r.Except).Spell(" to "))+where)
	case len(r.Amounts) > 0:
		ways = append(ways, "take "+text.RangesOf(r.Amounts).Count("token")+where)
	case r.Octal != nil:
		ways = append(ways, octalText(r)...)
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
			ways = append(ways, fmt.Sprintf("take any multiple of %v from the heaps", game.Heaps(ray)))
		}
	}
	if r.AllowsVector != nil || r.Options != nil || len(ways) == 0 {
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
		texts = append(texts, game.Heaps(v).String())
	}
	if len(vectors) > most {
		texts = append(texts, text.Count(len(vectors)-most, "other vector"))
	}
	return text.Or(texts)
}

func octalText(r *game.Ruleset) (ways []string) {
	if r.Octal[0] != 0 {
		ways = append(ways, "split a heap into "+leavesText(r, r.Octal[0]))
	}
	for digit := byte(1); digit < 16; digit++ {
		var amounts []int
		for k := 1; k < len(r.Octal); k++ {
			if r.Octal[k] == digit {
				amounts = append(amounts, k)
			}
		}
		if amounts != nil {
			ways = append(ways, "take "+text.RangesOf(amounts).Count("token")+" from a heap and leave "+leavesText(r, digit)+" in its place")
		}
	}
	return ways
}

// leavesText says what an octal digit lets a move leave: "nothing or two heaps".
func leavesText(r *game.Ruleset, digit byte) string {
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

// Refusal tells a player why a move in g is illegal. Where the legal moves are too many to
// list, and the keys say all about them, it states the rule in the place of examples.
func Refusal(illegal *game.IllegalError, g *game.Game) string {
	r := g.Rules
	if illegal.Asked == "" || !r.UsesOnly(game.PlainKeys) || hasMoveFunction(r) {
		return text.Sentence(illegal.Why)
	}
	return text.Sentence(illegal.Asked + "; the rule is to " + waysToMove(r, len(g.Heaps)))
}

func hasMoveFunction(r *game.Ruleset) bool { return r.AllowsVector != nil || r.Moves != nil }
