package game

import (
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
)

// DefaultTokens is the start of a game whose rules name none.
const DefaultTokens = 12

// Spec is the keys of a rules table.
type Spec struct {
	Name, About string
	Start       Heaps
	State       State
	Shape
	Hooks
}

// Shape is the part of the rules that is plain data.
type Shape struct {
	Any     bool  // any amount may be taken from one heap
	Amounts []int // or one of these; empty but not nil for none at all
	Octal   Octal // or what this code allows
	Unequal bool  // the two parts of a split must differ
	Largest bool  // one-heap moves apply to a largest heap only
	Vectors [][]int
	Rays    [][]int
	Misere  bool
}

// RulesError blames the rules, and not a player.
type RulesError struct{ Err error }

func (e *RulesError) Error() string { return e.Err.Error() }
func (e *RulesError) Unwrap() error { return e.Err }

// Ruleset is a checked Spec. It never changes and holds no results: those belong
// to a solve.Analyzer.
type Ruleset struct {
	Spec

	// play is shared by rulesets that differ only in their start and their names.
	play *identity
	// noted, if not nil, collects the fields that hooks read. See Noting.
	noted *Fields
}

// An identity stands for one way to play. Only its address says whether two
// rulesets are the same; its label merely goes into the keys of positions.
type identity struct{ label string }

// NewRuleset checks a Spec and fills in its defaults.
func NewRuleset(s Spec) (*Ruleset, error) {
	fixed := s.Vectors != nil || s.Rays != nil || s.Test != nil
	if s.Start == nil && fixed {
		return nil, errors.New("vectors and rays need a start: give heaps")
	}
	if s.Start == nil {
		s.Start = Heaps{DefaultTokens}
	}
	if !fixed && !s.HasHeapMoves() && s.Options == nil {
		s.Any = len(s.Start) > 1
		if !s.Any {
			s.Amounts = []int{1, 2, 3}
		}
	}
	if s.Amounts != nil {
		s.Amounts = slices.Compact(append([]int{}, slices.Sorted(slices.Values(s.Amounts))...))
	}
	r := &Ruleset{Spec: s, play: &identity{s.fingerprint()}}
	if err := r.check(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Ruleset) check() error {
	if len(r.Amounts) > 0 && r.Amounts[0] < 1 {
		return fmt.Errorf("moves: an amount of %d takes nothing; a pass belongs in options", r.Amounts[0])
	}
	if r.Unequal && r.Octal == nil {
		return errors.New("unequal goes with octal")
	}
	if r.HasVectors() && r.Octal.Splits() {
		return errSplitsWithVectors
	}
	for _, v := range slices.Concat(r.Vectors, r.Rays) {
		if len(v) == 0 || slices.Max(v) == 0 {
			return fmt.Errorf("the vector %v is all zeros, so it takes nothing", Heaps(v))
		}
		if err := Heaps(v).Check(); err != nil {
			return fmt.Errorf("the vector %v: %w", Heaps(v), err)
		}
	}
	return r.Fits(r.Start)
}

var errSplitsWithVectors = errors.New("vectors and rays fix the number of heaps, so they do not mix with splits")

// Fits reports whether a game under these rules can have these heaps.
func (r *Ruleset) Fits(heaps Heaps) error {
	if err := heaps.Check(); err != nil {
		return err
	}
	for _, list := range [][][]int{r.Vectors, r.Rays} {
		for _, v := range list {
			if len(v) != len(heaps) {
				return fmt.Errorf("the vector %v has length %d, but the number of heaps in %v is %d", Heaps(v), len(v), heaps, len(heaps))
			}
		}
	}
	if t := r.Test; t != nil && t.Arity != 0 && t.Arity != len(heaps) {
		return fmt.Errorf("the vectors function takes %d amounts, but the number of heaps in %v is %d", t.Arity, heaps, len(heaps))
	}
	return nil
}

// With returns the rules of a Spec that was copied from r's and then changed.
// Unless only the start or the names changed, r's formula no longer applies.
func (r *Ruleset) With(s Spec) (*Ruleset, error) {
	same := s.Hooks == r.Hooks && reflect.DeepEqual(s.Shape, r.Shape)
	if !same && s.Formula == r.Formula {
		s.Formula = nil
	}
	varied, err := NewRuleset(s)
	if err == nil && same {
		varied.play = r.play
	}
	return varied, err
}

// HasHeapMoves reports whether moves or octal is set.
func (s *Spec) HasHeapMoves() bool {
	return s.Any || s.Amounts != nil || s.Octal != nil || s.Moves != nil
}

// DropHeapMoves clears moves and octal, so that either can be set.
func (s *Spec) DropHeapMoves() {
	s.Any, s.Amounts, s.Moves, s.Octal, s.Unequal = false, nil, nil, nil, false
}

// HasVectors reports whether vectors or rays is set.
func (s *Spec) HasVectors() bool { return len(s.Vectors)+len(s.Rays) > 0 || s.Test != nil }

// IsPlain reports whether the moves depend on the heaps alone, are the same for
// both players and only shrink heaps, and whether the last move decides the game.
// Every method but search needs that.
func (s *Spec) IsPlain() bool { return !s.HasHooks() }

// HasHooks reports whether the rules can look at more than the heaps.
func (s *Spec) HasHooks() bool { return s.Judge != nil || s.Allow != nil || s.Options != nil }

// PlaysLike reports whether one ruleset was made from the other, or both from a
// third, by changing nothing but the start and the names.
func (r *Ruleset) PlaysLike(other *Ruleset) bool { return r.play == other.play }

// Noting returns the same rules, but each field that a hook reads under them is added to read.
func (r *Ruleset) Noting(read *Fields) *Ruleset {
	noting := *r
	noting.noted = read
	if r.Judge != nil {
		*read |= Turn // a verdict names a seat
	}
	return &noting
}

func (s *Spec) fingerprint() string {
	hash := fnv.New64a()
	fmt.Fprint(hash, s.Shape, s.Moves.id(), s.Options.id(), s.Allow.id(), s.Judge.id())
	if s.Test != nil {
		fmt.Fprint(hash, s.Test.ID)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}

func (h *Hook[F]) id() string {
	if h == nil {
		return ";"
	}
	return h.ID + ";"
}

// At returns the position at which a game with these heaps starts.
func (r *Ruleset) At(heaps Heaps) Position { return Position{Heaps: heaps, Turn: 1, State: r.State} }

// Fingerprint is equal for rules with the same shape, whose hooks have the same IDs.
func (r *Ruleset) Fingerprint() string { return r.play.label }

// StartingLike returns the same rules with the start and the names of others.
func (r *Ruleset) StartingLike(other *Ruleset) *Ruleset {
	varied := *r
	varied.Name, varied.About, varied.Start = other.Name, other.About, other.Start
	return &varied
}
