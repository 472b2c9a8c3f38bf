package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/present/describe"
)

// Quotient is the misère quotient of some rules.
type Quotient struct {
	misere.Quotient
	Rules *game.Ruleset
}

// Write writes it as Text or JSON. Text leaves out lists that are too long to read.
func (q Quotient) Write(_ *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		return q.writeJSON(out)
	}
	presentation := q.Names().Presentation()
	text.Say(out, "%s: a misère quotient with %s, %d of them lost", title(q.Rules), text.Count(q.Order(), "element"), len(presentation.Lost))
	if q.Period > 0 {
		text.Say(out, "Proved for all heaps: the classes repeat with period %d from heap %d.", q.Period, q.Preperiod)
	} else {
		text.Say(out, "Proved for any number of heaps up to %d. No period is proved.", q.Heaps())
	}
	if q.Stopped != "" {
		text.Say(out, "No quotient was found beyond heap %d: %s. There may be one.", q.Heaps(), q.Stopped)
	}
	generators := make([]string, len(presentation.Generators))
	for i, letter := range presentation.Generators {
		generators[i] = fmt.Sprintf("%s (heap %d)", letter, presentation.GeneratorHeaps[i])
	}
	lists := text.Table{WrapLast: true}
	lists.Heading("")
	lists.Row("generators", readableList(generators))
	lists.Row("relations", readableList(presentation.Relations))
	lists.Row("lost", readableList(presentation.Lost))
	lists.Heading("")
	if err := lists.Write(out); err != nil {
		return err
	}
	return q.classRows(out)
}

func readableList(items []string) string {
	const mostItems = 60
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > mostItems:
		return fmt.Sprintf("%d, which --format json lists", len(items))
	}
	return strings.Join(items, ", ")
}

// classRows writes the class of each heap until the classes have repeated once.
// Where a period fits in a row, the repeats stand under each other.
func (q Quotient) classRows(out io.Writer) error {
	const usualColumns, mostColumns, mostRows = 10, 14, 20
	count, columns := q.Heaps()+1, usualColumns
	if q.Period > 0 && q.Period <= mostColumns {
		columns = q.Period * max(1, usualColumns/q.Period)
	}
	if q.Period > 0 {
		count = (q.Preperiod + 2*q.Period + columns - 1) / columns * columns
	}
	shown, names := min(count, mostRows*columns), q.Names()
	table, cells := text.Table{Align: "r"}, []string{"heap"}
	for column := range min(columns, shown) {
		cells = append(cells, "+"+strconv.Itoa(column))
	}
	table.Row(cells...)
	for first := 0; first < shown; first += columns {
		cells = []string{strconv.Itoa(first)}
		for heap := first; heap < min(first+columns, shown); heap++ {
			cells = append(cells, names.Of(q.Class(heap)))
		}
		table.Row(cells...)
	}
	if shown < count {
		table.Heading(fmt.Sprintf("and so on; --format json lists the classes up to heap %d", q.Heaps()))
	}
	return table.Write(out)
}

func (q Quotient) writeJSON(out io.Writer) error {
	names := q.Names()
	presentation := names.Presentation()
	record := struct {
		Rules      string   `json:"rules"`
		Order      int      `json:"order"`
		Heaps      int      `json:"heaps"`
		Period     *int     `json:"period"`
		Preperiod  *int     `json:"preperiod"`
		Stopped    *string  `json:"stopped"`
		Generators []string `json:"generators"`
		Relations  []string `json:"relations"`
		Lost       []string `json:"lost"`
		Classes    []string `json:"classes"`
	}{
		Rules: describe.Title(q.Rules), Order: q.Order(), Heaps: q.Heaps(),
		Generators: presentation.Generators, Relations: presentation.Relations, Lost: presentation.Lost,
	}
	if q.Period > 0 {
		record.Period, record.Preperiod = &q.Period, &q.Preperiod
	}
	if q.Stopped != "" {
		record.Stopped = &q.Stopped
	}
	for _, class := range q.Classes {
		record.Classes = append(record.Classes, names.Of(class))
	}
	return writeIndented(out, record)
}
