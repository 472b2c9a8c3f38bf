// Package automaton holds infinite sets of positions as finite automata, and
// computes with them exactly.
//
// An automaton reads a tuple of numbers written one under the other, a column of
// digits at a time, most significant first. The package knows nothing of games.
// Every construction is part of some Work, which fails when its job stops, or at the memory limit.
package automaton

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Set is a set of tuples of whole numbers. It never changes.
//
// However it was made, its automaton accepts only greedy digit strings, ignores
// leading columns of zeros, is minimal and has no dead state, unless it is empty.
// Its symbols are columns, each numbered as if its digits were one number in base
// System.Digits, with the first track's digit first.
type Set struct {
	System *numeration.System
	// Tracks is the length of the tuples.
	Tracks int
	*graph
}

// columns returns the number of columns on so many tracks.
func columns(system *numeration.System, tracks int) int32 {
	count := int32(1)
	for range tracks {
		count *= int32(system.Digits)
	}
	return count
}

// Digits returns the digits of a column, track by track.
func (s *Set) Digits(column int32) []int {
	digits, rest := make([]int, s.Tracks), int(column)
	for track := s.Tracks - 1; track >= 0; track-- {
		digits[track], rest = rest%s.System.Digits, rest/s.System.Digits
	}
	return digits
}

// similar builds a set in the system and on the tracks of s.
func (s *Set) similar(w *Work, start []int32, visit visitor) *Set {
	return &Set{s.System, s.Tracks, build(w, start, visit)}
}

// All returns the set of all tuples.
func All(w *Work, system *numeration.System, tracks int) *Set {
	shape, next := &Set{System: system, Tracks: tracks}, make([]int32, tracks)
	return shape.similar(w, next, func(counts []int32, edge func(int32, []int32)) bool {
		for column := range columns(system, tracks) {
			greedy := true
			for track, digit := range shape.Digits(column) {
				count, ok := system.Follow(int(counts[track]), digit)
				next[track], greedy = int32(count), greedy && ok
			}
			if greedy {
				edge(column, next)
			}
		}
		return true
	})
}

// None returns the empty set.
func None(system *numeration.System, tracks int) *Set {
	return &Set{system, tracks, rejecting()}
}

// State is a state of an automaton that someone else has drawn.
type State struct {
	Accepts bool
	Edges   []Edge
}

// Select returns the members of s whose digits, without leading columns of zeros, are
// accepted by an automaton that starts in states[0]. So the result is a proper Set,
// whatever that automaton does with strings that are not greedy or start with zeros.
func (s *Set) Select(w *Work, states []State) *Set {
	const leading = -1 // in place of a state, while only zeros have been read
	return s.similar(w, []int32{0, leading}, func(key []int32, edge func(int32, []int32)) bool {
		state := states[max(key[1], 0)]
		for _, e := range s.Edges(key[0]) {
			i := slices.IndexFunc(state.Edges, func(drawn Edge) bool { return drawn.Symbol == e.Symbol })
			if key[1] == leading && e.Symbol == 0 {
				edge(0, key)
			} else if i >= 0 {
				edge(e.Symbol, []int32{e.To, state.Edges[i].To})
			}
		}
		return s.accepts[key[0]] && state.Accepts
	})
}

// Drawn is Select among all tuples, for an automaton that is needed by itself.
func Drawn(job *limits.Job, system *numeration.System, tracks int, states []State) (*Set, error) {
	return Run(job, func(w *Work) *Set { return All(w, system, tracks).Select(w, states) })
}

// IsEmpty reports whether the set has no member.
func (s *Set) IsEmpty() bool { return !s.accepts[0] && len(s.edges) == 0 }

// Equal reports whether two sets are in one system and have the same members.
func (s *Set) Equal(other *Set) bool {
	return s.System.Name == other.System.Name && s.Tracks == other.Tracks &&
		slices.Equal(s.accepts, other.accepts) && slices.Equal(s.ends, other.ends) && slices.Equal(s.edges, other.edges)
}

// Minus returns the members of s that are not in another set, of the same system and tracks.
func (s *Set) Minus(w *Work, other *Set) *Set {
	return s.combine(w, other, func(inFirst, inSecond bool) bool { return inFirst && !inSecond })
}

// And returns the tuples that are in both of two sets.
func (s *Set) And(w *Work, other *Set) *Set {
	return s.combine(w, other, func(inFirst, inSecond bool) bool { return inFirst && inSecond })
}

// Or returns the tuples that are in either of two sets.
func (s *Set) Or(w *Work, other *Set) *Set {
	return s.combine(w, other, func(inFirst, inSecond bool) bool { return inFirst || inSecond })
}

// Difference returns the tuples that are in just one of two sets.
func (s *Set) Difference(w *Work, other *Set) *Set {
	return s.combine(w, other, func(inFirst, inSecond bool) bool { return inFirst != inSecond })
}

// combine runs two automata side by side. keep must be false of a tuple that is in neither set.
func (s *Set) combine(w *Work, other *Set, keep func(inFirst, inSecond bool) bool) *Set {
	pair, needsFirst := make([]int32, 2), !keep(false, true)
	return s.similar(w, pair, func(key []int32, edge func(int32, []int32)) bool {
		edges := [2][]Edge{s.Edges(key[0]), other.Edges(key[1])}
		for len(edges[0]) > 0 || len(edges[1]) > 0 && !needsFirst {
			column := min(firstSymbol(edges[0]), firstSymbol(edges[1]))
			for i := range edges {
				pair[i] = dead
				if firstSymbol(edges[i]) == column {
					pair[i], edges[i] = edges[i][0].To, edges[i][1:]
				}
			}
			if pair[0] != dead || !needsFirst {
				edge(column, pair)
			}
		}
		return keep(s.Accepts(key[0]), other.Accepts(key[1]))
	})
}

func firstSymbol(edges []Edge) int32 {
	if len(edges) == 0 {
		return math.MaxInt32
	}
	return edges[0].Symbol
}
