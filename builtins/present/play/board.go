package play

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/engine/game"
)

// A heap shows at most mostDots tokens. Heaps after the first mostRows are given as numbers.
const mostDots, mostRows = 30, 26

// A board is a position, with what is worth showing beside its heaps.
type board struct {
	*game.Position
	sum           []game.Summand // gives the parts their names; nil if the rules are not at hand
	taken, points bool           // whether to show the players' counts of these
}

// Show draws a game that the person at the console is to move in.
func Show(console Console, g *game.Game) {
	s := &screen{Console: console}
	s.names[2-g.Turn] = "the other player"
	s.showGame(g)
}

// showGame draws the board, with the tokens taken if the rules can count them.
func (s *screen) showGame(g *game.Game) {
	r := g.Rules
	countsTaken := r.Judge != nil || r.Loopy && r.Reads()&game.Taken != 0
	s.draw(board{Position: &g.Position, sum: r.Sum, taken: countsTaken, points: r.HasPoints()})
}

func (s *screen) draw(b board) {
	fmt.Fprintln(s)
	headings := b.partHeadings()
	for i := range min(len(b.Heaps), mostRows) {
		if heading, startsPart := headings[i]; startsPart {
			s.say("  %s", heading)
		}
		s.drawHeap(b.Heaps, i)
	}
	var more []string
	for i := mostRows; i < len(b.Heaps); i++ {
		if heading, startsPart := headings[i]; startsPart {
			more = append(more, heading)
		}
		more = append(more, fmt.Sprintf("%s %d", game.Letter(i), b.Heaps[i]))
	}
	for row := range slices.Chunk(more, 8) {
		s.say("  %s", strings.Join(row, "   "))
	}
	if b.taken {
		s.showCounts("taken", b.Taken)
	}
	if b.points {
		s.showCounts("points", b.Points)
	}
	if b.State != nil {
		s.say("  state: %s", game.StateText(b.State))
	}
}

// partHeadings has a heading for each part of a sum, by the index of its first heap.
func (b board) partHeadings() map[int]string {
	headings := map[int]string{}
	for i := range b.Parts {
		own, first := b.PartAt(i)
		heading := fmt.Sprint("part ", i+1)
		if b.sum != nil && b.sum[i].Rules.Name != "" {
			heading += " (" + b.sum[i].Rules.Name + ")"
		}
		if own.State != nil {
			heading += ", state " + game.StateText(own.State)
		}
		headings[first] = heading + ":"
	}
	return headings
}

func (s *screen) drawHeap(heaps game.Heaps, i int) {
	dots := strings.Repeat("● ", min(heaps[i], mostDots))
	if heaps[i] > mostDots {
		dots = strings.Repeat("● ", mostDots-1) + "… "
	}
	dots = s.paint(yellow, dots)
	if len(heaps) == 1 {
		fmt.Fprintf(s, "  %s  %s\n", dots, heaps.Phrase())
		return
	}
	gap := 2 * max(0, min(mostDots, slices.Max(heaps))-heaps[i])
	fmt.Fprintf(s, "  %s  %s%*s  %d\n", s.paint(bold, game.Letter(i)), dots, gap, "", heaps[i])
}

func (s *screen) showCounts(label string, bySeat [2]int) {
	first, _ := s.subject(1)
	second, _ := s.subject(2)
	s.say("  %s: %s %d, %s %d", label, first, bySeat[0], second, bySeat[1])
}
