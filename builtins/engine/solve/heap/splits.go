package heap

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A splitSearch finds the splits of an octal or hexadecimal code that have one value,
// without trying them all. Its heap must be covered by the table.
//
// A period lets it stop early. If a part that is not the largest is a whole period past
// the preperiod, moving a period's tokens from it to the largest keeps every value. So
// a split with a late part implies one with an earlier part, as eachHit requires.
type splitSearch struct {
	*singleHeaps
	job   *limits.Job
	count int // the tokens taken
	visit func(game.HeapMove) bool
}

// eachSplitTo visits in order the splits of a heap that leave some value, and reports whether visit wants more.
func (s *singleHeaps) eachSplitTo(job *limits.Job, heap, value int, visit func(game.HeapMove) bool) bool {
	for count, digit := range s.Octal {
		search := splitSearch{s, job, count, visit}
		if digit&game.LeavesTwo != 0 && !search.pairs(nil, 1, heap-count, value) {
			return false
		}
		if digit&game.LeavesThree != 0 && !search.triples(heap-count, value) {
			return false
		}
	}
	return true
}

// gap is by how much each part must exceed the one before it.
func (s *splitSearch) gap() int {
	if s.Unequal {
		return 1
	}
	return 0
}

// eachPair visits the smaller parts, from least on, of the ways to cut rest in two parts with some value.
func (s *splitSearch) eachPair(least, rest, value int, visit func(part int) bool) bool {
	hasValue := func(part int) bool { return s.at(part)^s.at(rest-part) == value }
	return s.eachHit(least, (rest-s.gap())/2, s.proved.Preperiod, hasValue, visit)
}

// pairs visits the moves that leave some smaller parts, and rest in two more.
func (s *splitSearch) pairs(smaller []int, least, rest, value int) bool {
	return s.eachPair(least, rest, value, func(part int) bool {
		return s.visit(game.HeapMove{Count: s.count, Parts: append(smaller[:len(smaller):len(smaller)], part, rest-part)})
	})
}

func (s *splitSearch) triples(rest, value int) bool {
	completes := func(first int) bool {
		stopAtOne := func(int) bool { return false }
		return s.job.Stopped() != nil || !s.eachPair(first+s.gap(), rest-first, value^s.at(first), stopAtOne)
	}
	return s.eachHit(1, rest/3, s.proved.Preperiod, completes, func(first int) bool {
		return s.job.Stopped() == nil && s.pairs([]int{first}, first+s.gap(), rest-first, value^s.at(first))
	})
}

// LeastWins counts the winning splits in two that recur with the period, which in a huge heap are too many to list.
func (s heapSums) LeastWins(job *limits.Job, p *game.Position) (wins float64, err error) {
	sum, err := s.heapSum(job, p.Heaps)
	if err != nil || s.proved.Length == 0 {
		return 0, err
	}
	first := max(1, s.proved.Preperiod)
	for _, heap := range p.Heaps {
		for count := range s.Octal {
			periods := (s.Splits(heap, count) - first + 1) / s.proved.Length
			for part := first; periods > 0 && part < first+s.proved.Length; part++ {
				if s.at(part)^s.at(heap-count-part) == sum^s.at(heap) {
					wins += float64(periods)
				}
			}
		}
	}
	return wins, nil
}
