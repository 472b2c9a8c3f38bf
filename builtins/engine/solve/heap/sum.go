package heap

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Sum solves any number of heaps in normal play, by the Sprague-Grundy theorem.
var Sum = method.Kind{
	Name:  "the XOR of the heaps' Grundy values",
	Suits: "amounts, an octal code or a `moves` function, in normal play",
	How:   "one table of heap values, until a period is proved. Splits go by the method of rare values",
	Reach: "any size, once a period is proved; else 10^7 heaps if few values are rare, or 10^7 listed moves",
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !movesOneHeap(rules) || rules.Any || rules.Misere || rules.Largest {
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
	return s.explainSum(job, p.Heaps)
}

func (s heapSums) WhyLost(p *game.Position) string {
	if len(p.Heaps) > 1 {
		return "the nim-sum of the heaps' Grundy values is 0, and no move can keep it so"
	}
	return s.whyRoundIsLost(p)
}

// heapSum is the Sprague-Grundy theorem: the XOR of the heaps' values.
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

// EachWin visits the moves that bring the XOR of the heaps' values to 0.
func (s heapSums) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	sum, err := s.heapSum(job, p.Heaps)
	going := true
	for i := 0; i < len(p.Heaps) && going && err == nil; i++ {
		heap := p.Heaps[i]
		own, _ := s.heapValue(job, heap) // known by now
		offer := func(m game.HeapMove) bool {
			going = visit(m.Apply(p, i, nil))
			return going
		}
		failure := s.EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
			if m.Parts != nil && s.Octal != nil {
				return false // there may be too many to try
			}
			var value int
			value, err = s.heapSum(job, m.Left(heap))
			return err == nil && (value != sum^own || offer(m))
		})
		if failure != nil {
			return failure
		}
		for count := 0; count < len(s.Octal) && going; count++ {
			s.eachSplitTo(heap, count, sum^own, offer)
		}
	}
	return err
}

// splitsTo returns the smaller parts with which a split has some value. If they
// run into the period, those from index repeat on recur with each further period.
func (s *singleHeaps) splitsTo(heap, count, value int) (parts []int, repeat int) {
	t, last := s.table(), s.Splits(heap, count)
	start := last + 1
	if t.period > 0 {
		start = max(1, t.preperiod)
		last = min(last, start+t.period-1)
	}
	for a := 1; a <= last; a++ {
		if t.at(a)^t.at(heap-count-a) == value {
			parts = append(parts, a)
			if a < start {
				repeat = len(parts)
			}
		}
	}
	return parts, repeat
}

func (s *singleHeaps) eachSplitTo(heap, count, value int, visit func(game.HeapMove) bool) {
	parts, repeat := s.splitsTo(heap, count, value)
	for shift, last := 0, s.Splits(heap, count); len(parts) > 0; shift += s.table().period {
		for _, a := range parts {
			a += shift
			if a > last || !visit(game.HeapMove{Count: count, Parts: []int{a, heap - count - a}}) {
				return
			}
		}
		parts, repeat = parts[repeat:], 0
	}
}

// LeastWins counts the winning splits that recur with the period, which in a huge heap are too many to list.
func (s heapSums) LeastWins(job *limits.Job, p *game.Position) (float64, error) {
	if s.table().period == 0 {
		return 0, nil
	}
	t, wins := s.table(), 0.0
	sum, err := s.heapSum(job, p.Heaps)
	for _, heap := range p.Heaps {
		for count := range s.Octal {
			parts, repeat := s.splitsTo(heap, count, sum^t.at(heap))
			wins += float64(len(parts)-repeat) * float64(max(0, s.Splits(heap, count)-t.preperiod)/t.period)
		}
	}
	return wins, err
}
