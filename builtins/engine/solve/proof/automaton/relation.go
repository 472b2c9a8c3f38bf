package automaton

import (
	"nimlab/builtins/base/limits"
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
func Relate(job *limits.Job, from, to *Set, family linear.Family) (*Relation, error) {
	var readings []reading
	for _, atom := range family {
		g, err := automatonOf(job, from.System, atom)
		if err != nil {
			return nil, err
		}
		readings = append(readings, reading{g, from.weigh(atom.Weights), to.weigh(atom.Weights[from.Tracks:])})
	}
	r := &Relation{from: from, to: to, split: columns(to.System, to.Tracks)}
	next := make([]int32, 2+len(readings))
	return r, r.build(job, next, func(key []int32, edge func(int32, []int32)) bool {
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

// build makes the relation's automaton, from keys that start with the state of from.
func (r *Relation) build(job *limits.Job, start []int32, visit visitor) error {
	g, keys, err := explore(job, start, visit)
	if err != nil {
		return err
	}
	fromState := make([]int32, g.States())
	for state := range fromState {
		fromState[state] = keys.key(int32(state))[0]
	}
	r.graph, r.fromState, err = g.minimal(job, fromState)
	return err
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
func (s *Set) Split(job *limits.Job, firsts int) (*Relation, error) {
	from, err := All(job, s.System, firsts)
	if err != nil {
		return nil, err
	}
	r := &Relation{from: from, to: &Set{System: s.System, Tracks: s.Tracks - firsts}, split: columns(s.System, s.Tracks-firsts)}
	next := make([]int32, 2)
	return r, r.build(job, next, func(key []int32, edge func(int32, []int32)) bool {
		for _, e := range s.Edges(key[1]) {
			next[0], next[1] = from.step(key[0], e.Symbol/r.split), e.To
			edge(e.Symbol, next)
		}
		return s.accepts[key[1]]
	})
}

// Pairs returns the relation as a set of tuples, each a first tuple followed by a second.
func (r *Relation) Pairs(job *limits.Job) (*Set, error) {
	g, _, err := r.minimal(job, make([]int32, r.States()))
	if err != nil {
		return nil, err
	}
	return &Set{r.from.System, r.from.Tracks + r.to.Tracks, g}, nil
}

// Where returns the members of s that satisfy a condition.
func (s *Set) Where(job *limits.Job, condition linear.Condition) (*Set, error) {
	nothing, err := All(job, s.System, 0) // the one tuple of no numbers
	if err != nil {
		return nil, err
	}
	union := None(s.System, s.Tracks)
	for _, family := range condition {
		relation, err := Relate(job, s, nothing, family)
		if err != nil {
			return nil, err
		}
		members, err := relation.Pairs(job)
		if err != nil {
			return nil, err
		}
		union, err = union.Or(job, members)
		if err != nil {
			return nil, err
		}
	}
	return union, nil
}
