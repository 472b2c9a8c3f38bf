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

// Report is the result of a tournament, as it is stored. docs/results.md describes each field.
type Report struct {
	Format      int         `json:"format"`
	Rules       RulesRecord `json:"rules"`
	Seed        int64       `json:"seed"`
	Interrupted bool        `json:"interrupted,omitempty"`
	RankedBy    Measure     `json:"ranked_by"`
	// Starts counts the different positions from which the games began.
	Starts int `json:"starts"`
	// ClearLead says whether the first row leads the second by more than luck explains. It is nil if that cannot be told.
	ClearLead *bool      `json:"clear_lead"`
	Standings []Standing `json:"standings"`
	Games     []Record   `json:"games"`
}

// RulesRecord describes the rules. A replay needs no more of them.
type RulesRecord struct {
	Name   string     `json:"name"`
	Text   string     `json:"text"`
	Misere bool       `json:"misere"`
	Heaps  game.Heaps `json:"heaps"`
	// Judge says whether a judge could name the winner. Files from before version 0.3.0 lack it.
	Judge *bool `json:"judge,omitempty"`
	// Reads names the fields beyond the heaps and the state that the rules can read. Those files lack it too.
	Reads []string `json:"reads,omitzero"`
	// Parts has the name of each part's rules, if the game is a sum.
	Parts []string `json:"parts,omitempty"`
}

// readable has the fields that Reads can name, in the order in which it lists them.
var readable = []struct {
	name  string
	field game.Fields
}{{"turn", game.Turn}, {"last", game.Last}, {"taken", game.Taken}}

// Fields is what Reads names.
func (r RulesRecord) Fields() (fields game.Fields) {
	for _, f := range readable {
		if slices.Contains(r.Reads, f.name) {
			fields |= f.field
		}
	}
	return fields
}

func newRulesRecord(start *game.Game, inWords string) RulesRecord {
	r := start.Rules
	record := RulesRecord{Name: r.Name, Text: inWords, Misere: r.Misere, Heaps: start.Heaps, Judge: new(r.Judge != nil), Reads: []string{}}
	for _, f := range readable {
		if r.Reads()&f.field != 0 {
			record.Reads = append(record.Reads, f.name)
		}
	}
	for _, part := range r.Sum {
		record.Parts = append(record.Parts, part.Rules.Name)
	}
	return record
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

	// SetAside says that it never made a legal move. It then has no games, no rank and no rating.
	SetAside bool `json:"set_aside,omitempty"`
	Rank     *int `json:"rank"`
	// The ends of the rating's interval are nil if there were too few starts.
	Rating     *int `json:"rating"`
	RatingLow  *int `json:"rating_low"`
	RatingHigh *int `json:"rating_high"`
}

// Games is how many games the entrant has played.
func (s Standing) Games() int { return s.Wins + s.Draws + s.Losses }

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

	// Parts shares out the heaps of Start, if the game is a sum.
	Parts []PartRecord `json:"parts,omitempty"`
	// Points is nil unless the rules count points.
	Points *PointsRecord `json:"points,omitempty"`

	fault *faultNote // behind a forfeit, in a tournament that has just been played
}

// PartRecord is one part of a sum, at the start of a game.
type PartRecord struct {
	Size  int        `json:"size"` // its number of heaps
	State game.State `json:"state,omitempty"`
}

// PointsRecord is the points of each seat. An opening may earn some before the start.
type PointsRecord struct {
	Start [2]int `json:"start"`
	End   [2]int `json:"end"`
}

// newRecord stores the game that led from start to end, without its players and moves.
func newRecord(start, end *game.Game, reason string) Record {
	rec := Record{Start: start.Heaps, State: start.State, Winner: WinnerRecord(end.Winner), Reason: text.Line(reason, longestReason)}
	for _, part := range start.Parts {
		rec.Parts = append(rec.Parts, PartRecord{Size: part.Size, State: part.State})
	}
	if start.Rules.HasPoints() {
		rec.Points = &PointsRecord{Start: start.Points, End: end.Points}
	}
	return rec
}

// Names returns the players' names, by seat.
func (rec *Record) Names() [2]string { return [2]string{rec.First, rec.Second} }

// OutcomeFor is how the game ended for the player in a seat.
func (rec *Record) OutcomeFor(seat int) game.Outcome { return game.Winner(rec.Winner).OutcomeFor(seat) }

// MoveRecord is one move. Had, Kept and Better are those of its Step, and are
// empty if the game was too large to solve.
type MoveRecord struct {
	Player int         `json:"player"`
	Count  int         `json:"count"`
	Heap   int         `json:"heap,omitempty"`
	To     game.Heaps  `json:"to"`
	State  game.State  `json:"state,omitempty"`
	Part   int         `json:"part,omitempty"`
	Earned int         `json:"earned,omitempty"`
	Had    string      `json:"had,omitempty"`
	Kept   string      `json:"kept,omitempty"`
	Better *MoveRecord `json:"better,omitempty"`
}

func moveRecord(player int, m game.Move) MoveRecord {
	return MoveRecord{Player: player, Count: m.Count, Heap: m.Heap, To: m.To, State: m.State, Part: m.Part, Earned: m.Earned}
}

func (m *MoveRecord) addReview(s Step) {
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
func (w *WinnerRecord) UnmarshalJSON(stored []byte) error {
	i := slices.Index([]string{"1", "2", `"draw"`}, string(stored))
	if i < 0 {
		return fmt.Errorf(`a winner is %s, and should be 1, 2 or "draw"`, text.Line(string(stored), 20))
	}
	*w = WinnerRecord(i + 1)
	return nil
}

// WriteJSON writes the report with each row and each game on a line of its own.
func (r *Report) WriteJSON(out io.Writer) (err error) {
	write := func(before string, value any) {
		encoded, failure := json.Marshal(value)
		err = errors.Join(err, failure)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s%s", before, encoded)
		}
	}
	write(`{"format": `, r.Format)
	write(",\n \"rules\": ", r.Rules)
	write(",\n \"seed\": ", r.Seed)
	if r.Interrupted {
		write(",\n \"interrupted\": ", true)
	}
	write(",\n \"ranked_by\": ", r.RankedBy)
	write(",\n \"starts\": ", r.Starts)
	write(",\n \"clear_lead\": ", r.ClearLead)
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
