package misere

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Explain shows the product of the heaps' classes. It uses the quotient up to the
// position's largest heap, so its names are those that the quotient command prints for that limit.
func (s *Solver) Explain(job *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	q, err := s.quotientFor(job, p.Heaps)
	if err != nil {
		return nil, err
	}
	largest := slices.Max(p.Heaps)
	if !q.Covers(largest) {
		return []string{
			fmt.Sprintf("A search followed the moves until no heap was above %d, and a verified misère quotient decided the rest.", q.Heaps()),
			method.OneMoveOn(outcome),
		}, nil
	}
	lines := q.explainProduct(p.Heaps)
	if largest > q.Heaps() {
		lines = append(lines, q.Repetition().Explain(largest, "classes")...)
	}
	if outcome == game.Lost {
		return lines, nil
	}
	families, err := s.explainFamilies(job, q, p.Heaps)
	return append(lines, families...), err
}

func (q Quotient) explainProduct(heaps game.Heaps) []string {
	const mostNamed = 12
	names, scope := q.Names(), "the misère quotient"
	if q.Period == 0 {
		scope += " up to heap " + strconv.Itoa(q.Heaps())
	}
	lines := []string{fmt.Sprintf("Each heap has a class in %s, which has %s:", scope, text.Count(q.Order(), "element"))}
	table := text.Table{Indent: "  "}
	for i := 0; i < len(heaps) && len(heaps) <= game.MaxHeaps; i++ {
		heap := heaps[i]
		table.Row(fmt.Sprintf("heap %s (%d)", game.Letter(i), heap), names.Of(q.Class(heap)))
	}
	table.Row("product", names.Of(q.product(heaps)))
	lines = append(lines, strings.Split(strings.TrimSuffix(table.Text(0), "\n"), "\n")...)
	switch lost := names.Lost(); {
	case len(lost) == 0:
		return append(lines, "No element is lost.")
	case len(lost) <= mostNamed:
		return append(lines, "A position is lost just if this product is "+text.Or(lost)+".")
	case q.Lost[q.product(heaps)]:
		return append(lines, fmt.Sprintf("This product is one of the %d lost elements.", len(lost)))
	default:
		return append(lines, fmt.Sprintf("This product is none of the %d lost elements.", len(lost)))
	}
}

// explainFamilies describes the winning splits that recur with the period.
func (s *Solver) explainFamilies(job *limits.Job, q Quotient, heaps game.Heaps) (lines []string, err error) {
	const mostShown = 6
	count := 0
	err = s.eachFamily(job, q, heaps, func(i int, first game.HeapMove, members int) {
		count++
		if count <= mostShown {
			lines = append(lines, fmt.Sprintf("  take %d from heap %s and leave %s (%d moves)",
				first.Count, game.Letter(i), strings.Join(text.Numbers(first.Parts), " + "), members))
		}
	})
	if count > mostShown {
		lines = append(lines, fmt.Sprintf("  and %d more", count-mostShown))
	}
	if count > 0 {
		lines = slices.Insert(lines, 0, fmt.Sprintf(
			"Each of these splits wins, and wins again whenever %s from the last part to the one before:", movingTokens(q.Period)))
	}
	return lines, err
}

func movingTokens(count int) string {
	if count == 1 {
		return "1 token goes"
	}
	return strconv.Itoa(count) + " tokens go"
}
