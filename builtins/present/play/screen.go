// Package play shows games to people: the interactive game, two scripts move by
// move, a replay, and the review that ends each. It may not import Lua.
package play

import (
	"fmt"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// Console is where a person watches and types.
type Console interface {
	io.Writer
	// ReadLine shows the prompt on a terminal. It returns io.EOF when input has ended.
	ReadLine(job *limits.Job, prompt string) (string, error)
	// Terminal reports whether a person is watching, and Colour whether they want colour.
	Terminal() bool
	Colour() bool
}

// you is the name of the person at the console. No script's name is empty.
const you = ""

// A screen tells the story of one game.
type screen struct {
	Console
	names    [2]string // by seat
	partizan bool      // the players have moves of their own
	// suggestsFlags lets a review name the flag for the other seat. That suits a
	// script's log, and not a prompt, where a flag alone does nothing.
	suggestsFlags bool
	// slowAt is the number of tokens at which the rules' board took too long, or 0.
	slowAt      int
	boardFailed bool // its error has been shown
}

func (s *screen) say(format string, values ...any) { text.Say(s.Console, format, values...) }

// The escape codes that paint takes.
const (
	bold    = "1"
	inverse = "7"
	yellow  = "33"
)

func (s *screen) paint(code, words string) string {
	if !s.Colour() || words == "" {
		return words
	}
	return "\x1b[" + code + "m" + words + "\x1b[0m"
}

// subject returns who sits in a seat, and the ending of their verbs.
func (s *screen) subject(seat int) (name, ending string) {
	if s.names[seat-1] == you {
		return "You", ""
	}
	return s.names[seat-1], "s"
}

// introduce states the rules and, if the players have moves of their own, who is who.
func (s *screen) introduce(g *game.Game) {
	s.say("%s", describe.Rules(g.Rules, len(g.Heaps)))
	s.partizan = g.Rules.HasSides()
	if s.partizan {
		s.say("%s Left, and %s Right.", s.is(1, "You"), s.is(2, "you"))
	}
}

// is gives "NAME is" for a seat or, if it is the person's, pronoun and "are".
func (s *screen) is(seat int, pronoun string) string {
	if s.names[seat-1] == you {
		return pronoun + " are"
	}
	return s.names[seat-1] + " is"
}

// where names a position by its heaps, with the parts of a sum kept apart.
func where(p *game.Position) string {
	if p.Parts != nil {
		return p.Phrase()
	}
	return p.Heaps.Phrase()
}

func (s *screen) announce(from *game.Position, m game.Move) {
	name, ending := s.subject(from.Turn)
	s.say("%s %s.", name, describe.Move(m, from, ending))
}

// result ends a game with a line that starts "You win", "NAME wins" or "Draw".
func (s *screen) result(winner game.Winner, reason string, forfeit bool) {
	line := "Draw"
	if winner != game.Draw {
		name, ending := s.subject(int(winner))
		line = name + " win" + ending
	}
	switch {
	case forfeit:
		line += ": " + reason
	case reason != "" && !describe.IsUsualReason(reason):
		line += " (" + reason + ")."
	default:
		line += "."
	}
	fmt.Fprintln(s, s.paint(bold, text.Wrap(text.Line(line, 1000), text.Columns(s.Console))))
}
