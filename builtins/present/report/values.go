package report

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
)

// A quantityName is how the entries of a table are called.
type quantityName struct {
	one, many string // in CSV and JSON
	inWords   string
	heading   string
}

var quantityNames = map[method.Quantity]quantityName{
	method.Values:     {"value", "values", "Grundy values", "Grundy values"},
	method.Outcomes:   {"outcome", "outcomes", "outcomes", "outcomes for the player to move (there are no Grundy values)"},
	method.Classes:    {"class", "classes", "classes", "classes (who wins: L Left, R Right, N whoever starts, P the other)"},
	method.Margins:    {"margin", "margins", "margins", "margins (the final lead in points of the player to move)"},
	method.Canonicals: {"canonical", "canonicals", "canonical values", "canonical values"},
}

// Values is a whole table. Whoever writes it or goes through it must then ask for its Shortfall.
type Values struct{ *solve.Table }

// Write writes the table in a format.
func (t Values) Write(job *limits.Job, out io.Writer, format Format) error {
	switch format {
	case CSV:
		return t.writeCSV(job, out)
	case JSON:
		return t.writeJSON(job, out)
	case BFile:
		return t.writeBFile(job, out)
	case LaTeX:
		return newGrid(t.Table).writeLaTeX(job, out)
	}
	return newGrid(t.Table).writeText(job, out)
}

func (t Values) writeCSV(job *limits.Job, out io.Writer) error {
	fmt.Fprintf(out, "%s,%s\n", heapColumns(len(t.Bounds)), quantityNames[t.Of].one)
	rows := csv.NewWriter(out)
	err := t.Each(job, func(heaps game.Heaps, entry int) error {
		return rows.Write(append(text.Numbers(heaps), spell(t.Table, entry)))
	})
	rows.Flush()
	return cmp.Or(err, rows.Error())
}

// spell returns an entry as a number or a name. Heaps that are not valid get a blank.
func spell(t *solve.Table, entry int) string {
	switch names := t.Names(); {
	case entry == solve.Invalid:
		return ""
	case entry == solve.Undecided:
		return "?"
	case names != nil:
		return names[entry]
	}
	return strconv.Itoa(entry)
}

func spellJSON(t *solve.Table, entry int) string {
	switch {
	case entry == solve.Invalid:
		return "null"
	case t.Names() != nil:
		return strconv.Quote(spell(t, entry))
	}
	return spell(t, entry)
}

// writeJSON nests the entries in lists, so that values[x][y] is that of (x, y).
func (t Values) writeJSON(job *limits.Job, out io.Writer) error {
	openJSON(out, t.Rules, t.Bounds)
	fmt.Fprintf(out, "%q: ", quantityNames[t.Of].many)
	before := strings.Repeat("[", len(t.Bounds))
	err := t.EachCell(job, func(heaps game.Heaps, entry int) error {
		_, err := io.WriteString(out, before+spellJSON(t.Table, entry))
		ended := 0
		for i := len(heaps) - 1; i >= 0 && heaps[i] == t.Bounds[i]; i-- {
			ended++
		}
		before = ", "
		if ended > 0 {
			before = strings.Repeat("]", ended) + ",\n  " + strings.Repeat("[", ended)
		}
		return err
	})
	fmt.Fprintf(out, "%s}\n", strings.Repeat("]", len(t.Bounds)))
	return err
}

// writeBFile lists two heaps by the antidiagonals that lie wholly within the bounds.
// An index may not be skipped, so it ends before the first position that is undecided.
func (t Values) writeBFile(job *limits.Job, out io.Writer) error {
	if len(t.Bounds) > 2 {
		return errors.New("a b-file holds one heap or two")
	}
	switch t.Of {
	case method.Canonicals:
		return errors.New("a b-file holds whole numbers, and canonical values are not; use csv or json")
	case method.Outcomes:
		fmt.Fprintln(out, "# Outcomes for the player to move: 0 loss, 1 win, 2 draw")
	case method.Classes:
		fmt.Fprintln(out, "# Classes: 0 P, 1 L, 2 R, 3 N, 4 a draw for one starter or both")
	}
	if t.Rules.HasValid() {
		fmt.Fprintln(out, "# Only valid positions are listed and counted")
	}
	index := 0
	write := func(_ game.Heaps, entry int) error {
		if entry == solve.Invalid || entry == solve.Undecided {
			return t.Shortfall()
		}
		if t.Of == method.Outcomes {
			entry = [...]int{game.Lost: 0, game.Won: 1, game.Drawn: 2}[entry]
		}
		_, err := fmt.Fprintln(out, index, entry)
		index++
		return err
	}
	if len(t.Bounds) == 1 {
		return t.Each(job, write)
	}
	for sum := range slices.Min(t.Bounds) + 1 {
		for x := range sum + 1 {
			entry, err := t.At(job, game.Heaps{x, sum - x})
			if err == nil {
				err = cmp.Or(write(nil, entry), job.Stopped())
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
