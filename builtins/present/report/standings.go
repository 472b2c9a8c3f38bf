package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
)

// Tournament writes the standings or, as JSON, the whole report.
func Tournament(out io.Writer, r *arena.Report, format Format) error {
	switch format {
	case JSON:
		return r.WriteJSON(out)
	case CSV:
		return standingsCSV(out, r)
	}
	say(out, "%s", r.Rules.Text)
	say(out, "%s from %s, seed %d.", text.Count(len(r.Games), "game"), r.Rules.Heaps.Phrase(), r.Seed)
	if r.Interrupted {
		say(out, "The tournament was stopped early, so this table is not final.")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n  #\tname\tpoints\twins\tdraws\tlosses\tforfeits\taccuracy")
	var causes []string
	for i, s := range r.Standings {
		accuracy := "-"
		if s.Accuracy != nil { // rounded down, so that only a perfect player shows 100%
			accuracy = fmt.Sprintf("%.1f%%", float64(int(*s.Accuracy*1000+1e-9))/10)
		}
		fmt.Fprintf(table, "%3d\t%s\t%6v\t%4d\t%5d\t%6d\t%8d\t%8s\n", i+1, s.Name, strconv.FormatFloat(s.Points(), 'f', -1, 64),
			s.Wins, s.Draws, s.Losses, s.Forfeits, accuracy)
		if s.Forfeits > 0 {
			causes = append(causes, fmt.Sprintf("  %s (%s): %s", s.Name, s.Cause, text.Clip(s.Example, 200)))
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if causes != nil {
		say(out, "\nCommonest cause of forfeit:\n%s", strings.Join(causes, "\n"))
	}
	return nil
}

func standingsCSV(out io.Writer, r *arena.Report) error {
	rows := [][]string{{"name", "wins", "losses", "draws", "forfeits", "accuracy", "cause", "example"}}
	for _, s := range r.Standings {
		accuracy := ""
		if s.Accuracy != nil {
			accuracy = strconv.FormatFloat(*s.Accuracy, 'f', -1, 64)
		}
		row := append([]string{text.Cell(s.Name)}, text.Numbers([]int{s.Wins, s.Losses, s.Draws, s.Forfeits})...)
		rows = append(rows, append(row, accuracy, string(s.Cause), text.Cell(s.Example)))
	}
	return csv.NewWriter(out).WriteAll(rows)
}
