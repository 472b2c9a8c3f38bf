package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

const longestName = 300

// gameData is the games as viewer.js reads them. A class makes the same few moves
// over and over, so each position, move and text is stored once, and referred to by its index.
type gameData struct {
	Names  []string `json:"names"`
	Boards []board  `json:"boards"`
	Moves  []move   `json:"moves"`
	Texts  []string `json:"texts"`
	// Each game is its id, the rows of the first and second player, the winner's
	// seat or 0 for a draw, 1 if it was forfeited, the texts of its reason and its
	// output, the board at its start, and then its moves.
	Games [][]int `json:"games"`

	boardIndex, textIndex map[string]int
	moveIndex             map[move]int
	mistakes              map[move]*commonMistake
}

// A board is a position to draw.
type board struct {
	Heaps game.Heaps `json:"heaps"`
	// PartStarts has the first heap, from 0, of each part of a sum.
	PartStarts []int  `json:"partStarts,omitempty"`
	Note       string `json:"note,omitempty"` // what the heaps do not show
}

// A move leads from one board to another. Its texts are empty where they do not apply.
type move struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Does     string `json:"does"`              // "takes 2 tokens"
	Had      string `json:"had,omitempty"`     // the outcome that the mover could have had
	Mistake  string `json:"mistake,omitempty"` // "throws away a win"
	Better   string `json:"better,omitempty"`  // "take 1, which leaves 4"
	BetterTo int    `json:"betterTo"`
}

// intern returns the index of an item in a list, and adds it if its key is new.
func intern[K comparable, T any](list *[]T, index map[K]int, key K, item T) int {
	i, known := index[key]
	if !known {
		i = len(*list)
		*list, index[key] = append(*list, item), i
	}
	return i
}

func collectGames(r *arena.Report) (*gameData, error) {
	d := &gameData{
		Games:      make([][]int, 0, len(r.Games)),
		boardIndex: map[string]int{}, textIndex: map[string]int{}, moveIndex: map[move]int{}, mistakes: map[move]*commonMistake{},
	}
	for _, s := range r.Standings {
		d.Names = append(d.Names, text.Line(s.Name, longestName))
	}
	rows := rowsByName(r)
	for i := range r.Games {
		rec := &r.Games[i]
		steps, reviewed, err := rec.Steps()
		if err != nil {
			return nil, fmt.Errorf("game %d: %w", rec.ID, err)
		}
		withPoints := rec.Points != nil
		winner, forfeit := int(rec.Winner), 0
		if game.Winner(rec.Winner) == game.Draw {
			winner = 0
		}
		if rec.Forfeit {
			forfeit = 1
		}
		start := d.addBoard(rec.StartPosition(), withPoints)
		entry := []int{rec.ID, rows[rec.First], rows[rec.Second], winner, forfeit, d.addText(rec.Reason), d.addText(rec.Output), start}
		for n, step := range steps {
			m := d.describeMove(step, reviewed, withPoints)
			entry = append(entry, intern(&d.Moves, d.moveIndex, m, m))
			if m.Mistake != "" {
				d.countMistake(m, step, rec, n+1)
			}
		}
		d.Games = append(d.Games, entry)
	}
	return d, nil
}

func (d *gameData) addText(s string) int { return intern(&d.Texts, d.textIndex, s, text.Plain(s)) }

func (d *gameData) addBoard(p game.Position, withPoints bool) int {
	b, notes := board{Heaps: p.Heaps}, []string{}
	if p.State != nil {
		notes = append(notes, "state: "+game.StateText(p.State))
	}
	heapsBefore := 0
	for i, part := range p.Parts {
		b.PartStarts, heapsBefore = append(b.PartStarts, heapsBefore), heapsBefore+part.Size
		if part.State != nil {
			notes = append(notes, fmt.Sprintf("state of part %d: %s", i+1, game.StateText(part.State)))
		}
	}
	if withPoints {
		notes = append(notes, fmt.Sprintf("points: first player %d, second player %d", p.Points[0], p.Points[1]))
	}
	b.Note = text.Line(strings.Join(notes, "; "), 500)
	return intern(&d.Boards, d.boardIndex, string(p.AppendKey(nil, 0))+b.Note, b)
}

func (d *gameData) describeMove(step arena.Step, reviewed, withPoints bool) move {
	m := move{
		From: d.addBoard(step.From, withPoints), To: d.addBoard(step.From.After(step.Move), withPoints),
		Does: describe.Move(step.Move, &step.From, "s"),
	}
	if step.Move.Earned != 0 {
		m.Does += ", and earns " + text.Count(step.Move.Earned, "point")
	}
	if reviewed {
		m.Had = step.Had.String()
	}
	if reviewed && step.Better != nil {
		m.Mistake = "throws away a " + step.Had.String()
		m.Better = describe.Advice(*step.Better, &step.From)
		m.BetterTo = d.addBoard(step.From.After(*step.Better), false) // what it would have earned is not stored
	}
	return m
}

// A commonMistake is a position in which players went wrong, with the first game that shows it.
type commonMistake struct {
	Position   string
	Times      int
	Game, Move int
	players    map[string]bool
}

// Players counts those who went wrong there.
func (c commonMistake) Players() int { return len(c.players) }

func (d *gameData) countMistake(m move, step arena.Step, rec *arena.Record, moveNumber int) {
	key := move{From: m.From, BetterTo: m.BetterTo} // whichever bad move was made
	c := d.mistakes[key]
	if c == nil {
		c = &commonMistake{
			Position: text.Line(step.From.Phrase(), 200),
			Game:     rec.ID, Move: moveNumber, players: map[string]bool{},
		}
		d.mistakes[key] = c
	}
	c.Times++
	c.players[rec.Names()[step.From.Turn-1]] = true
}

// commonMistakes returns the few positions in which the most players went wrong.
func (d *gameData) commonMistakes() (list []commonMistake) {
	const shown = 6
	for _, c := range d.mistakes {
		list = append(list, *c)
	}
	slices.SortFunc(list, func(a, b commonMistake) int {
		return cmp.Or(b.Players()-a.Players(), b.Times-a.Times, a.Game-b.Game, a.Move-b.Move)
	})
	return list[:min(shown, len(list))]
}
