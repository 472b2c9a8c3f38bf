package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/page"
)

// HTML is a web page. It suits tournaments only.
const HTML Format = "html"

// TournamentFormats are the formats of Standings.
var TournamentFormats = []Format{Text, CSV, JSON, HTML, LaTeX}

// Standings is the result of a tournament.
type Standings struct{ *arena.Report }

// Write writes the standings or, as JSON or HTML, the whole report.
func (s Standings) Write(_ *limits.Job, out io.Writer, format Format) error {
	r := s.Report
	switch format {
	case JSON:
		return r.WriteJSON(out)
	case HTML:
		return page.Write(out, r)
	case CSV:
		return standingsCSV(out, r)
	case LaTeX:
		table := beginLaTeX(out, r.Rules.Text+" "+gamesPlayed(r), standingsAlignment, standingsHeadings...)
		for _, s := range r.Standings {
			table.row(standingCells(s)...)
		}
		table.end()
		return nil
	}
	return standingsText(out, r)
}

const standingsAlignment = "rlrrrrrrrr"

var standingsHeadings = []string{"#", "name", "points", "wins", "draws", "losses", "forfeits", "accuracy", "rating", "95%"}

// standingCells is a row as people read it. An interval is even about its rating, so half its width says all.
func standingCells(s arena.Standing) []string {
	if s.SetAside {
		return []string{"-", s.Name, "-", "-", "-", "-", "-", "-", "-", ""}
	}
	rating, margin := cmp.Or(optional(s.Rating), "-"), ""
	if s.RatingLow != nil {
		margin = fmt.Sprint("±", (*s.RatingHigh-*s.RatingLow+1)/2)
	}
	cells := []string{optional(s.Rank), s.Name, describe.Points(s.Points())}
	cells = append(cells, text.Numbers([]int{s.Wins, s.Draws, s.Losses, s.Forfeits})...)
	return append(cells, describe.Share(s.Accuracy), rating, margin)
}

// optional spells a number, or gives "" for none.
func optional(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

func gamesPlayed(r *arena.Report) string {
	return fmt.Sprintf("%s from %s, seed %d.", text.Count(len(r.Games), "game"), describe.Starts(r.Starts, r.StartPhrase()), r.Seed)
}

func standingsText(out io.Writer, r *arena.Report) error {
	text.Say(out, "%s", r.Rules.Text)
	text.Say(out, "%s", gamesPlayed(r))
	if r.RankedBy != arena.ByPoints {
		text.Say(out, "The ranking is by %s.", r.RankedBy)
	}
	if r.Interrupted {
		text.Say(out, "The tournament was stopped early, so this table is not final.")
	}
	table := text.Table{Align: standingsAlignment}
	table.Heading("")
	table.Row(append([]string{"  #"}, standingsHeadings[1:]...)...)
	for _, s := range r.Standings {
		table.Row(standingCells(s)...)
	}
	err := table.Write(out)
	if lead := describe.Lead(r); lead != "" {
		text.Say(out, "\n%s", lead)
	}
	listCauses(out, r, "Set aside, having made no legal move:", func(s arena.Standing) bool { return s.SetAside })
	listCauses(out, r, "Commonest cause of forfeit:", func(s arena.Standing) bool { return !s.SetAside && s.Forfeits > 0 })
	return err
}

// listCauses says why some of the entrants forfeited, under a heading that it leaves out if there are none.
func listCauses(out io.Writer, r *arena.Report, heading string, listed func(arena.Standing) bool) {
	for _, s := range r.Standings {
		if !listed(s) {
			continue
		}
		if heading != "" {
			text.Say(out, "\n%s", heading)
			heading = ""
		}
		text.Say(out, "  %s (%s): %s", s.Name, s.Cause, text.Clip(s.Example, 200))
	}
}

func standingsCSV(out io.Writer, r *arena.Report) error {
	rows := [][]string{{"name", "wins", "losses", "draws", "forfeits", "accuracy", "cause", "example", "rating", "rating_low", "rating_high", "rank"}}
	for _, s := range r.Standings {
		accuracy := ""
		if s.Accuracy != nil {
			accuracy = strconv.FormatFloat(*s.Accuracy, 'f', -1, 64)
		}
		row := append([]string{textCell(s.Name)}, text.Numbers([]int{s.Wins, s.Losses, s.Draws, s.Forfeits})...)
		row = append(row, accuracy, textCell(string(s.Cause)), textCell(s.Example))
		rows = append(rows, append(row, optional(s.Rating), optional(s.RatingLow), optional(s.RatingHigh), optional(s.Rank)))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// textCell makes anyone's text one line that neither a spreadsheet nor a terminal will obey.
func textCell(s string) string { return text.Cell(text.Line(s, len(s))) }
