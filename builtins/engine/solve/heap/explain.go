package heap

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// columns lays out a nim-sum. If label is set, the values stand beside their heaps.
func columns(heaps game.Heaps, values []int, label string) (lines []string) {
	if len(heaps) > game.MaxHeaps {
		return []string{fmt.Sprintf("  the nim-sum of all %d is %d", len(heaps), nimSum(values))}
	}
	digits, width := max(1, bits.Len(uint(slices.Max(values)))), len(strconv.Itoa(2*slices.Max(values)))
	names, nameWidth := make([]string, len(heaps)), len("nim-sum")
	for i, heap := range heaps {
		names[i] = "heap " + game.Letter(i)
		if label != "" {
			names[i] += fmt.Sprintf(" (%d) %s", heap, label)
		}
		nameWidth = max(nameWidth, len(names[i]))
	}
	row := func(name string, value int) string {
		return fmt.Sprintf("  %-*s  %*d = %0*b", nameWidth, name, width, value, digits, value)
	}
	for i, value := range values {
		lines = append(lines, row(names[i], value))
	}
	return append(lines, strings.Repeat(" ", nameWidth+width+7)+strings.Repeat("-", digits), row("nim-sum", nimSum(values)))
}

// explainSum shows the values of some heaps, and their XOR.
func (s heapSums) explainSum(job *limits.Job, heaps game.Heaps) (lines []string, err error) {
	values := make([]int, len(heaps))
	for i, heap := range heaps {
		values[i], err = s.heapValue(job, heap)
		if err != nil {
			return nil, err
		}
	}
	if len(heaps) == 1 {
		return []string{fmt.Sprintf("A heap of %d has Grundy value %d, and a heap is lost just if its value is 0.", heaps[0], values[0])}, nil
	}
	lines = append([]string{"Each heap plays like a Nim heap the size of its Grundy value:"}, columns(heaps, values, "has value")...)
	return append(lines, "A position is lost just if this nim-sum is 0."), nil
}

const oneByOne = "The heaps were decided one by one, from the smallest up."

// explainLone explains the outcome of a single heap.
func (s *singleHeaps) explainLone(heaps game.Heaps, outcome game.Outcome) []string {
	lines := []string{oneByOne, method.OneMoveOn(outcome)}
	return append(lines, s.proved.Explain(slices.Max(heaps), "outcomes")...)
}

// whyRoundIsLost explains a lost heap where 1 to some most may be taken, or returns "".
func (s *singleHeaps) whyRoundIsLost(p *game.Position) string {
	if len(p.Heaps) != 1 || len(s.Amounts) == 0 || slices.Max(s.Amounts) != len(s.Amounts) {
		return ""
	}
	round, rest := len(s.Amounts)+1, ""
	if s.Misere {
		rest = "one more than "
	}
	return fmt.Sprintf("%d is %sa multiple of %d, and whatever they take, you can make the round up to %[3]d", p.Heaps[0], rest, round)
}
