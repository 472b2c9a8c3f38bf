package report

import (
	"encoding/json"
	"io"
	"strings"

	"nimlab/builtins/base/limits"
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
func (s Solution) Write(_ *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		return s.writeJSON(out)
	}
	g := s.Game
	page := solutionText{start: g.Phrase(), outcome: s.Outcome, unlisted: s.Unlisted || len(s.Moves) > MovesShown, why: s.Why}
	for _, m := range s.Moves[:min(len(s.Moves), MovesShown)] {
		page.moves = append(page.moves, describe.Advice(m, &g.Position))
	}
	heading := beforeMoves(s.Outcome, len(s.Moves), s.MayBeMore)
	if reason := describe.Reason(g); reason != "" {
		heading = "The game is already over (" + text.Line(reason, 200) + ")."
	} else if g.Over() {
		heading = "The game is already over."
	}
	page.write(out, describe.Rules(g.Rules, len(g.Heaps)), heading)
	return nil
}

// A solutionText is a solution whose start and moves have been put into words.
type solutionText struct {
	start      string
	outcome    game.Outcome
	moves, why []string
	unlisted   bool
}

func (s solutionText) write(out io.Writer, rules, beforeMoves string) {
	text.Say(out, "%s\n", rules)
	text.Say(out, "%s is a %v for the player to move.", s.start, s.outcome)
	text.Say(out, "%s", beforeMoves)
	for _, move := range s.moves {
		text.Say(out, "  %s", move)
	}
	if s.unlisted {
		text.Say(out, "  and more")
	}
	if len(s.why) > 0 {
		text.Say(out, "\n%s", strings.Join(s.why, "\n"))
	}
}

func beforeMoves(outcome game.Outcome, moves int, mayBeMore bool) string {
	switch {
	case outcome == game.Lost:
		return "No move wins against best play."
	case outcome == game.Drawn && moves == 1:
		return "This move keeps the draw:"
	case outcome == game.Drawn:
		return "These moves keep the draw:"
	case moves == 0:
		return "The game is already over."
	case mayBeMore:
		return "A winning move:"
	case moves == 1:
		return "The winning move:"
	}
	return "The winning moves:"
}

// A moveRecord is a move in JSON, with the keys that it has in Lua. Its numbers are of a game, or come from whole.
type moveRecord struct {
	Count any        `json:"count"`
	Heap  int        `json:"heap,omitempty"`
	To    any        `json:"to"`
	State game.State `json:"state,omitempty"`
	Part  int        `json:"part,omitempty"`
}

func recordOf(m game.Move) moveRecord { return moveRecord{m.Count, m.Heap, m.To, m.State, m.Part} }

// A solutionRecord is a solution in JSON.
type solutionRecord struct {
	Rules        string       `json:"rules"`
	Heaps        any          `json:"heaps"`
	Outcome      string       `json:"outcome"`
	Method       string       `json:"method"`
	Value        any          `json:"value,omitempty"`
	Margin       *int         `json:"margin,omitempty"`
	WinningMoves []moveRecord `json:"winning_moves"`
	DrawingMoves []moveRecord `json:"drawing_moves,omitempty"`
	AllMoves     bool         `json:"all_moves"`
	Why          []string     `json:"why,omitempty"`
}

func (r solutionRecord) write(out io.Writer, rules *game.Ruleset, outcome game.Outcome, moves []moveRecord) error {
	r.Rules, r.Outcome, r.WinningMoves = describe.Title(rules), outcome.String(), []moveRecord{}
	if outcome == game.Drawn {
		r.DrawingMoves = moves
	} else if moves != nil {
		r.WinningMoves = moves
	}
	return WriteJSON(out, r)
}

func (s Solution) writeJSON(out io.Writer) error {
	record := solutionRecord{Heaps: s.Game.Heaps, Method: s.Method, Margin: s.Margin, AllMoves: !s.Unlisted && !s.MayBeMore, Why: s.Why}
	if s.Value != nil {
		record.Value = *s.Value
	}
	var moves []moveRecord
	for _, m := range s.Moves {
		moves = append(moves, recordOf(m))
	}
	return record.write(out, s.Game.Rules, s.Outcome, moves)
}

// WriteJSON writes a record on one line, so that the results of many commands can be joined into one file.
func WriteJSON(out io.Writer, record any) error { return json.NewEncoder(out).Encode(record) }
