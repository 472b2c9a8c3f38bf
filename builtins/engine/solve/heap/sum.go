package heap

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Sum solves any number of heaps in normal play. By the Sprague-Grundy theorem the
// value of a position is the XOR of its heaps' values, and it is lost just if that is 0.
var Sum = method.Kind{
	Name:  "the XOR of the heaps' Grundy values",
	Suits: "amounts, an octal or hexadecimal code or a `moves` function, in normal play",
	How: "one table of heap values, until a period is proved. Splits in two go by the method of rare values, and a long list of amounts by bitsets. " +
		"A function with long strides is asked only about the heaps in reach",
	Reach: "any size, once a period is proved. Else, with splits, 10^7 heaps if few values are rare and 10^5 if many are; " +
		"10^4 with a hexadecimal code; 10^6 with a long list; 10^7 listed moves with a function that is no list",
	Accepts: game.Keys{"moves", "octal", "unequal"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if rules.Any {
			return nil
		}
		return heapSums{newSingleHeaps(rules)}
	},
}

type heapSums struct{ *singleHeaps }

func (heapSums) Applies(*limits.Job, *game.Position) bool { return true }

func (s heapSums) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	value, err := s.heapSum(job, p.Heaps)
	return game.WonIf(value != 0), err
}

func (s heapSums) Grundy(job *limits.Job, p *game.Position) (int, error) {
	return s.heapSum(job, p.Heaps)
}

func (s heapSums) Explain(job *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	lines, err := s.explainSum(job, p.Heaps)
	return append(lines, s.proved.Explain(slices.Max(p.Heaps), "values")...), err
}

func (s heapSums) WhyLost(p *game.Position) string {
	if len(p.Heaps) > 1 {
		return "the nim-sum of the heaps' Grundy values is 0, and no move can keep it so"
	}
	return s.whyRoundIsLost(p)
}

// heapSum returns the XOR of the heaps' values.
func (s *singleHeaps) heapSum(job *limits.Job, heaps game.Heaps) (sum int, err error) {
	for _, heap := range heaps {
		value, err := s.heapValue(job, heap)
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	return sum, nil
}

func (s heapSums) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	return s.EachMoveToValue(job, p, 0, visit)
}

// EachMoveToValue finds, for each heap, the moves that leave it the one value which brings the XOR to target.
func (s heapSums) EachMoveToValue(job *limits.Job, p *game.Position, target int, visit func(game.Move) bool) error {
	sum, err := s.heapSum(job, p.Heaps)
	going := true
	for i := 0; i < len(p.Heaps) && going && err == nil; i++ {
		heap := p.Heaps[i]
		own, _ := s.heapValue(job, heap) // known by now
		wanted := target ^ sum ^ own
		offer := func(m game.HeapMove) bool {
			going = visit(m.Apply(p, i, nil))
			return going
		}
		failure := s.EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
			if m.Parts != nil && s.Octal != nil {
				return false // a code's splits come last, and may be too many to try
			}
			var value int
			value, err = s.heapSum(job, m.Left(heap))
			return err == nil && (value != wanted || offer(m))
		})
		if err = cmp.Or(failure, err); going && err == nil {
			err = s.splitsTo(heap, wanted).Each(job, offer)
		}
	}
	return err
}

// splitsTo returns a code's splits of a heap, which the table must cover, that leave some value.
// The compiler would inline nothing into the test of an inlined copy.
//
//go:noinline
func (s heapSums) splitsTo(heap, value int) period.Splits {
	return period.Splits{Period: s.proved, Shape: &s.Shape, Heap: heap, Beside: func(smallest int) func(a, b int) bool {
		wanted := value ^ s.at(smallest)
		return func(a, b int) bool { return s.at(a)^s.at(b) == wanted }
	}}
}

// LeastWins counts the winning splits that recur with the period, which in a huge heap are too many to list.
func (s heapSums) LeastWins(job *limits.Job, p *game.Position) (wins float64, err error) {
	sum, err := s.heapSum(job, p.Heaps)
	for i := 0; i < len(p.Heaps) && s.Octal != nil && err == nil; i++ {
		heap := p.Heaps[i]
		err = s.splitsTo(heap, sum^s.at(heap)).EachFamily(job, func(_ game.HeapMove, members int) { wins += float64(members) })
	}
	return wins, err
}
