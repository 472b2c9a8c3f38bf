package game

import "nimlab/builtins/base/limits"

// Row is one row of the picture of a position.
type Row struct {
	Cells []Cell
	// Heap is the heap whose tokens it shows, from 1. It is 0 in a board that the rules draw.
	Heap int
	// Part is the part of a sum that drew it, from 1, or 0.
	Part int
}

// Cell is one square of a board.
type Cell struct {
	Text string
	// Request is the move that the cell stands for, or nil. It need not be legal.
	Request *MoveRequest
	// Move is nil until FindMoves has found the request to be legal.
	Move *Move
}

// Limits on a picture.
const (
	MostCells     = 10_000 // of a board that the rules draw
	MostTokenRows = 26
	MostTokens    = 30 // in one row
)

// TokenRows draws each of the first heaps as a row of tokens. A token stands for the move
// that takes it and those to its right. A heap that is too long ends in "…".
func TokenRows(p *Position) []Row {
	rows := make([]Row, min(len(p.Heaps), MostTokenRows))
	for i := range rows {
		shown := p.Heaps[i]
		if shown > MostTokens {
			shown = MostTokens - 1
		}
		rows[i].Heap = i + 1
		for count := shown; count > 0; count-- {
			rows[i].Cells = append(rows[i].Cells, Cell{Text: "●", Request: &MoveRequest{Count: count, HasCount: true, Heap: i + 1}})
		}
		if shown < p.Heaps[i] {
			rows[i].Cells = append(rows[i].Cells, Cell{Text: "…"})
		}
	}
	return rows
}

// Picture returns the board of the rules. Where they have none or it declines, that is
// the boards of the parts of a sum, or else the TokenRows.
func (g *Game) Picture(job *limits.Job) ([]Row, error) {
	rows, err := g.Rules.ownBoard(job, &g.Position)
	if rows != nil || err != nil {
		return rows, err
	}
	tokens := TokenRows(&g.Position)
	if g.Parts == nil || len(tokens) < len(g.Heaps) {
		return tokens, nil
	}
	for i := range g.Parts {
		drawn, err := g.partBoard(job, i)
		if err != nil {
			return nil, err
		}
		if own, offset := g.PartAt(i); drawn == nil {
			drawn = tokens[offset : offset+len(own.Heaps)]
		}
		rows = append(rows, drawn...)
	}
	return rows, nil
}

func (r *Ruleset) ownBoard(job *limits.Job, p *Position) ([]Row, error) {
	if r.Board == nil {
		return nil, nil
	}
	rows, err := r.Board.Run(&View{Job: job, Position: p, Rules: r, Aside: true})
	return rows, Blame(job, "board", err)
}

// partBoard returns the board of part i of a sum, with moves of the whole sum in its cells.
func (g *Game) partBoard(job *limits.Job, i int) ([]Row, error) {
	own, _ := g.PartAt(i)
	part := Game{Rules: g.Rules.Sum[i].Rules, Position: own}
	drawn, err := part.Rules.ownBoard(job, &own)
	if err == nil {
		err = part.FindMoves(job, drawn)
	}
	for r := range drawn {
		drawn[r].Part = i + 1
		for c, cell := range drawn[r].Cells {
			drawn[r].Cells[c] = Cell{Text: cell.Text}
			if cell.Move != nil {
				drawn[r].Cells[c].Request = new(g.Lift(i, *cell.Move, nil).Request())
			}
		}
	}
	return drawn, err
}

// FindMoves sets the Move of each cell whose request is legal in g.
func (g *Game) FindMoves(job *limits.Job, rows []Row) error {
	for _, row := range rows {
		for i, cell := range row.Cells {
			if cell.Request == nil || cell.Request.Heap > len(g.Heaps) || g.Over() {
				continue
			}
			found, gaveUp, err := g.Rules.meant(job, &g.Position, *cell.Request)
			if err != nil {
				return err
			}
			if len(found) == 1 && !gaveUp {
				row.Cells[i].Move = &found[0]
			}
		}
	}
	return nil
}

// Makes reports whether the cell's legal move is m.
func (c Cell) Makes(m Move) bool { return c.Move != nil && c.Move.Equals(m) }
