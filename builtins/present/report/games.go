package report

import (
	"io"
	"slices"
	"strconv"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

// GamesOf lists the games that one player of a tournament played.
func GamesOf(out io.Writer, r *arena.Report, player arena.Standing) error {
	text.Say(out, "%s won %d, drew %d and lost %d.", player.Name, player.Wins, player.Draws, player.Losses)
	table := text.Table{Indent: "  ", Align: "rllllr"}
	table.Heading("")
	table.Row("game", "against", "seat", "start", "result", "mistakes")
	for i := range r.Games {
		rec := &r.Games[i]
		names := rec.Names()
		seat := slices.Index(names[:], player.Name) + 1
		if seat == 0 {
			continue
		}
		result := [...]string{game.Lost: "lost", game.Drawn: "drawn", game.Won: "won"}[rec.OutcomeFor(seat)]
		if rec.Forfeit {
			result += " by forfeit"
		}
		table.Row(strconv.Itoa(rec.ID), names[2-seat], [...]string{"first", "second"}[seat-1],
			text.Clip(new(rec.StartPosition()).Phrase(), 40), result, countMistakes(rec, seat))
	}
	return table.Write(out)
}

// countMistakes spells how many mistakes a seat made, or "-" if the game has no review.
func countMistakes(rec *arena.Record, seat int) string {
	steps, reviewed, err := rec.Steps()
	if err != nil || !reviewed {
		return "-"
	}
	mistakes := 0
	for _, step := range steps {
		if step.From.Turn == seat && step.Better != nil {
			mistakes++
		}
	}
	return strconv.Itoa(mistakes)
}
