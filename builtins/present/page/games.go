package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

const longestName = 300

// gameData is the games as viewer/data.ts reads them. A class makes the same few moves over
// and over, so each start, position, move and text is stored once, and referred to by its index.
type gameData struct {
	Names  []string `json:"names"`
	Boards []board  `json:"boards"`
	Moves  []move   `json:"moves"`
	Texts  []string `json:"texts"`
	Starts []start  `json:"starts"`
	// Each game is its id, the rows of the first and second player, the winner's seat or 0
	// for a draw, 1 if it was forfeited, 1 if it was lost from the start, the texts of its
	// reason and its output, its start, and then its moves.
	Games [][]int `json:"games"`

	reading
	boardIndex, textIndex, startIndex map[string]int
	moveIndex                         map[move]int
	mistakes                          map[[2]string]*commonMistake
	// lostFromTheStart counts such games, by the loser's name.
	lostFromTheStart map[string]int
}

// A start is a position from which games began, with the random moves that led there.
type start struct {
	Board    int    `json:"board"`
	Phrase   string `json:"phrase"`
	Opening  []int  `json:"opening"`
	position game.Position
}

// A change leads from one board to another.
type change struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Does   string `json:"does"`             // "takes 2 tokens"
	Splits int    `json:"splits,omitempty"` // the heap, from 1 within its part
}

// A move is a change with the solver's view of it, if there is one.
type move struct {
	change
	Had     string `json:"had,omitempty"`     // the outcome that the mover could have had
	Mistake string `json:"mistake,omitempty"` // "throws away a win"
	Better  change `json:"better,omitzero"`
}

// intern returns the index of an item in a list, and makes it if its key is new.
func intern[K comparable, T any](list *[]T, index map[K]int, key K, item func() T) int {
	i, known := index[key]
	if !known {
		made := item()
		i = len(*list)
		*list, index[key] = append(*list, made), i
	}
	return i
}

func collectGames(r *arena.Report) (*gameData, error) {
	d := &gameData{
		Moves: []move{}, Starts: []start{}, Games: make([][]int, 0, len(r.Games)), reading: readingOf(r),
		boardIndex: map[string]int{}, textIndex: map[string]int{}, startIndex: map[string]int{}, moveIndex: map[move]int{},
		mistakes: map[[2]string]*commonMistake{}, lostFromTheStart: map[string]int{},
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
		winner, hopeless := int(rec.Winner), reviewed && isLostFromTheStart(rec, steps)
		if game.Winner(rec.Winner) == game.Draw {
			winner = 0
		} else if hopeless {
			d.lostFromTheStart[rec.Names()[2-winner]]++
		}
		start := intern(&d.Starts, d.startIndex, fmt.Sprintf("%#v %v", rec.StartPosition(), rec.Opening), func() start { return d.startOf(r, rec) })
		entry := []int{rec.ID, rows[rec.First], rows[rec.Second], winner, oneIf(rec.Forfeit), oneIf(hopeless), d.addText(rec.Reason), d.addText(rec.Output), start}
		p := d.Starts[start].position
		for n, step := range steps {
			step.From, p = p, p.After(step.Move) // unlike the stored start, this knows what the opening took
			entry = append(entry, d.addMove(step, reviewed))
			if reviewed && step.Better != nil {
				d.countMistake(&step.From, rec, n+1)
			}
		}
		d.Games = append(d.Games, entry)
	}
	return d, nil
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// isLostFromTheStart reports whether a game was played out, and its loser never had more than a lost position.
func isLostFromTheStart(rec *arena.Record, steps []arena.Step) bool {
	winner := game.Winner(rec.Winner)
	return !rec.Forfeit && winner != game.Draw && len(steps) > 0 &&
		!slices.ContainsFunc(steps, func(s arena.Step) bool { return s.Had != winner.OutcomeFor(s.From.Turn) })
}

// startOf plays a game's opening again, from the position that the rules give. Where that
// does not lead to the game's start, as when Lua gave a game in progress, no opening is shown.
func (d *gameData) startOf(r *arena.Report, rec *arena.Record) start {
	opening := arena.Record{ID: rec.ID, First: rec.First, Second: rec.Second, Winner: rec.Winner, Start: r.Rules.Heaps, Moves: rec.Opening}
	if i := slices.IndexFunc(r.Games, func(g arena.Record) bool { return g.Opening == nil && slices.Equal(g.Start, r.Rules.Heaps) }); i >= 0 {
		opening.State, opening.Parts = r.Games[i].State, r.Games[i].Parts
	}
	if rec.Points != nil {
		opening.Points = &arena.PointsRecord{End: rec.Points.Start}
	}
	s := start{Opening: []int{}, position: rec.StartPosition()}
	if steps, _, err := opening.Steps(); err == nil && len(steps) > 0 {
		last := steps[len(steps)-1]
		if end := last.From.After(last.Move); slices.Equal(end.AppendKey(nil, game.Turn), s.position.AppendKey(nil, game.Turn)) {
			s.position = end
			for _, step := range steps {
				s.Opening = append(s.Opening, d.addMove(step, false))
			}
		}
	}
	s.Board, s.Phrase = d.addBoard(&s.position), text.Line(s.position.Phrase(), 100)
	return s
}

func (d *gameData) addText(s string) int {
	return intern(&d.Texts, d.textIndex, s, func() string { return text.Plain(s) })
}

func (d *gameData) addBoard(p *game.Position) int {
	shown := d.fields &^ game.Turn // a board does not say who is to move
	return intern(&d.Boards, d.boardIndex, fmt.Sprint(p.Points, string(p.AppendKey(nil, shown))), func() board { return d.board(p) })
}

func (d *gameData) change(m game.Move, p *game.Position, words string) change {
	return change{From: d.addBoard(p), To: d.addBoard(new(p.After(m))), Does: words, Splits: d.splitHeap(m, p)}
}

func (d *gameData) addMove(step arena.Step, reviewed bool) int {
	from := &step.From
	m := move{change: d.change(step.Move, from, d.does(step.Move, from))}
	if reviewed {
		m.Had = step.Had.String()
	}
	if reviewed && step.Better != nil {
		m.Mistake, m.Better = "throws away a "+step.Had.String(), d.change(*step.Better, from, d.advice(*step.Better, from))
	}
	return intern(&d.Moves, d.moveIndex, m, func() move { return m })
}

// A commonMistake is a position in which players went wrong, with the first game that shows it.
type commonMistake struct {
	Position, Details string
	Times             int
	Game, Move        int
	players           map[string]bool
}

// Players counts those who went wrong there.
func (c commonMistake) Players() int { return len(c.players) }

func (d *gameData) countMistake(p *game.Position, rec *arena.Record, moveNumber int) {
	key := [2]string{p.Phrase(), d.details(p)}
	c := d.mistakes[key]
	if c == nil {
		c = &commonMistake{Position: text.Line(key[0], 200), Details: key[1], Game: rec.ID, Move: moveNumber, players: map[string]bool{}}
		d.mistakes[key] = c
	}
	c.Times++
	c.players[rec.Names()[p.Turn-1]] = true
}

// commonMistakes returns the few positions in which the most players went wrong.
func (d *gameData) commonMistakes() []*commonMistake {
	const shown = 6
	list := slices.SortedFunc(maps.Values(d.mistakes), func(a, b *commonMistake) int {
		return cmp.Or(b.Players()-a.Players(), b.Times-a.Times, a.Game-b.Game, a.Move-b.Move)
	})
	return list[:min(shown, len(list))]
}
