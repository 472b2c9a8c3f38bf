package game

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// DefaultTokens is the start of a game whose rules name none.
const DefaultTokens = 12

// Spec is the keys of a rules table. NewRuleset checks it. A field, here or in Shape
// or Hooks, holds the key that its tag names, or else that of its own name.
type Spec struct {
	Name, About string
	Start       Heaps
	State       State
	Shape
	Hooks

	// Left and Right, if set, give the moves of players 1 and 2.
	Left, Right *Ruleset
	// Sum, if set, is the games of which this is the sum. SetSum sets it.
	Sum []Summand
}

// Shape is the part of the rules that is plain data.
type Shape struct {
	// At most one of these four, or the Moves hook, says what may be done to one heap.
	Any     bool  `key:"moves"` // any amount may be taken
	Except  []int // any amount but these, ascending. NewRuleset then clears Any
	Amounts []int `key:"moves"` // one of these, ascending; empty but not nil for none at all
	Octal   Octal // what this code allows

	Unequal bool // the parts of a split must all differ
	Largest bool `key:"from"` // one-heap moves apply to a largest heap only

	Vectors [][]int // amounts taken from all heaps at once; a negative one adds tokens
	Rays    [][]int // vectors of which any multiple may be taken

	Misere      bool // the player with no move wins
	Loopy       bool // positions may recur, and endless play is a draw
	Symmetric   bool // the order of the heaps makes no difference
	PointsTaken bool `key:"points"` // a move earns the tokens that it takes
}

// HasHeapMoves reports whether moves, except or octal is set.
func (s *Spec) HasHeapMoves() bool {
	return s.Any || s.Except != nil || s.Amounts != nil || s.Octal != nil || s.Moves != nil
}

// DropHeapMoves clears moves, except and octal, so that any of them can be set.
func (s *Spec) DropHeapMoves() {
	s.Any, s.Except, s.Amounts, s.Moves, s.Octal, s.Unequal = false, nil, nil, nil, nil, false
}

// HasVectors reports whether vectors or rays is set.
func (s *Spec) HasVectors() bool { return len(s.Vectors)+len(s.Rays) > 0 || s.AllowsVector != nil }

// HasPoints reports whether points decide the game.
func (s *Spec) HasPoints() bool { return s.PointsTaken || s.Points != nil }

// IsPartizan reports whether the two players have moves of their own.
func (s *Spec) IsPartizan() bool { return s.Left != nil }

// HasSides is IsPartizan for these rules, or for any part of them.
func (s *Spec) HasSides() bool { return s.anywhere((*Spec).IsPartizan) }

// Keys is some keys of a rules table. One more is "adding vectors", for vectors with a negative amount.
type Keys []string

// With returns k and some further keys.
func (k Keys) With(more ...string) Keys { return slices.Concat(k, more) }

var (
	// IndependentKeys give impartial games in which each move shrinks or splits one heap,
	// whatever the others are, and the last move decides.
	IndependentKeys = Keys{"moves", "except", "octal", "unequal", "misere"}
	// OneHeapKeys also let the other heaps decide which one that may be.
	OneHeapKeys = IndependentKeys.With("from")
	// PlainKeys also allow moves that take from several heaps at once.
	PlainKeys = OneHeapKeys.With("vectors", "rays")
	// neutralKeys change no move and no verdict. A state matters only through the hooks that read it.
	neutralKeys = Keys{"name", "about", "start", "state", "symmetric", "formula", "board"}
)

// keyFields has the place in a Spec of each field that can change play, with its key.
var keyFields = func() (fields []reflect.StructField) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Spec]()) {
		field.Name = cmp.Or(field.Tag.Get("key"), strings.ToLower(field.Name))
		if !field.Anonymous && !slices.Contains(neutralKeys, field.Name) {
			fields = append(fields, field)
		}
	}
	return fields
}()

// KeyBeyond returns a key that these rules set and that is not among some, or "" if there is
// none. It does not look inside sides and parts. A new field of Spec is found without further ado.
func (s *Spec) KeyBeyond(keys Keys) string {
	spec := reflect.ValueOf(s).Elem()
	for i := range keyFields {
		if field := &keyFields[i]; isSet(spec.FieldByIndex(field.Index)) && !slices.Contains(keys, field.Name) {
			return field.Name
		}
	}
	if s.AddsByVector() && !slices.Contains(keys, "adding vectors") {
		return "adding vectors"
	}
	return ""
}

// UsesOnly reports whether all that decides play is among some keys. Whatever reasons
// about rules, and does not just call their hooks, must first ask this.
func (s *Spec) UsesOnly(keys Keys) bool { return s.KeyBeyond(keys) == "" }

// HasHooks reports whether one of judge, allow, options, valid and a points function is set, here or in any side or part.
func (s *Spec) HasHooks() bool {
	return s.anywhere(func(s *Spec) bool {
		return s.Judge != nil || s.Allow != nil || s.Options != nil || s.Valid != nil || s.Points != nil
	})
}

// AddsByVector reports whether a listed vector has a negative amount.
func (s *Spec) AddsByVector() bool {
	return slices.ContainsFunc(s.Vectors, func(v []int) bool { return slices.Min(v) < 0 })
}

// CanRecur reports whether the rules have moves that might bring a position back.
// Every other kind of move shrinks a heap.
func (s *Spec) CanRecur() bool {
	return s.anywhere(func(s *Spec) bool { return s.Options != nil || s.AddsByVector() })
}

// Inner returns the rules inside these: the two sides, or the parts of a sum.
func (s *Spec) Inner() (inner []*Ruleset) {
	if s.IsPartizan() {
		return []*Ruleset{s.Left, s.Right}
	}
	for _, summand := range s.Sum {
		inner = append(inner, summand.Rules)
	}
	return inner
}

// anywhere reports whether something is true of these rules, or of any inside them.
func (s *Spec) anywhere(is func(*Spec) bool) bool {
	return is(s) || slices.ContainsFunc(s.Inner(), func(inner *Ruleset) bool { return inner.anywhere(is) })
}

// Reads returns every field that can make a difference under these rules.
func (s *Spec) Reads() Fields {
	fields := s.Options.Reads() | s.Allow.Reads() | s.Points.Reads() | s.Judge.Reads()
	if s.tellsSeatsApart() || fields&Taken != 0 {
		fields |= Turn
	}
	for _, inner := range s.Inner() {
		fields |= inner.Reads()
	}
	return fields
}

// tellsSeatsApart reports whether the seat matters even if no hook reads it. A judge's verdict names one.
func (s *Spec) tellsSeatsApart() bool { return s.Judge != nil || s.IsPartizan() }

// isSet reports whether a field holds more than its zero value or an empty list.
func isSet(field reflect.Value) bool {
	return !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0)
}
