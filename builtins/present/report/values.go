package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Values writes a whole table.
func Values(job *limits.Job, out io.Writer, t *solve.Table, format Format) error {
	switch format {
	case CSV:
		fmt.Fprintf(out, "%s,%s\n", heapColumns(len(t.Bounds)), entryName(t))
		return t.Each(job, func(heaps game.Heaps, entry int) error {
			_, err := io.WriteString(out, joined(heaps, ",")+","+spell(t, entry)+"\n")
			return err
		})
	case JSON:
		return valuesJSON(job, out, t)
	case BFile:
		return valuesBFile(job, out, t)
	}
	return valuesText(job, out, t)
}

func entryName(t *solve.Table) string {
	if t.HasValues() {
		return "value"
	}
	return "outcome"
}

func spell(t *solve.Table, entry int) string {
	if t.HasValues() {
		return strconv.Itoa(entry)
	}
	return game.Outcome(entry).String()
}

// valuesJSON nests the entries in lists, so that values[x][y] is that of (x, y).
func valuesJSON(job *limits.Job, out io.Writer, t *solve.Table) error {
	openJSON(out, t.Rules, t.Bounds)
	fmt.Fprintf(out, "\"%ss\": ", entryName(t))
	before := strings.Repeat("[", len(t.Bounds))
	err := t.Each(job, func(heaps game.Heaps, entry int) error {
		text := spell(t, entry)
		if !t.HasValues() {
			text = strconv.Quote(text)
		}
		_, err := io.WriteString(out, before+text)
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

// valuesBFile lists two heaps by the antidiagonals that lie wholly within the bounds.
func valuesBFile(job *limits.Job, out io.Writer, t *solve.Table) error {
	if len(t.Bounds) > 2 {
		return errors.New("a b-file holds one heap or two")
	}
	n := 0
	write := func(_ game.Heaps, entry int) error {
		if !t.HasValues() {
			entry = [...]int{game.Lost: 0, game.Won: 1, game.Drawn: 2}[entry]
		}
		_, err := fmt.Fprintln(out, n, entry)
		n++
		return err
	}
	if !t.HasValues() {
		fmt.Fprintln(out, "# Outcomes for the player to move: 0 loss, 1 win, 2 draw")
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

// valuesText writes one heap in rows of ten, and more as a row for each run of the last heap.
func valuesText(job *limits.Job, out io.Writer, t *solve.Table) error {
	last, columns, width := len(t.Bounds)-1, t.Bounds[len(t.Bounds)-1]+1, 0
	if last == 0 {
		columns = min(columns, 10)
	}
	err := t.Each(job, func(_ game.Heaps, entry int) error {
		width = max(width, len(spell(t, entry)))
		return nil
	})
	if err != nil {
		return err
	}
	corner, plus, margin := "heap", "+", len(strconv.Itoa(t.Bounds[0]))
	if last > 0 {
		corner = letters(last) + `\` + game.Letter(last)
		plus, margin = "", len(joined(t.Bounds[:last], ","))
	}
	width, margin = max(width, len(plus+strconv.Itoa(columns-1))), max(margin, len(corner))
	what := "Grundy values"
	if !t.HasValues() {
		what = "outcomes for the player to move (there are no Grundy values)"
	}
	fmt.Fprintf(out, "%s: %s\n%*s |", title(t.Rules), what, margin, corner)
	for column := range columns {
		fmt.Fprintf(out, " %*s", width, plus+strconv.Itoa(column))
	}
	err = t.Each(job, func(heaps game.Heaps, entry int) error {
		if heaps[last]%columns == 0 {
			fmt.Fprintf(out, "\n%*s |", margin, joined(heaps[:max(1, last)], ","))
		}
		_, err := fmt.Fprintf(out, " %*s", width, spell(t, entry))
		return err
	})
	fmt.Fprintln(out)
	return err
}

// Positions writes the positions of a table that have some entry.
func Positions(job *limits.Job, out io.Writer, t *solve.Table, entry int, sorted bool, format Format) error {
	before, open, separator, after := "", "", " ", "\n"
	switch format {
	case CSV:
		fmt.Fprintln(out, heapColumns(len(t.Bounds)))
		separator = ","
	case JSON:
		openJSON(out, t.Rules, t.Bounds)
		if t.HasValues() {
			fmt.Fprintf(out, "\"value\": %d, ", entry)
		}
		fmt.Fprint(out, `"positions": [`)
		defer fmt.Fprintln(out, "]}")
		open, separator, after = "\n  [", ", ", "]"
	}
	return t.EachWith(job, entry, sorted, func(heaps game.Heaps) error {
		_, err := io.WriteString(out, before+open+joined(heaps, separator)+after)
		if format == JSON {
			before = ","
		}
		return err
	})
}
