package report

import (
	"fmt"
	"io"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere"
)

// Genera writes the genus of every position up to some bounds, as text, CSV or JSON.
func Genera(out io.Writer, rules *game.Ruleset, bounds game.Heaps, genera []*misere.Genus, format Format) error {
	if format != Text && format != CSV && format != JSON {
		return fmt.Errorf("genera cannot be written as %s; use text, csv or json", format)
	}
	heaps := make(game.Heaps, len(bounds))
	switch format {
	case CSV:
		fmt.Fprintf(out, "%s,genus,tame\n", heapColumns(len(bounds)))
		for _, genus := range genera {
			fmt.Fprintf(out, "%s,%v,%t\n", joined(heaps, ","), genus, genus.Tame)
			game.Next(heaps, bounds)
		}
	case JSON:
		openJSON(out, rules, bounds)
		fmt.Fprint(out, `"genera": [`)
		separator := ""
		for _, genus := range genera {
			fmt.Fprintf(out, "%s\n  {\"position\": [%s], \"genus\": \"%v\", \"tame\": %t}", separator, joined(heaps, ", "), genus, genus.Tame)
			separator = ","
			game.Next(heaps, bounds)
		}
		fmt.Fprintln(out, "]}")
	default:
		table := text.Table{Align: "r"}
		table.Heading(title(rules) + ": genera")
		table.Row(heapColumns(len(bounds)), "genus")
		for _, genus := range genera {
			table.Row(joined(heaps, ","), genus.String(), map[bool]string{true: "tame", false: "wild"}[genus.Tame])
			game.Next(heaps, bounds)
		}
		return table.Write(out)
	}
	return nil
}
