// Package rules states a ruleset as the linear conditions that package check proves
// things about, or says which key or line cannot be stated so. A theorem is only
// about the script's rules if this translation is right.
package rules

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
)

// MaxHeaps is the most heaps that a proof can be about. The automata's edges grow as a power of it.
const MaxHeaps = 3

// OutOfReach is the error for rules that the prover cannot take.
type OutOfReach struct {
	// Key is the key of the rules that is at fault.
	Key string
	Why error
}

func (e *OutOfReach) Error() string { return fmt.Sprintf("%s is out of reach: %v", e.Key, e.Why) }
func (e *OutOfReach) Unwrap() error { return e.Why }

func outOfReach(key, format string, values ...any) error {
	return &OutOfReach{key, fmt.Errorf(format, values...)}
}

// Linear is a ruleset as linear conditions.
type Linear struct {
	check.Game
	// Ranks orders the families of Moves as the ruleset lists their moves. Families of
	// one rank list theirs together, by rising amounts.
	Ranks []int
}

// CheckKeys refuses, without any work, the keys that have no linear form.
func CheckKeys(r *game.Ruleset, heaps int) error {
	const (
		lastMove = "a proof is about games that the last move decides"
		fixed    = "a proof is about a fixed number of heaps, and this may split one"
	)
	for _, key := range []struct {
		name string
		set  bool
		why  string
	}{
		{"sum", r.Sum != nil, "a proof is about one game; prove its parts"},
		{"left and right", r.IsPartizan(), "a proof needs both players to have the same moves"},
		{"loopy", r.Loopy, "a proof needs every move to lower the total of the heaps"},
		{"points", r.HasPoints(), lastMove},
		{"judge", r.Judge != nil, lastMove},
		{"options", r.Options != nil, "state the moves with vectors and allow"},
		{"state", r.State != nil, "a proof needs positions that are heaps and nothing else"},
		{"moves", r.Moves != nil, "it is a function; state the amounts with a list, or with vectors or allow"},
		{"octal", r.Octal.Splits(), fixed},
	} {
		if key.set {
			return outOfReach(key.name, "%s", key.why)
		}
	}
	if heaps > MaxHeaps {
		return outOfReach("heaps", "a proof is about at most %d heaps, and this game has %d; give it a start with fewer", MaxHeaps, heaps)
	}
	return nil
}

// Read translates the rules for so many heaps. The error is an *OutOfReach, or why the job stopped.
func Read(job *limits.Job, r *game.Ruleset, heaps int) (l *Linear, err error) {
	if err := CheckKeys(r, heaps); err != nil {
		return nil, err
	}
	l = &Linear{Game: check.Game{Heaps: heaps, Valid: linear.Condition{nil}, Misere: r.Misere}}
	if r.Valid != nil {
		l.Valid, err = linear.OfTest(r.Valid.Code, heaps)
		if err := usable("valid", l.Valid, err); err != nil {
			return nil, err
		}
	}
	sources, err := sourcesOf(r, heaps)
	if err != nil {
		return nil, err
	}
	for rank, source := range sources {
		moves, err := allowed(job, r, heaps, source)
		if err != nil {
			return nil, err
		}
		l.Moves, l.Ranks = append(l.Moves, moves...), append(l.Ranks, slices.Repeat([]int{rank}, len(moves))...)
		if len(l.Moves) > linear.MaxFamilies {
			return nil, &OutOfReach{source.key, linear.ErrTooManyCases}
		}
	}
	return l, nil
}

// usable blames a key for an error in reading its condition, or for numbers in that which are too large.
func usable(key string, condition linear.Condition, err error) error {
	for _, atom := range slices.Concat(condition...) {
		if err == nil {
			err = automaton.CheckAtom(atom)
		}
	}
	if err != nil {
		return &OutOfReach{key, err}
	}
	return nil
}

// allowed returns the moves of a source that the allow hook lets through.
func allowed(job *limits.Job, r *game.Ruleset, heaps int, s source) (moves linear.Condition, err error) {
	if err := usable(s.key, s.moves, nil); err != nil {
		return nil, err
	}
	candidates, err := tidy(job, 2*heaps, s.moves)
	if err != nil || r.Allow == nil {
		return candidates, err
	}
	for _, family := range candidates {
		narrowed, err := linear.OfMoveTest(r.Allow.Code, heaps, family)
		if len(moves)+len(narrowed) > linear.MaxFamilies {
			err = linear.ErrTooManyCases
		}
		if err := usable("allow", narrowed, err); err != nil {
			return nil, err
		}
		moves = append(moves, narrowed...)
	}
	return tidy(job, 2*heaps, moves)
}
