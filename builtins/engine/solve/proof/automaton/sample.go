package automaton

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/engine/linear"
)

// Bound returns a number that no entry of a member exceeds, or nil if the set is infinite.
// It is finite just if its only cycle is the one that reads leading zeros.
func (s *Set) Bound() *big.Int {
	const unseen, open = 0, -1
	longest := make([]int, s.States()) // one more than the most columns that can follow a state
	var measure func(state int32) bool
	measure = func(state int32) bool {
		if longest[state] != unseen {
			return longest[state] != open
		}
		length := 1
		longest[state] = open
		for _, edge := range s.Edges(state) {
			if state == 0 && edge.Symbol == 0 {
				continue
			}
			if !measure(edge.To) {
				return false
			}
			length = max(length, longest[edge.To]+1)
		}
		longest[state] = length
		return true
	}
	if !measure(0) {
		return nil
	}
	return s.System.Places(longest[0])[longest[0]-1]
}

// endingCounts returns how many strings are accepted, by their length up to some length, and then by the state that they start from.
func (s *Set) endingCounts(longest int) [][]float64 {
	counts := make([][]float64, longest+1)
	for length := range counts {
		counts[length] = make([]float64, s.States())
		for state := range int32(s.States()) {
			if length > 0 {
				for _, edge := range s.Edges(state) {
					counts[length][state] += counts[length-1][edge.To]
				}
			} else if s.accepts[state] {
				counts[0][state] = 1
			}
		}
	}
	return counts
}

// RoughCount counts the members that have up to so many digits. It is rounded if it passes 2^53.
func (s *Set) RoughCount(digits int) float64 { return s.endingCounts(digits)[digits][0] }

// Samples draws members at random, with equal chances for all that have no more digits
// than a bound has. It returns nil if there are none such.
func (s *Set) Samples(random *rand.Rand, bound, count int) (members [][]int) {
	places := s.System.SmallPlaces(bound)
	ways := s.endingCounts(len(places))
	for len(members) < count && ways[len(places)][0] > 0 {
		member, state := make([]int, s.Tracks), int32(0)
		for left, place := range slices.Backward(places) {
			var chosen Edge
			seen := 0.0
			for _, edge := range s.Edges(state) {
				if seen += ways[left][edge.To]; random.Float64()*seen < ways[left][edge.To] {
					chosen = edge
				}
			}
			addColumn(member, s.Digits(chosen.Symbol), place)
			state = chosen.To
		}
		members = append(members, member)
	}
	return members
}

// First returns up to so many members, those with the least totals first. It looks only at totals below 2^53.
func (s *Set) First(count int) (members [][]int) {
	const mostListed = 1 << 16
	// The bound grows while it has too few members, and in smaller steps if it has too many to sort.
	for bound, step := 0, 1; len(members) < count && bound < 1<<53; {
		var listed [][]int
		s.Each(bound+step, func(member []int) bool {
			listed = append(listed, slices.Clone(member))
			return len(listed) < mostListed
		})
		if len(listed) == mostListed && step > 1 {
			step /= 2
		} else {
			members, bound, step = listed, bound+step, 2*step
		}
	}
	slices.SortFunc(members, func(a, b []int) int {
		return cmp.Or(linear.Total(a)-linear.Total(b), slices.Compare(a, b))
	})
	return members[:min(count, len(members))]
}
