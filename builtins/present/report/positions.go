package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Positions is those positions of a table that have some entry. Whoever writes
// them or goes through them must then ask for the table's Shortfall.
type Positions struct {
	*solve.Table
	Entry  int
	Sorted bool // keep only those whose heaps ascend
}

// Each visits the positions in lexicographic order.
func (t Positions) Each(job *limits.Job, visit func(game.Heaps) error) error {
	return t.EachWith(job, t.Entry, t.Sorted, visit)
}

// Write writes the positions in a format.
func (t Positions) Write(job *limits.Job, out io.Writer, format Format) error {
	what := "P-positions"
	if t.HasValues() {
		what = fmt.Sprint("positions of Grundy value ", t.Entry)
	}
	write := punctuated(out, "", "", " ", "\n")
	switch format {
	case CSV:
		fmt.Fprintln(out, heapColumns(len(t.Bounds)))
		write = punctuated(out, "", "", ",", "\n")
	case JSON:
		openJSON(out, t.Rules, t.Bounds)
		if t.HasValues() {
			fmt.Fprintf(out, "\"value\": %d, ", t.Entry)
		}
		fmt.Fprint(out, `"positions": [`)
		defer fmt.Fprintln(out, "]}")
		write = punctuated(out, "\n  [", ",\n  [", ", ", "]")
	case BFile:
		write = t.asBFile(out, what)
	case LaTeX:
		table := beginLaTeX(out, title(t.Rules)+": "+what, strings.Repeat("r", len(t.Bounds)), heapHeadings(len(t.Bounds))...)
		defer table.end()
		write = func(heaps game.Heaps) error {
			table.row(text.Numbers(heaps)...)
			return nil
		}
	}
	return t.Each(job, write)
}

// punctuated returns what writes positions with some punctuation. There may be millions, so it allocates for none.
func punctuated(out io.Writer, beforeFirst, beforeOthers, betweenHeaps, after string) func(game.Heaps) error {
	var line []byte
	before := beforeFirst
	return func(heaps game.Heaps) error {
		line = line[:0]
		for _, heap := range heaps {
			line = strconv.AppendInt(append(line, before...), int64(heap), 10)
			before = betweenHeaps
		}
		line, before = append(line, after...), beforeOthers
		_, err := out.Write(line)
		return err
	}
}

// asBFile returns what writes a position as the next terms of one sequence. That is
// how the OEIS reads a table: row by row. A term that follows an undecided
// position could have the wrong index, so the file ends there.
func (t Positions) asBFile(out io.Writer, what string) func(game.Heaps) error {
	if len(t.Bounds) > 1 {
		fmt.Fprintf(out, "# The %s, each as %d terms in a row\n", what, len(t.Bounds))
	}
	index := 0
	return func(heaps game.Heaps) error {
		err := t.Shortfall()
		for i := 0; i < len(heaps) && err == nil; i++ {
			_, err = fmt.Fprintln(out, index, heaps[i])
			index++
		}
		return err
	}
}
