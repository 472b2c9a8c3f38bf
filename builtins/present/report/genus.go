package report

import (
	"fmt"
	"io"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
)

// Genera writes the genus of every position up to some bounds, as text, CSV or JSON.
// It leaves out those whose genus is nil.
func Genera(out io.Writer, rules *game.Ruleset, bounds game.Heaps, genera []*genus.Genus, format Format) error {
	each := func(yield func(game.Heaps, *genus.Genus) bool) {
		heaps := make(game.Heaps, len(bounds))
		for i := 0; i < len(genera) && (genera[i] == nil || yield(heaps, genera[i])); i++ {
			game.Next(heaps, bounds)
		}
	}
	switch format {
	case CSV:
		fmt.Fprintf(out, "%s,genus,tame\n", heapColumns(len(bounds)))
		for heaps, g := range each {
			fmt.Fprintf(out, "%s,%v,%t\n", joined(heaps, ","), g, g.Tame)
		}
	case JSON:
		openJSON(out, rules, bounds)
		fmt.Fprint(out, `"genera": [`)
		separator := ""
		for heaps, g := range each {
			fmt.Fprintf(out, "%s\n  {\"position\": [%s], \"genus\": \"%v\", \"tame\": %t}", separator, joined(heaps, ", "), g, g.Tame)
			separator = ","
		}
		fmt.Fprintln(out, "]}")
	case Text:
		table := text.Table{Align: "r"}
		table.Heading(title(rules) + ": genera")
		table.Row(heapColumns(len(bounds)), "genus")
		for heaps, g := range each {
			table.Row(joined(heaps, ","), g.String(), map[bool]string{true: "tame", false: "wild"}[g.Tame])
		}
		return table.Write(out)
	default:
		return fmt.Errorf("genera cannot be written as %s; use text, csv or json", format)
	}
	return nil
}
