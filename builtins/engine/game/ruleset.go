package game

import (
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
)

// Ruleset is a checked Spec. It never changes and holds no results: those belong
// to a solve.Analyzer.
type Ruleset struct {
	Spec

	// play is shared by rulesets that differ only in their start heaps and their names.
	play *identity
	// formulaStart is the start of the rules that the formula was written for.
	formulaStart *Position
	// filters says that Allows can refuse a move.
	filters bool
	// fingerprints are those of the hooks, inner ones included, but not of boards.
	fingerprints []func() uint64
	// noted, if not nil, collects the fields that hooks read. See Noting.
	noted *Fields
}

// An identity stands for one way to play. Only its address says whether two
// rulesets are the same; its label merely goes into the keys of games.
type identity struct{ label string }

// RulesError blames the rules, and not a player.
type RulesError struct{ Err error }

func (e *RulesError) Error() string { return e.Err.Error() }
func (e *RulesError) Unwrap() error { return e.Err }

// IsRulesError reports whether err comes from a failure of the rules.
func IsRulesError(err error) bool {
	_, ok := errors.AsType[*RulesError](err)
	return ok
}

// NewRuleset checks a Spec and fills in its defaults.
func NewRuleset(s Spec) (*Ruleset, error) {
	if err := s.settle(); err != nil {
		return nil, err
	}
	r := &Ruleset{Spec: s, play: &identity{s.label()}}
	r.filters = s.anywhere(func(s *Spec) bool { return s.Allow != nil || s.Valid != nil })
	for _, h := range s.ListHooks() {
		if h.Fingerprint != nil && h.Key != "board" {
			r.fingerprints = append(r.fingerprints, h.Fingerprint)
		}
	}
	for _, inner := range s.Inner() {
		r.fingerprints = append(r.fingerprints, inner.fingerprints...)
	}
	if err := r.Fits(r.Start); err != nil {
		return nil, err
	}
	if s.Formula != nil {
		r.formulaStart = new(r.At(r.Start))
	}
	return r, nil
}

// With returns the rules of a Spec that was copied from r's and then changed.
// Unless only the start or the names changed, r's formula no longer applies. Nor
// does its claim to be symmetric, if the moves changed.
func (r *Ruleset) With(s Spec) (*Ruleset, error) {
	same := r.hasMovesOf(s) && s.Misere == r.Misere && s.Formula == r.Formula
	if !same && s.Formula == r.Formula {
		s.Formula = nil
	}
	if r.Symmetric && !r.hasMovesOf(s) {
		s.Symmetric = false
	}
	varied, err := NewRuleset(s)
	if err != nil || !same {
		return varied, err
	}
	varied.formulaStart = r.formulaStart
	if s.State == r.State { // a table of starts holds for one state only
		varied.play = r.play
	}
	return varied, nil
}

// hasMovesOf reports whether a Spec has the shape and the hooks of r, misere, the formula and the board aside.
func (r *Ruleset) hasMovesOf(s Spec) bool {
	s.Misere = r.Misere
	return *s.deciding() == *r.deciding() && reflect.DeepEqual(s.Shape, r.Shape) && s.Left == r.Left && s.Right == r.Right &&
		slices.EqualFunc(s.Sum, r.Sum, func(a, b Summand) bool { return a.Rules == b.Rules && reflect.DeepEqual(a.Start, b.Start) })
}

// Fingerprint combines those of the hooks, and is 0 if there are none. Whoever keeps results for these
// rules must drop them when it changes, as it does when a script sets a value that a hook reads.
func (r *Ruleset) Fingerprint() (combined uint64) {
	for _, fingerprint := range r.fingerprints {
		combined = combined*0x9e3779b97f4a7c15 + fingerprint()
	}
	return combined
}

// PlaysLike reports whether one ruleset was made from the other, or both from a
// third, by changing nothing but the start heaps and the names.
func (r *Ruleset) PlaysLike(other *Ruleset) bool { return r.play == other.play }

// FormulaStart returns the start of the rules that the formula was written for, or nil if there is no formula.
func (r *Ruleset) FormulaStart() *Position { return r.formulaStart }

// FormulaIsMeantFor reports whether games with so many heaps are like those that
// the formula was written for: they start with its number of heaps, and in its state.
func (r *Ruleset) FormulaIsMeantFor(heaps int) bool {
	return r.formulaStart != nil && len(r.formulaStart.Heaps) == heaps && r.formulaStart.State == r.State
}

// Noting returns the same rules, but each field that makes a difference under
// them is added to read, as soon as a hook reads it.
func (r *Ruleset) Noting(read *Fields) *Ruleset {
	noting := *r
	noting.noted = read
	if r.tellsSeatsApart() {
		*read |= Turn
	}
	if r.IsPartizan() {
		noting.Left, noting.Right = r.Left.Noting(read), r.Right.Noting(read)
	}
	noting.Sum = slices.Clone(r.Sum)
	for i := range noting.Sum {
		noting.Sum[i].Rules = r.Sum[i].Rules.Noting(read)
	}
	return &noting
}

// Side returns the rules that give the moves of the player in a seat.
func (r *Ruleset) Side(seat int) *Ruleset {
	switch {
	case !r.IsPartizan():
		return r
	case seat == 1:
		return r.Left
	}
	return r.Right
}

// At returns the position at which a game with these heaps starts. They must fit the rules.
func (r *Ruleset) At(heaps Heaps) Position {
	p := Position{Heaps: heaps, Turn: 1, State: r.State}
	for i := range r.Sum {
		p.Parts = append(p.Parts, partOf(&r.Sum[i].Start))
	}
	return p
}

// label is short text that differs for rules whose shapes or kinds of hook do.
func (s *Spec) label() string {
	hash := fnv.New64a()
	fmt.Fprint(hash, s.Shape, s.IsPartizan())
	for _, h := range s.deciding().ListHooks() {
		fmt.Fprint(hash, h.Key, ";")
	}
	for _, inner := range s.Inner() {
		fmt.Fprint(hash, "+", inner.play.label)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}
