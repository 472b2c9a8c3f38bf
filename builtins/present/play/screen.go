// Package play shows games to people: the interactive game, two scripts move by
// move, a replay, and the review that ends each. It may not import Lua.
package play

import (
	"fmt"
	"io"
	"slices"
	"strings"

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
	names [2]string // by seat
}

// say writes a line. Names and reasons come from scripts, so it is made plain.
func (s *screen) say(format string, values ...any) {
	fmt.Fprintln(s, text.Plain(fmt.Sprintf(format, values...)))
}

func (s *screen) paint(code, text string) string {
	if !s.Colour() || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// subject returns who sits in a seat, and the ending of their verbs.
func (s *screen) subject(seat int) (name, ending string) {
	if s.names[seat-1] == you {
		return "You", ""
	}
	return s.names[seat-1], "s"
}

func (s *screen) board(p *game.Position, taken bool) {
	const mostDots, mostRows = 30, 26
	fmt.Fprintln(s)
	width := min(mostDots, slices.Max(p.Heaps))
	for i, heap := range p.Heaps[:min(len(p.Heaps), mostRows)] {
		dots := strings.Repeat("● ", min(heap, mostDots))
		if heap > mostDots {
			dots = strings.Repeat("● ", mostDots-1) + "… "
		}
		dots = s.paint("33", dots)
		if len(p.Heaps) == 1 {
			fmt.Fprintf(s, "  %s  %s\n", dots, p.Heaps.Phrase())
		} else {
			fmt.Fprintf(s, "  %s  %s%*s  %d\n", s.paint("1", game.Letter(i)), dots, 2*max(0, width-heap), "", heap)
		}
	}
	var more []string
	for i := mostRows; i < len(p.Heaps); i++ {
		more = append(more, fmt.Sprintf("%s %d", game.Letter(i), p.Heaps[i]))
	}
	for row := range slices.Chunk(more, 8) {
		s.say("  %s", strings.Join(row, "   "))
	}
	if taken {
		first, _ := s.subject(1)
		second, _ := s.subject(2)
		s.say("  taken: %s %d, %s %d", first, p.Taken[0], second, p.Taken[1])
	}
	if p.State != nil {
		s.say("  state: %s", game.StateText(p.State))
	}
}

// showGame draws the board, with the tokens taken if a judge may count them.
func (s *screen) showGame(g *game.Game) { s.board(&g.Position, g.Rules.Judge != nil) }

func (s *screen) announce(from *game.Position, m game.Move) {
	name, ending := s.subject(from.Turn)
	s.say("%s %s.", name, describe.Move(m, from, ending))
}

// result ends a game with a line that starts "You win", "NAME wins" or "Draw".
func (s *screen) result(v game.Verdict, forfeit bool) {
	line := "Draw"
	if v.Winner != game.Draw {
		name, ending := s.subject(int(v.Winner))
		line = name + " win" + ending
	}
	switch {
	case forfeit:
		line += ": " + v.Reason
	case v.Reason != "" && !game.IsUsualReason(v.Reason):
		line += " (" + v.Reason + ")."
	default:
		line += "."
	}
	fmt.Fprintln(s, s.paint("1", text.Line(line, 1000)))
}
