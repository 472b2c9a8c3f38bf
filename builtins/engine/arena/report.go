package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Format is the version of the stored report. A change that an older release
// would misread needs a new version, and ReadReport must still open every old one.
const Format = 1

// Report is the result of a tournament, as it is stored. docs/tournaments.md describes each field.
type Report struct {
	Format      int         `json:"format"`
	Rules       RulesRecord `json:"rules"`
	Seed        int64       `json:"seed"`
	Interrupted bool        `json:"interrupted,omitempty"`
	Standings   []Standing  `json:"standings"`
	Games       []Record    `json:"games"`
}

// RulesRecord describes the rules. A replay needs no more of them.
type RulesRecord struct {
	Name   string     `json:"name"`
	Text   string     `json:"text"`
	Misere bool       `json:"misere"`
	Heaps  game.Heaps `json:"heaps"`
}

// Standing is one entrant's row.
type Standing struct {
	Name     string   `json:"name"`
	Wins     int      `json:"wins"`
	Losses   int      `json:"losses"`
	Draws    int      `json:"draws"`
	Forfeits int      `json:"forfeits"`
	Accuracy *float64 `json:"accuracy"`
	Cause    Cause    `json:"cause,omitempty"`
	Example  string   `json:"example,omitempty"`
}

// Points is the wins and half the draws.
func (s Standing) Points() float64 { return float64(s.Wins) + float64(s.Draws)/2 }

// Record is one game.
type Record struct {
	ID      int          `json:"id"`
	First   string       `json:"first"`
	Second  string       `json:"second"`
	Opening []MoveRecord `json:"opening,omitempty"`
	Start   game.Heaps   `json:"start"`
	State   game.State   `json:"state,omitempty"`
	Moves   []MoveRecord `json:"moves"`
	Winner  WinnerRecord `json:"winner"`
	Reason  string       `json:"reason"`
	Forfeit bool         `json:"forfeit,omitempty"`
	Output  string       `json:"output"`
}

// MoveRecord is one move, with the solver's view of it if that is known.
type MoveRecord struct {
	Player int         `json:"player"`
	Count  int         `json:"count"`
	Heap   int         `json:"heap,omitempty"`
	To     game.Heaps  `json:"to"`
	State  game.State  `json:"state,omitempty"`
	Had    string      `json:"had,omitempty"`
	Kept   string      `json:"kept,omitempty"`
	Better *MoveRecord `json:"better,omitempty"`
}

func moveRecord(player int, m game.Move) MoveRecord {
	return MoveRecord{Player: player, Count: m.Count, Heap: m.Heap, To: m.To, State: m.State}
}

func (m *MoveRecord) rate(s Step) {
	m.Had, m.Kept = s.Had.String(), s.Kept.String()
	if s.Better != nil {
		m.Better = new(moveRecord(m.Player, *s.Better))
	}
}

// WinnerRecord is stored as 1, 2 or "draw".
type WinnerRecord game.Winner

// MarshalJSON implements json.Marshaler.
func (w WinnerRecord) MarshalJSON() ([]byte, error) {
	return []byte([...]string{"null", "1", "2", `"draw"`}[w]), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (w *WinnerRecord) UnmarshalJSON(content []byte) error {
	i := slices.Index([]string{"1", "2", `"draw"`}, string(content))
	if i < 0 {
		return fmt.Errorf(`a winner is %s, and should be 1, 2 or "draw"`, text.Line(string(content), 20))
	}
	*w = WinnerRecord(i + 1)
	return nil
}

// WriteJSON writes the report with each row and each game on a line of its own.
func (r *Report) WriteJSON(out io.Writer) (err error) {
	write := func(before string, value any) {
		text, failure := json.Marshal(value)
		err = errors.Join(err, failure)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s%s", before, text)
		}
	}
	write(`{"format": `, r.Format)
	write(",\n \"rules\": ", r.Rules)
	write(",\n \"seed\": ", r.Seed)
	if r.Interrupted {
		write(",\n \"interrupted\": ", true)
	}
	before := ",\n \"standings\": [\n  "
	for _, s := range r.Standings {
		write(before, s)
		before = ",\n  "
	}
	before, end := "\n ],\n \"games\": [\n  ", "\n ],\n \"games\": []}\n"
	for i := range r.Games {
		write(before, &r.Games[i])
		before, end = ",\n  ", "\n ]}\n"
	}
	if err == nil {
		_, err = io.WriteString(out, end)
	}
	return err
}

// ReadReport reads a stored report, and refuses one that is damaged or of a newer format.
func ReadReport(content string) (*Report, error) {
	data := []byte(text.Decode(content))
	var head struct {
		Format *int `json:"format"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(err)
	}
	switch {
	case head.Format == nil || *head.Format < 1:
		return nil, errors.New(`it is not a saved tournament: it has no valid "format"`)
	case *head.Format > Format:
		return nil, fmt.Errorf("it has format %d, from a newer nimlab; this one reads up to format %d", *head.Format, Format)
	}
	report := new(Report)
	if err := json.Unmarshal(data, report); err != nil {
		return nil, damaged(err)
	}
	if report.Games == nil || report.Standings == nil {
		return nil, damaged(errors.New(`"games" or "standings" is missing`))
	}
	for _, rec := range report.Games {
		if _, _, err := rec.Steps(); err != nil {
			return nil, damaged(fmt.Errorf("game %d: %w", rec.ID, err))
		}
	}
	return report, nil
}

func damaged(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("found %s where %q should be", wrong.Value, wrong.Field)
	}
	return fmt.Errorf("it is damaged: %w", err)
}

// Steps rebuilds a game's moves. rated says that they hold the solver's view.
func (rec *Record) Steps() (steps []Step, rated bool, err error) {
	if rec.ID < 1 || rec.First == "" || rec.Second == "" || rec.Winner == 0 || rec.Moves == nil || !isState(rec.State) {
		return nil, false, errors.New("its id, players, state, moves or winner is missing or malformed")
	}
	if err := rec.Start.Check(); err != nil {
		return nil, false, err
	}
	p, outcomes := game.Position{Heaps: rec.Start, Turn: 1, State: rec.State}, game.OutcomeNames
	rated = true
	for i, m := range rec.Moves {
		step := Step{From: p, Had: game.Outcome(slices.Index(outcomes, m.Had)), Kept: game.Outcome(slices.Index(outcomes, m.Kept))}
		step.Move, err = m.from(&p)
		if err == nil && m.Better != nil {
			step.Better = new(game.Move)
			*step.Better, err = m.Better.from(&p)
		}
		if err != nil {
			return nil, false, fmt.Errorf("move %d does not follow from %s", i+1, p.Phrase())
		}
		rated = rated && step.Had >= 0 && step.Kept >= 0
		steps, p = append(steps, step), p.After(step.Move)
	}
	return steps, rated, nil
}

func (m *MoveRecord) from(p *game.Position) (game.Move, error) {
	if m.To == nil || m.Player != p.Turn || !isState(m.State) {
		return game.Move{}, errors.New("malformed")
	}
	return game.MoveRequest{Count: m.Count, HasCount: true, Heap: m.Heap, To: m.To, State: m.State}.Spell(p)
}

func isState(value any) bool {
	switch value.(type) {
	case nil, float64, string:
		return true
	}
	return false
}
