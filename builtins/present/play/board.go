package play

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// BoardViewer is a Console that also draws boards in its own way. It gets each board just
// before the same is written as text, and gets the last position of a game as well.
type BoardViewer interface{ ShowBoard(Board) }

// Board is the picture of a position. All its text is safe to show, and fits on one line.
type Board struct {
	Rows []Row `json:"rows"`
	// Notes are the lines below the rows, such as the points or the state.
	Notes []string `json:"notes,omitempty"`
}

// Row is one row of a Board. Typing "at ROW COLUMN", both from 1, makes a cell's move.
type Row struct {
	// Heading, if not "", names the part of a sum that starts here.
	Heading string `json:"heading,omitempty"`
	// Label is the letter of a heap, the number of a row, or "" for a lone heap.
	Label string `json:"label"`
	Cells []Cell `json:"cells"`
	// Size is not "" just if the cells are the tokens of one heap, and then says how many it has.
	// The move of a token takes it and those to its right.
	Size string `json:"size,omitempty"`
}

// Cell is one cell of a Row.
type Cell struct {
	Text string `json:"text"`
	// Move says in words what the cell's move does. It is "" unless the person can make that move now.
	Move string `json:"move,omitempty"`
	// Marked says that hint or why points to the cell.
	Marked bool `json:"marked,omitempty"`
}

// boardTime is how long the rules may take to draw a board, and to say which of its moves are legal.
const boardTime = 2 * time.Second

// widestCell is the most columns that the text of a cell may take.
const widestCell = 20

// A picture is a position with its rows, and with what is worth showing beside them.
type picture struct {
	*game.Position
	rows          []game.Row
	sum           []game.Summand // gives the parts their names; nil if the rules are not at hand
	taken, points bool           // whether to show the players' counts of these
	// clickable says that the person is to move, and marked has the moves to point to.
	clickable bool
	marked    []game.Move
}

// tokensOf returns the picture of a position whose rules are not at hand.
func tokensOf(p *game.Position, points bool) picture {
	return picture{Position: p, rows: game.TokenRows(p), points: points}
}

func plainPicture(g *game.Game) picture {
	p, r := tokensOf(&g.Position, g.Rules.HasPoints()), g.Rules
	p.sum, p.taken = r.Sum, r.Judge != nil || r.Loopy && r.Reads()&game.Taken != 0
	return p
}

// Show draws the heaps of a game that the person at the console is to move in.
func Show(console Console, g *game.Game) {
	s := &screen{Console: console}
	s.names[2-g.Turn] = "the other player"
	s.draw(plainPicture(g))
}

// pictureOf returns the board of a game. A board is only a picture, so where it fails the
// game goes on with tokens, and after one that was too slow it is not asked again.
func (s *screen) pictureOf(job *limits.Job, g *game.Game) picture {
	p := plainPicture(g)
	if s.slowAt != 0 && g.Heaps.Tokens() > s.slowAt/2 {
		return p
	}
	_, hasViewer := s.Console.(BoardViewer)
	err := job.Timed(boardTime, func(job *limits.Job) error {
		rows, err := g.Picture(job)
		if err != nil {
			return err
		}
		p.rows = rows
		if !hasViewer && !p.hasOwnBoard() {
			return nil // tokens are drawn alike whatever their moves
		}
		return g.FindMoves(job, rows)
	})
	switch {
	case job.Refused(err):
		s.slowAt = g.Heaps.Tokens()
	case err != nil && job.Stopped() == nil && !s.boardFailed:
		s.boardFailed = true
		s.say("The board cannot be drawn: %v", err)
	}
	return p
}

// hasOwnBoard reports whether the rules drew some of the rows.
func (p *picture) hasOwnBoard() bool {
	return slices.ContainsFunc(p.rows, func(row game.Row) bool { return row.Heap == 0 })
}

// find returns "ROW COLUMN" of the first cell that passes a test, or "".
func (p *picture) find(wanted func(game.Cell) bool) string {
	for i, row := range p.rows {
		if column := slices.IndexFunc(row.Cells, wanted); column >= 0 {
			return fmt.Sprint(i+1, column+1)
		}
	}
	return ""
}

