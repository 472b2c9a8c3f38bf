package solve

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// heapSum is the Sprague-Grundy theorem: the XOR of the heaps' values.
func (s *solver) heapSum(job *limits.Job, heaps game.Heaps) (sum int, err error) {
	for _, heap := range heaps {
		value, err := s.heapValue(job, heap)
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	return sum, nil
}

// eachHeapWin visits the moves that bring the XOR of the heaps' values to 0.
func (s *solver) eachHeapWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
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
			value, err = s.heapSum(job, leftBy(heap, m))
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
func (s *solver) splitsTo(heap, count, value int) (parts []int, repeat int) {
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

func (s *solver) eachSplitTo(heap, count, value int, visit func(game.HeapMove) bool) {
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

// reserveSplitWins refuses at once to list the winning splits of a huge heap.
func (s *solver) reserveSplitWins(job *limits.Job, p *game.Position) error {
	if s.method(p.Heaps) != byHeapSum || s.table().period == 0 {
		return nil
	}
	t, wins := s.table(), 0.0
	sum, err := s.heapSum(job, p.Heaps)
	for _, heap := range p.Heaps {
		for count := range s.Octal {
			parts, repeat := s.splitsTo(heap, count, sum^t.at(heap))
			wins += float64(len(parts)-repeat) * float64(max(0, s.Splits(heap, count)-t.preperiod)/t.period)
		}
	}
	return errors.Join(err, job.Reserve("this list of moves", limits.Bytes(wins)*game.MoveBytes))
}
