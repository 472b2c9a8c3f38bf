package logic

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// This file has the sets that speak of digits, and so need one numeration.

// The triples (a, b, c) in which c is the result of a bit operation on a and b.
var (
	BitAnd = bitwise("bit.band", func(a, b int32) int32 { return a & b })
	BitOr  = bitwise("bit.bor", func(a, b int32) int32 { return a | b })
	BitXor = bitwise("bit.bxor", func(a, b int32) int32 { return a ^ b })
)

func bitwise(name string, operation func(a, b int32) int32) *Set {
	state := automaton.State{Accepts: true}
	for ab := range int32(4) {
		state.Edges = append(state.Edges, automaton.Edge{Symbol: 2*ab + operation(ab/2, ab%2)})
	}
	return drawn(name, numeration.Base(2), 3, []automaton.State{state})
}

// Shift returns the pairs (a, b) in which b's digits are a's with one more zero.
func Shift(system *numeration.System) *Set {
	states := make([]automaton.State, system.Digits) // by b's last digit, which must be a's next
	for owed := range states {
		for digit := range system.Digits {
			states[owed].Edges = append(states[owed].Edges, automaton.Edge{Symbol: int32(owed*system.Digits + digit), To: int32(digit)})
		}
	}
	states[0].Accepts = true
	return drawn("a shift of digits", system, 2, states)
}

// EndsInEvenZeros returns the numbers whose digits end in an even number of zeros. 0, which has no digits, is one.
func EndsInEvenZeros(system *numeration.System) *Set {
	states := []automaton.State{{Accepts: true, Edges: []automaton.Edge{{To: 1}}}, {Edges: []automaton.Edge{{To: 0}}}}
	for state := range states {
		for digit := 1; digit < system.Digits; digit++ {
			states[state].Edges = append(states[state].Edges, automaton.Edge{Symbol: int32(digit)})
		}
	}
	return drawn("a count of zeros", system, 1, states)
}

// PlaceValues returns the numbers whose digits are a 1 and then only zeros.
func PlaceValues(system *numeration.System) *Set {
	return drawn("a place value", system, 1, []automaton.State{{Edges: []automaton.Edge{{Symbol: 1, To: 1}}}, {Accepts: true, Edges: []automaton.Edge{{To: 1}}}})
}

// drawn returns the set whose digits in one system, without leading zeros, an automaton accepts.
func drawn(name string, system *numeration.System, arity int, states []automaton.State) *Set {
	return &Set{Arity: arity, System: system, Name: name, build: func(job *limits.Job, wanted *numeration.System) (*automaton.Set, error) {
		if wanted.Name != system.Name {
			return nil, nil
		}
		return automaton.Drawn(job, system, arity, states)
	}}
}
