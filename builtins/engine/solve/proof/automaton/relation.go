package automaton

import (
	"nimlab/builtins/engine/linear"
)

// Relation is a set of pairs of tuples. Its automaton reads the first tuple's tracks and then the second's.
type Relation struct {
	from, to *Set
	*graph
	// fromState holds, for each state, the state that from is in after the same columns.
	fromState []int32
	// split is the number of to's columns: a symbol is from's column times split, plus to's.
	split int32
}

// A reading is an atom's automaton with the weight that it gives each column of either tuple.
type reading struct {
	*atomAutomaton
	ofFrom, ofTo []int32
}

// weigh returns the weight of each column of s.
func (s *Set) weigh(weights []int) []int32 {
	sums := make([]int32, columns(s.System, s.Tracks))
	for column := range sums {
		for track, digit := range s.Digits(int32(column)) {
			sums[column] += int32(digit * weights[track])
		}
	}
	return sums
}

// Relate returns the pairs of a member of from and a member of to that are in a
// family, whose variables are the first tuple and then the second. It runs the two
// automata and one for each atom side by side.
func Relate(w *Work, from, to *Set, family linear.Family) *Relation {
	var readings []reading
	for _, atom := range family {
		if g := automatonOf(w, from.System, atom); !w.Failed() {
			readings = append(readings, reading{g, from.weigh(atom.Weights), to.weigh(atom.Weights[from.Tracks:])})
		}
	}
	r := &Relation{from: from, to: to, split: columns(to.System, to.Tracks)}
	next := make([]int32, 2+len(readings))
	return r.build(w, next, func(key []int32, edge func(int32, []int32)) bool {
		for _, first := range from.Edges(key[0]) {
			for _, second := range to.Edges(key[1]) {
				next[0], next[1] = first.To, second.To
				if advance(readings, key[2:], next[2:], first.Symbol, second.Symbol) {
					edge(first.Symbol*r.split+second.Symbol, next)
				}
			}
		}
		accepts := from.accepts[key[0]] && to.accepts[key[1]]
		for i, reading := range readings {
			accepts = accepts && reading.accepts[key[2+i]]
		}
		return accepts
	})
}

// build makes the relation's automaton, from keys that start with the state of from, and returns the relation.
func (r *Relation) build(w *Work, start []int32, visit visitor) *Relation {
	g, keys := explore(w, start, visit)
	fromState := make([]int32, g.States())
	for state := range fromState {
		fromState[state] = keys.key(int32(state))[0]
	}
	r.graph, r.fromState = g.minimal(w, fromState)
	return r
}

// advance steps each atom's automaton over two columns, and reports whether all are still alive.
func advance(readings []reading, states, next []int32, first, second int32) bool {
	for i := range readings {
		r := &readings[i]
		next[i] = r.step(states[i], r.ofFrom[first]+r.ofTo[second])
		if next[i] == dead {
			return false
		}
	}
	return true
}

// Split returns the set as a relation between its first so many tracks and the rest.
func (s *Set) Split(w *Work, firsts int) *Relation {
	from := All(w, s.System, firsts)
	r := &Relation{from: from, to: &Set{System: s.System, Tracks: s.Tracks - firsts}, split: columns(s.System, s.Tracks-firsts)}
	next := make([]int32, 2)
	return r.build(w, next, func(key []int32, edge func(int32, []int32)) bool {
		for _, e := range s.Edges(key[1]) {
			next[0], next[1] = from.step(key[0], e.Symbol/r.split), e.To
			edge(e.Symbol, next)
		}
		return s.accepts[key[1]]
	})
}

// Pairs returns the relation as a set of tuples, each a first tuple followed by a second.
func (r *Relation) Pairs(w *Work) *Set {
	g, _ := r.minimal(w, make([]int32, r.States()))
	return &Set{r.from.System, r.from.Tracks + r.to.Tracks, g}
}

// Restrict returns the members of s that satisfy a condition.
func (s *Set) Restrict(w *Work, condition linear.Condition) *Set {
	union, nothing := None(s.System, s.Tracks), All(w, s.System, 0) // which is the one tuple of no numbers
	for _, family := range condition {
		union = union.Or(w, Relate(w, s, nothing, family).Pairs(w))
	}
	return union
}
