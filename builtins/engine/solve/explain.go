package solve

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// UsesFormula reports whether the outcome of a game comes from its rules' formula.
func UsesFormula(g *game.Game) bool {
	uses, _ := with(g.Rules, g.Heaps, func(s *solver) (bool, error) { return s.needsFormula(g.Heaps), nil })
	return uses
}

// Explain says, in some lines, how the outcome of a game that is not over was found.
func Explain(job *limits.Job, g *game.Game) ([]string, error) {
	return with(g.Rules, g.Heaps, func(s *solver) ([]string, error) {
		a, err := s.decide(job, &g.Position)
		switch method := s.method(g.Heaps); {
		case err != nil:
			return nil, err
		case s.needsFormula(g.Heaps):
			return []string{"This comes from the rules' formula, which agrees with search on small positions."}, nil
		case method == byNimSum:
			return s.explainNim(g.Heaps), nil
		case method == byHeapSum:
			return s.explainSum(job, g.Heaps)
		case method == byHeapTable:
			return append([]string{"The heaps were decided one by one, from the smallest up.", whyOutcome[a.Outcome]},
				s.explainPeriod(g.Heaps, "outcomes")...), nil
		case method == byGrid:
			return []string{
				fmt.Sprintf("Every position up to %s was decided, from the smallest up.", g.Heaps.Phrase()),
				whyOutcome[a.Outcome],
			}, nil
		}
		return []string{fmt.Sprintf("A search went through %s.", text.Count(s.searched(g.Heaps), "position")), whyOutcome[a.Outcome]}, nil
	})
}

// searched counts the positions in the memo that has just answered for some heaps.
func (s *solver) searched(heaps game.Heaps) int {
	if s.packs(heaps) {
		return s.packed.count
	}
	return s.search(false).memo.count
}

var whyOutcome = [...]string{
	Loss: "From this one, every move leads to a position that the other player wins.",
	Draw: "From this one, no move leads to a position that the other player loses, but one leads to a draw.",
	Win:  "From this one, a move leads to a position that the other player loses.",
}

func (s *solver) explainNim(heaps game.Heaps) []string {
	if s.Misere && allSmall(heaps) {
		return []string{fmt.Sprintf("No heap has more than one token, so an odd number of them loses. Here the number is %d.", heaps.Tokens())}
	}
	lines := append([]string{"Write the heaps in binary, and add each column without carrying:"}, columns(heaps, heaps, "")...)
	lines = append(lines, "A position is lost just if this nim-sum is 0, that is, if every column has an even number of ones.")
	if s.Misere {
		lines = append(lines, "Misère play differs only at the end: once no heap exceeds 1, leave an odd number of them.")
	}
	return lines
}

// columns lays out a nim-sum. If label is set, the values stand beside their heaps.
func columns(heaps game.Heaps, values []int, label string) (lines []string) {
	digits, width := max(1, bits.Len(uint(slices.Max(values)))), len(strconv.Itoa(2*slices.Max(values)))
	names := make([]string, len(heaps))
	for i, heap := range heaps {
		names[i] = "heap " + game.Letter(i)
		if label != "" {
			names[i] += fmt.Sprintf(" (%d) %s", heap, label)
		}
	}
	nameWidth := len("nim-sum")
	for _, name := range names {
		nameWidth = max(nameWidth, len(name))
	}
	row := func(name string, value int) string {
		return fmt.Sprintf("  %-*s  %*d = %0*b", nameWidth, name, width, value, digits, value)
	}
	for i, value := range values {
		lines = append(lines, row(names[i], value))
	}
	return append(lines, strings.Repeat(" ", nameWidth+width+7)+strings.Repeat("-", digits), row("nim-sum", nimSum(values)))
}

func (s *solver) explainSum(job *limits.Job, heaps game.Heaps) (lines []string, err error) {
	values := make([]int, len(heaps))
	for i, heap := range heaps {
		values[i], err = s.heapValue(job, heap)
		if err != nil {
			return nil, err
		}
	}
	if len(heaps) == 1 {
		lines = []string{fmt.Sprintf("A heap of %d has Grundy value %d, and a heap is lost just if its value is 0.", heaps[0], values[0])}
	} else {
		lines = append([]string{"Each heap plays like a Nim heap the size of its Grundy value:"}, columns(heaps, values, "has value")...)
		lines = append(lines, "A position is lost just if this nim-sum is 0.")
	}
	return append(lines, s.explainPeriod(heaps, "values")...), nil
}

// explainPeriod states the period, if one is proved and some heap lies within it.
func (s *solver) explainPeriod(heaps game.Heaps, what string) []string {
	t, largest := s.table(), slices.Max(heaps)
	if t.period == 0 || largest < t.preperiod+t.period {
		return nil
	}
	return []string{fmt.Sprintf("The %s are proved to repeat with period %d from heap %d, so heap %d has that of heap %d.",
		what, t.period, t.preperiod, largest, t.preperiod+(largest-t.preperiod)%t.period)}
}

// WhyLost gives a short reason why a lost game is lost for the player to move.
func WhyLost(g *game.Game) string {
	why, _ := with(g.Rules, g.Heaps, func(s *solver) (string, error) {
		switch method := s.method(g.Heaps); {
		case s.needsFormula(g.Heaps):
			return "the rules' formula calls it lost", nil
		case method == byNimSum && s.Misere && allSmall(g.Heaps):
			return "an odd number of single tokens is left", nil
		case method == byNimSum:
			return "its nim-sum is 0, and no move can keep it so", nil
		case method == byHeapSum && len(g.Heaps) > 1:
			return "the nim-sum of the heaps' Grundy values is 0, and no move can keep it so", nil
		case len(g.Heaps) == 1 && len(s.Amounts) > 0 && method != bySearch && method != byGrid && slices.Max(s.Amounts) == len(s.Amounts):
			round, rest := len(s.Amounts)+1, ""
			if s.Misere {
				rest = "one more than "
			}
			return fmt.Sprintf("%d is %sa multiple of %d, and whatever they take, you can make the round up to %[3]d", g.Heaps[0], rest, round), nil
		}
		return "every move from there leaves you a win", nil
	})
	return why
}
