package report

import (
	"fmt"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
)

// Genera is the genus of every position up to some bounds.
type Genera struct {
	Rules  *game.Ruleset
	Bounds game.Heaps
	List   []*genus.Genus // in lexicographic order; a position with nil is left out
}

func (t Genera) each(yield func(game.Heaps, *genus.Genus) bool) {
	heaps := make(game.Heaps, len(t.Bounds))
	for i := 0; i < len(t.List) && (t.List[i] == nil || yield(heaps, t.List[i])); i++ {
		game.Next(heaps, t.Bounds)
	}
}

// Write writes them as Text, CSV or JSON.
func (t Genera) Write(_ *limits.Job, out io.Writer, format Format) error {
	switch format {
	case CSV:
		fmt.Fprintf(out, "%s,genus,tame\n", heapColumns(len(t.Bounds)))
		for heaps, g := range t.each {
			fmt.Fprintf(out, "%s,%v,%t\n", joined(heaps, ","), g, g.Tame)
		}
	case JSON:
		openJSON(out, t.Rules, t.Bounds)
		fmt.Fprint(out, `"genera": [`)
		separator := ""
		for heaps, g := range t.each {
			fmt.Fprintf(out, "%s\n  {\"position\": [%s], \"genus\": \"%v\", \"tame\": %t}", separator, joined(heaps, ", "), g, g.Tame)
			separator = ","
		}
		fmt.Fprintln(out, "]}")
	case Text:
		table := text.Table{Align: "r"}
		table.Heading(title(t.Rules) + ": genera")
		table.Row(heapColumns(len(t.Bounds)), "genus")
		for heaps, g := range t.each {
			table.Row(joined(heaps, ","), g.String(), map[bool]string{true: "tame", false: "wild"}[g.Tame])
		}
		return table.Write(out)
	default:
		return fmt.Errorf("genera cannot be written as %s; use text, csv or json", format)
	}
	return nil
}
