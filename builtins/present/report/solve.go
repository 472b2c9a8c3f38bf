package report

import (
	"encoding/json"
	"io"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// MovesShown is the most moves that the text of a solution lists.
const MovesShown = 12

// Solution says who wins a game, with which moves, and why.
type Solution struct {
	solve.Solution
	Game *game.Game
	// Unlisted says that there are more such moves than Moves has.
	Unlisted bool
	// Method is the one that found the winner, or "" for a game that is over.
	Method string
	// Value is the Grundy value, and Margin the final lead in points. Each is nil if it is not known.
	Value, Margin *int
}

// Write writes the solution as text or JSON.
func (s Solution) Write(out io.Writer, format Format) error {
	if format == JSON {
		return s.writeJSON(out)
	}
	g := s.Game
	text.Say(out, "%s\n", describe.Rules(g.Rules, len(g.Heaps)))
	text.Say(out, "%s is a %v for the player to move.", g.Phrase(), s.Outcome)
	text.Say(out, "%s", s.beforeMoves())
	for _, m := range s.Moves[:min(len(s.Moves), MovesShown)] {
		text.Say(out, "  %s", describe.Advice(m, &g.Position))
	}
	if s.Unlisted || len(s.Moves) > MovesShown {
		text.Say(out, "  and more")
	}
	if s.Why != nil {
		text.Say(out, "")
	}
	for _, line := range s.Why {
		text.Say(out, "%s", line)
	}
	return nil
}

func (s Solution) beforeMoves() string {
	switch g := s.Game; {
	case g.Over() && g.Reason != "":
		return "The game is already over (" + text.Line(g.Reason, 200) + ")."
	case g.Over():
		return "The game is already over."
	case s.Outcome == game.Lost:
		return "No move wins against best play."
	case s.Outcome == game.Drawn && len(s.Moves) == 1:
		return "This move keeps the draw:"
	case s.Outcome == game.Drawn:
		return "These moves keep the draw:"
	case s.MayBeMore:
		return "A winning move:"
	case len(s.Moves) == 1:
		return "The winning move:"
	}
	return "The winning moves:"
}

// A moveRecord is a move in JSON, with the keys that it has in Lua.
type moveRecord struct {
	Count int        `json:"count"`
	Heap  int        `json:"heap,omitempty"`
	To    game.Heaps `json:"to"`
	State game.State `json:"state,omitempty"`
	Part  int        `json:"part,omitempty"`
}

func recordOf(m game.Move) moveRecord { return moveRecord{m.Count, m.Heap, m.To, m.State, m.Part} }

func (s Solution) writeJSON(out io.Writer) error {
	record := struct {
		Rules        string       `json:"rules"`
		Heaps        game.Heaps   `json:"heaps"`
		Outcome      string       `json:"outcome"`
		Method       string       `json:"method"`
		Value        *int         `json:"value,omitempty"`
		Margin       *int         `json:"margin,omitempty"`
		WinningMoves []moveRecord `json:"winning_moves"`
		DrawingMoves []moveRecord `json:"drawing_moves,omitempty"`
		AllMoves     bool         `json:"all_moves"`
		Why          []string     `json:"why,omitempty"`
	}{
		Rules: describe.Title(s.Game.Rules), Heaps: s.Game.Heaps, Outcome: s.Outcome.String(), Method: s.Method,
		Value: s.Value, Margin: s.Margin, WinningMoves: []moveRecord{}, AllMoves: !s.Unlisted && !s.MayBeMore, Why: s.Why,
	}
	moves := &record.WinningMoves
	if s.Outcome == game.Drawn {
		moves = &record.DrawingMoves
	}
	for _, m := range s.Moves {
		*moves = append(*moves, recordOf(m))
	}
	return WriteJSON(out, record)
}

// WriteJSON writes a record on one line, so that the results of many commands can be joined into one file.
func WriteJSON(out io.Writer, record any) error { return json.NewEncoder(out).Encode(record) }