// showGame draws a game that the person is not to move in.
func (s *screen) showGame(job *limits.Job, g *game.Game) { s.draw(s.pictureOf(job, g)) }

// draw shows a picture, as tokens and numbers if it is too large. It returns the picture
// whose cells the person now sees.
func (s *screen) draw(p picture) picture {
	hasViewer := s.showViewer(p)
	lines, fits := s.layOut(s.boardOf(p))
	if !fits {
		tokens := p
		tokens.rows = game.TokenRows(p.Position)
		lines, _ = s.layOut(s.boardOf(tokens))
		if !hasViewer {
			p = tokens
		}
	}
	fmt.Fprintf(s, "\n%s\n", strings.Join(lines, "\n"))
	return p
}

// showViewer gives a picture to a console that draws boards, and reports whether it is one.
func (s *screen) showViewer(p picture) bool {
	viewer, ok := s.Console.(BoardViewer)
	if ok {
		viewer.ShowBoard(s.boardOf(p))
	}
	return ok
}

func (s *screen) boardOf(p picture) (b Board) {
	headings := p.partHeadings()
	for i, from := range p.rows {
		row := Row{Label: fmt.Sprint(i + 1), Cells: make([]Cell, len(from.Cells))}
		switch {
		case from.Heap != 0 && len(p.Heaps) == 1:
			row.Label, row.Size = "", p.Heaps.Phrase()
		case from.Heap != 0:
			row.Label, row.Size = game.Letter(from.Heap-1), fmt.Sprint(p.Heaps[from.Heap-1])
		}
		if from.Heap != 0 {
			row.Heading = headings[from.Heap-1]
		} else if from.Part != 0 && (i == 0 || p.rows[i-1].Part != from.Part) {
			_, first := p.PartAt(from.Part - 1)
			row.Heading = headings[first]
		}
		for j, cell := range from.Cells {
			row.Cells[j] = Cell{Text: text.Line(cell.Text, widestCell), Marked: slices.ContainsFunc(p.marked, cell.Makes)}
			if cell.Move != nil && p.clickable {
				row.Cells[j].Move = describe.Move(*cell.Move, p.Position, "")
			}
		}
		b.Rows = append(b.Rows, row)
	}
	b.Notes = append(p.unshownHeaps(headings), s.counts(p)...)
	return b
}

// unshownHeaps gives as numbers the heaps that have no row of tokens.
func (p *picture) unshownHeaps(headings map[int]string) (notes []string) {
	if p.hasOwnBoard() || len(p.rows) == 0 {
		return []string{where(p.Position)}
	}
	var more []string
	for i := len(p.rows); i < len(p.Heaps); i++ {
		if heading, startsPart := headings[i]; startsPart {
			more = append(more, heading)
		}
		more = append(more, fmt.Sprintf("%s %d", game.Letter(i), p.Heaps[i]))
	}
	for row := range slices.Chunk(more, 8) {
		notes = append(notes, strings.Join(row, "   "))
	}
	return notes
}

// counts gives the tokens taken, the points and the state, as far as they matter.
func (s *screen) counts(p picture) (notes []string) {
	first, _ := s.subject(1)
	second, _ := s.subject(2)
	if p.taken {
		notes = append(notes, fmt.Sprintf("taken: %s %d, %s %d", first, p.Taken[0], second, p.Taken[1]))
	}
	if p.points {
		notes = append(notes, fmt.Sprintf("points: %s %d, %s %d", first, p.Points[0], second, p.Points[1]))
	}
	if p.State != nil {
		notes = append(notes, "state: "+game.StateText(p.State))
	}
	for i := range notes {
		notes[i] = text.Line(notes[i], 1000)
	}
	return notes
}

// partHeadings has a heading for each part of a sum, by the index of its first heap.
func (p *picture) partHeadings() map[int]string {
	headings := map[int]string{}
	for i := range p.Parts {
		own, first := p.PartAt(i)
		heading := fmt.Sprint("part ", i+1)
		if p.sum != nil && p.sum[i].Rules.Name != "" {
			heading += " (" + p.sum[i].Rules.Name + ")"
		}
		if own.State != nil {
			heading += ", state " + game.StateText(own.State)
		}
		headings[first] = text.Line(heading, 1000) + ":"
	}
	return headings
}
