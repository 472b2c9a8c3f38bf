// Package partizan is the arithmetic of finite partizan games in normal play, as Conway
// set it out in On Numbers and Games. It knows nothing of heaps or rules.
//
// A game is its options: the games to which Left can move, and those to which Right can.
// Two games are equal if either can replace the other in any sum. Among equal games one
// is the simplest, the canonical form, and a Value is that form.
package partizan

import (
	"cmp"
	"iter"
	"slices"
	"unique"
)

// Side is one of the players.
type Side int

// The players. Left likes large values, and Right small ones.
const (
	Left Side = iota
	Right
)

var sides = [...]Side{Left, Right}

func (s Side) other() Side { return 1 - s }

// gain returns a number as the player sees it: more is better.
func (s Side) gain(x dyadic) dyadic {
	if s == Right {
		return x.negated()
	}
	return x
}

// Value is a game in canonical form. The zero Value is the game 0. Forms are interned,
// so two values are equal games just if they are equal under ==.
//
// Adding a number to a game that is none adds it to each option. So a value is kept as
// a number plus a shape, and games that differ by a number share all their work.
type Value struct {
	number dyadic // the left stop: where play reaches a number if Left starts
	shape  unique.Handle[shape]
}

// A shape is a game that is not a number, and whose left stop is 0.
type shape struct {
	// A sum of ups and a star has these, and no stored options. Negative ups are downs.
	ups, star int

	options   [2]list
	rightStop dyadic
	depth     int // of the options inside options
	// passesStop says, for each player, that they win if they start with their stop taken away.
	passesStop [2]bool
}

// A list is some values in a chain that can be interned. The zero list is empty.
type list struct{ first unique.Handle[link] }

type link struct {
	value Value
	rest  list
}

func listOf(values []Value) (l list) {
	for _, v := range slices.Backward(values) {
		l = list{unique.Make(link{v, l})}
	}
	return l
}

// Star returns the nimber *n, which is the value of a Nim heap of n tokens.
func Star(n int) Value { return upsAndStar(0, n) }

func upsAndStar(ups, star int) Value {
	if ups == 0 && star == 0 {
		return Value{}
	}
	return Value{shape: unique.Make(shape{ups: ups, star: star})}
}

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v.shape == unique.Handle[shape]{} }

func (v Value) form() shape {
	if v.IsNumber() {
		return shape{}
	}
	return v.shape.Value()
}

// isSimple reports whether v is a number plus ups and a star.
func (v Value) isSimple() bool { return v.IsNumber() || v.shape.Value().depth == 0 }

func (v Value) shifted(x dyadic) Value { return Value{v.number.plus(x), v.shape} }

// stop returns the number that play reaches if a player starts, and both stop at the first.
func (v Value) stop(first Side) dyadic {
	if first == Left || v.IsNumber() {
		return v.number
	}
	return v.number.plus(v.shape.Value().rightStop)
}

// Wins reports whether a player wins v by moving first.
func (v Value) Wins(first Side) bool {
	sign := first.gain(v.stop(first)).sign()
	return sign > 0 || sign == 0 && v.passesStop(first)
}

// passesStop reports whether a player who starts can do a little better than their stop.
func (v Value) passesStop(first Side) bool {
	s := v.form()
	if s.depth > 0 {
		return s.passesStop[first]
	}
	ups := s.favours(first)
	return ups > 0 || ups == 0 && s.star > 0 || ups == -1 && s.star == 1
}

// options visits a player's options. It gives none for a number: nobody gains by
// moving in one while any other game is left, which is the number avoidance theorem.
func (v Value) options(side Side) iter.Seq[Value] {
	return func(visit func(Value) bool) {
		s := v.form()
		for l := s.options[side]; l != (list{}); {
			next := l.first.Value()
			if !visit(next.value.shifted(v.number)) {
				return
			}
			l = next.rest
		}
		for i := range s.simpleOptions(side) {
			if !visit(s.simpleOption(side, i).shifted(v.number)) {
				return
			}
		}
	}
}

// favours returns the ups of a shape as a player sees them.
func (s *shape) favours(side Side) int { return s.ups * (1 - 2*int(side)) }

// simpleOptions counts the options of ups and a star, and simpleOption returns one of them.
func (s *shape) simpleOptions(side Side) int {
	switch {
	case s.ups == 0:
		return s.star
	case s.favours(side) == 1 && s.star == 1: // ^* is {0, * | 0}
		return 2
	}
	return 1
}

func (s *shape) simpleOption(side Side, i int) Value {
	if s.favours(side) >= 0 {
		return Star(i)
	}
	return upsAndStar(s.ups-cmp.Compare(s.ups, 0), s.star^1)
}

// compareForms puts values in an order that depends on nothing but their forms: that in which options are kept.
func compareForms(a, b Value) int {
	if a == b {
		return 0
	}
	s, t := a.form(), b.form()
	order := cmp.Or(cmp.Compare(s.depth, t.depth), a.number.compare(b.number), cmp.Compare(s.ups, t.ups), cmp.Compare(s.star, t.star))
	for i := 0; i < len(sides) && order == 0; i++ {
		order = slices.CompareFunc(slices.Collect(a.options(sides[i])), slices.Collect(b.options(sides[i])), compareForms)
	}
	return order
}
