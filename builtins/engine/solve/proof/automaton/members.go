package automaton

import (
	"math/big"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// word returns the columns of a tuple, one for each of some places.
func (s *Set) word(tuple, places []*big.Int) []int32 {
	word := make([]int32, len(places))
	for _, n := range tuple {
		for i, digit := range numeration.Write(n, places) {
			word[i] = word[i]*int32(s.System.Digits) + int32(digit)
		}
	}
	return word
}

// tuple is the inverse of word.
func (s *Set) tuple(word []int32, places []*big.Int) []*big.Int {
	tuple, worth := numeration.Bigs(make([]int, s.Tracks)...), new(big.Int)
	for i, column := range word {
		for track, digit := range s.Digits(column) {
			tuple[track].Add(tuple[track], worth.Mul(worth.SetInt64(int64(digit)), places[len(word)-1-i]))
		}
	}
	return tuple
}

// Has reports whether a tuple is in the set. It must have a number, 0 or more, for each track.
func (s *Set) Has(tuple []*big.Int) bool {
	return s.acceptsWord(s.word(tuple, s.System.PlacesUpTo(numeration.Total(tuple))))
}

func (s *Set) acceptsWord(word []int32) bool {
	state := int32(0)
	for _, column := range word {
		state = s.step(state, column)
	}
	return s.Accepts(state)
}

// Tester returns a quicker Has, for tuples of numbers up to a bound.
func (s *Set) Tester(bound int) func(tuple []int) bool {
	places, word := s.System.SmallPlaces(bound), []int32(nil)
	return func(tuple []int) bool {
		word = AppendWord(word[:0], s.System, places, tuple)
		return s.acceptsWord(word)
	}
}

// AppendWord appends the columns of a tuple, one for each of some places. The
// tuple's numbers must be below the next place value.
func AppendWord(word []int32, system *numeration.System, places, tuple []int) []int32 {
	start := len(word)
	word = append(word, make([]int32, len(places))...)
	for _, n := range tuple {
		for i := range places {
			place := places[len(places)-1-i]
			word[start+i], n = word[start+i]*int32(system.Digits)+int32(n/place), n%place
		}
	}
	return word
}

// Each visits the members whose numbers add up to at most a bound, in the order of their
// columns, until visit returns false. A member is valid during its visit only.
func (s *Set) Each(bound int, visit func(tuple []int) bool) {
	places, tuple := s.System.SmallPlaces(bound), make([]int, s.Tracks)
	digits := make([][]int, columns(s.System, s.Tracks))
	for column := range digits {
		digits[column] = s.Digits(int32(column))
	}
	var walk func(state int32, left, room int) bool
	walk = func(state int32, left, room int) bool {
		if left == 0 {
			return !s.accepts[state] || visit(tuple)
		}
		for _, edge := range s.Edges(state) {
			worth := addColumn(tuple, digits[edge.Symbol], places[left-1])
			if worth <= room && !walk(edge.To, left-1, room-worth) {
				return false
			}
			addColumn(tuple, digits[edge.Symbol], -places[left-1])
		}
		return true
	}
	walk(0, len(places), bound)
}

// addColumn adds some digits at a place to a tuple, and returns how much that adds in all.
func addColumn(tuple, digits []int, place int) (worth int) {
	for track, digit := range digits {
		tuple[track] += digit * place
		worth += digit * place
	}
	return worth
}

// Smallest returns a member whose numbers have the least sum, or nil if the set is empty.
func (s *Set) Smallest() []*big.Int {
	if s.IsEmpty() {
		return nil
	}
	// No member with a smaller sum than the shortest has more digits than that sum.
	word := s.shortest()
	places := s.System.PlacesUpTo(numeration.Total(s.tuple(word, s.System.Places(len(word)))))
	type start struct {
		sum  *big.Int // nil if no string of this length leads to the state
		word []int32
	}
	cheapest := make([]start, s.States())
	cheapest[0].sum = new(big.Int)
	for _, place := range slices.Backward(places) {
		longer := make([]start, s.States())
		for state, from := range cheapest {
			if from.sum == nil {
				continue
			}
			for _, edge := range s.Edges(int32(state)) {
				sum := big.NewInt(int64(linear.Total(s.Digits(edge.Symbol))))
				sum.Add(sum.Mul(sum, place), from.sum)
				if best := longer[edge.To].sum; best == nil || sum.Cmp(best) < 0 {
					longer[edge.To] = start{sum, append(slices.Clip(from.word), edge.Symbol)}
				}
			}
		}
		cheapest = longer
	}
	var best start
	for state, found := range cheapest {
		if s.accepts[state] && found.sum != nil && (best.sum == nil || found.sum.Cmp(best.sum) < 0) {
			best = found
		}
	}
	return s.tuple(best.word, places)
}

// shortest returns a shortest accepted string. The states are in breadth-first
// order, so the first that accepts is the nearest.
func (s *Set) shortest() []int32 {
	words := map[int32][]int32{0: {}}
	state := int32(0)
	for ; !s.accepts[state]; state++ {
		for _, edge := range s.Edges(state) {
			if words[edge.To] == nil {
				words[edge.To] = append(slices.Clip(words[state]), edge.Symbol)
			}
		}
	}
	return words[state]
}
