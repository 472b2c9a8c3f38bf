package logic

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Set is a set of tuples that formulas can speak of. Its members never change.
type Set struct {
	// Arity is the length of the tuples.
	Arity int
	// System is the numeration that the set needs, or nil if it suits them all.
	System *numeration.System
	// Name says what the set is, where a message needs to: "bit.bxor". It may be "".
	Name string
	// Definition is the formula that the set was made from, if any. Its variables 0, 1, 2, ... are the entries.
	Definition Formula

	build Builder
	// built holds each automaton that was asked for, by the name of its system, or nil if there is none.
	built sync.Map
}

// Builder makes a set's automaton in some system, or returns nil if it finds none.
type Builder func(job *limits.Job, system *numeration.System) (*automaton.Set, error)

// Known returns the set of an automaton. elsewhere, which may be nil, looks for the same set in other systems.
func Known(set *automaton.Set, elsewhere Builder) *Set {
	s := &Set{Arity: set.Tracks, System: set.System, build: elsewhere}
	s.built.Store(set.System.Name, set)
	return s
}

// Define returns the set of the values of the variables 0 to arity-1 that satisfy a formula.
// It chooses the numeration, but leaves the automaton until that is asked for.
func Define(job *limits.Job, f Formula, arity int) (*Set, error) {
	system, err := systemFor(job, f)
	return &Set{Arity: arity, System: system, Definition: f, build: func(job *limits.Job, system *numeration.System) (*automaton.Set, error) {
		return Compile(job, system, f, arity)
	}}, err
}

// MixError is the error for a set that is wanted in a numeration in which it has no known automaton.
type MixError struct {
	Set    *Set
	Wanted *numeration.System
}

func (e *MixError) Error() string {
	needs := "one set is in " + e.Set.System.Name
	if e.Set.Name != "" {
		needs = e.Set.Name + " needs " + e.Set.System.Name
	}
	return fmt.Sprintf("the sets share no numeration: %s, and was not found in %s", needs, e.Wanted.Name)
}

// In returns the set's automaton in some system, or a *MixError.
func (s *Set) In(job *limits.Job, system *numeration.System) (set *automaton.Set, err error) {
	if built, ok := s.built.Load(system.Name); ok {
		set = built.(*automaton.Set)
	} else if s.build != nil {
		if set, err = s.build(job, system); err != nil {
			return nil, err
		}
		s.built.Store(system.Name, set)
	}
	if set == nil {
		return nil, &MixError{s, system}
	}
	return set, nil
}

// Automaton returns the set in its own system, or in base 2, the cheapest, if it suits them all.
func (s *Set) Automaton(job *limits.Job) (*automaton.Set, error) {
	return s.In(job, cmp.Or(s.System, numeration.Base(2)))
}

// Has returns the formula which says that some terms are a tuple of the set.
func (s *Set) Has(entries ...Term) Formula { return In{s, entries} }

// HasVariables is Has for the variables from first on.
func (s *Set) HasVariables(first int) Formula {
	entries := make([]Term, s.Arity)
	for i := range entries {
		entries[i] = Variable(first + i)
	}
	return In{s, entries}
}

// systemFor returns a numeration that suits all the sets in a formula, or nil if every one does.
// It tries each set's own. If none will do, the error is a *MixError.
func systemFor(job *limits.Job, f Formula) (_ *numeration.System, err error) {
	var sets []*Set
	Walk(f, func(part Formula) {
		if in, ok := part.(In); ok && in.Set.System != nil && !slices.Contains(sets, in.Set) {
			sets = append(sets, in.Set)
		}
	})
	for _, candidate := range sets {
		err = nil
		for _, set := range sets {
			if err == nil && set.System.Name != candidate.System.Name {
				_, err = set.In(job, candidate.System)
			}
		}
		if _, mixed := errors.AsType[*MixError](err); !mixed {
			return candidate.System, err
		}
	}
	return nil, err
}

// Example returns values of the variables 0 to count-1 that satisfy a formula and have the least sum, or nil if none do.
func Example(job *limits.Job, f Formula, count int) ([]*big.Int, error) {
	s, err := Define(job, f, count)
	if err != nil {
		return nil, err
	}
	set, err := s.Automaton(job)
	if err != nil {
		return nil, err
	}
	return set.Smallest(), nil
}
