package play

import (
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// This file has what a person does with the cells of a board.

// namesACell reports whether a line in small letters is meant as "at ROW COLUMN". In a game of
// many heaps "at 3" takes 3 from heap AT.
func namesACell(typed string, heaps game.Heaps) bool {
	tokens, _ := tokenize(typed)
	if heapNamed("at", heaps) != 0 {
		return len(tokens) == 3 && tokens[0] == "at"
	}
	return strings.HasPrefix(typed, "at ") || len(tokens) > 0 && tokens[0] == "at"
}

// requestAt returns the move of the cell that a line names, or else a *game.IllegalError.
// A row of tokens may be named by the letter of its heap.
func (p *picture) requestAt(typed string) (none game.MoveRequest, _ error) {
	tokens, _ := tokenize(typed)
	if len(tokens) != 3 || !isNumber(tokens[2]) {
		return none, game.Illegal("after at come a row and a column, as in at 1 2")
	}
	row, column := number(tokens[1]), number(tokens[2])
	if heap := heapNamed(tokens[1], p.Heaps); heap != 0 {
		row = 1 + slices.IndexFunc(p.rows, func(r game.Row) bool { return r.Heap == heap })
	}
	if row < 1 || row > len(p.rows) {
		return none, game.Illegal("there is no row %s: the board has %s", text.Clip(tokens[1], 20), text.Count(len(p.rows), "row"))
	}
	cells := p.rows[row-1].Cells
	if column < 1 || column > len(cells) {
		return none, game.Illegal("there is no column %d in row %d, which has %s", column, row, text.Count(len(cells), "cell"))
	}
	if cells[column-1].Request == nil {
		return none, game.Illegal("there is no move at %d %d", row, column)
	}
	return *cells[column-1].Request, nil
}

func isPlayable(cell game.Cell) bool { return cell.Move != nil }

// A chooser gives the moves that some advice points to.
type chooser func(*limits.Job, *solve.Analyzer, *game.Game) ([]game.Move, error)

func bestMove(job *limits.Job, a *solve.Analyzer, g *game.Game) ([]game.Move, error) {
	best, _, err := a.Best(job, g)
	return []game.Move{best}, err
}

// goodMoves gives the first moves that keep a win or a draw.
func goodMoves(job *limits.Job, a *solve.Analyzer, g *game.Game) ([]game.Move, error) {
	const most = 8
	solution, err := a.Solve(job, g, most)
	return solution.Moves, err
}

// mark draws the board again with the cells of some moves marked, and says how to play them.
// Tokens are marked for a viewer only: in text, the advice has already said which to take.
func (t *table) mark(job *limits.Job, choose chooser) error {
	p, typed := t.shown, []string(nil)
	if p.find(isPlayable) == "" {
		return nil
	}
	err := job.Timed(adviceTime, func(job *limits.Job) (err error) {
		p.marked, err = choose(job, t.Analyzer, t.Game)
		return err
	})
	if err != nil && !job.Refused(err) {
		return err
	}
	for _, m := range p.marked {
		if place := p.find(func(cell game.Cell) bool { return cell.Makes(m) }); place != "" {
			typed = append(typed, "at "+place)
		}
	}
	switch {
	case typed == nil:
	case p.hasOwnBoard():
		t.draw(p)
		t.say("On the board, type %s.", text.Or(typed))
	default:
		t.showViewer(p)
	}
	return nil
}

// showEnd gives a viewer the last position of a game.
func (s *screen) showEnd(job *limits.Job, g *game.Game) {
	if _, ok := s.Console.(BoardViewer); ok {
		s.showViewer(s.pictureOf(job, g))
	}
}
