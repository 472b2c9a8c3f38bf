package report

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"nimlab/builtins/base/profile"
	"nimlab/builtins/base/text"
)

// Profile writes the slowest functions with their slowest lines, and the slowest move.
func Profile(out io.Writer, p *profile.Profile) error {
	const mostFunctions, mostLines, widest = 6, 3, 44
	functions, total := p.Functions(), time.Duration(1)
	for _, f := range functions {
		total += f.Time
	}
	if functions == nil {
		text.Say(out, "\nProfile: no line of a script file ran.")
		return nil
	}
	table := text.Table{Align: "rrrll"}
	row := func(spent time.Duration, runs, where, source string) {
		if percent := 100 * float64(spent) / float64(total); percent >= 0.5 {
			table.Row(fmt.Sprintf("%.0f%%", percent), roughly(spent), runs, where, text.Line(source, widest))
		}
	}
	text.Say(out, "\nProfile: %s in Lua and the builtins that it called, with the cost of measuring.", roughly(total))
	table.Row("share", "time", "runs", "where")
	for _, f := range functions[:min(len(functions), mostFunctions)] {
		file, first := f.Lines[0].File, f.Lines[0].Function
		if first == 0 {
			row(f.Time, "", file, "outside any function")
		} else {
			row(f.Time, "", fmt.Sprintf("%s:%d", file, first), p.Source(file, first))
		}
		for _, line := range f.Lines[:min(len(f.Lines), mostLines)] {
			row(line.Time, strconv.Itoa(line.Runs), fmt.Sprint("  line ", line.Number), "  "+p.Source(file, line.Number))
		}
	}
	err := table.Write(out)
	if slowest := p.Slowest(); slowest.Time > 0 {
		text.Say(out, "The slowest move: %s took %s at %s.", slowest.Player, roughly(slowest.Time), slowest.Position)
	}
	return err
}

// roughly spells a time to three digits.
func roughly(d time.Duration) string {
	unit := time.Duration(1)
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit).String()
}
