package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
)

// A grid lays a table out for people. One heap goes in rows of ten. With more, each
// row runs through the last heap, and is labelled with the others. Canonical values
// can be long, so each has a row to itself.
type grid struct {
	*solve.Table
	corner  string
	columns []string
}

func newGrid(t *solve.Table) grid {
	last := len(t.Bounds) - 1
	if t.Of == method.Canonicals {
		return grid{Table: t, corner: strings.Join(heapHeadings(last+1), ","), columns: []string{"value"}}
	}
	g, count, plus := grid{Table: t, corner: "heap"}, min(t.Bounds[0]+1, 10), "+"
	if last > 0 {
		g.corner, count, plus = strings.Join(letters(last), ",")+`\`+game.Letter(last), t.Bounds[last]+1, ""
	}
	for column := range count {
		g.columns = append(g.columns, plus+strconv.Itoa(column))
	}
	return g
}

// label returns the name of the row that begins at a position.
func (g grid) label(heaps game.Heaps) string {
	if g.Of == method.Canonicals {
		return joined(heaps, ",")
	}
	return joined(heaps[:max(1, len(heaps)-1)], ",")
}

func (g grid) heading() string {
	heading := title(g.Rules) + ": " + quantityNames[g.Of].heading
	if g.Of == method.Classes && (g.Rules.Loopy || g.Rules.Judge != nil) {
		heading += "; D can be a draw"
	}
	return heading
}

// eachRow visits the rows that have a valid position, each up to its last such.
func (g grid) eachRow(job *limits.Job, visit func(label string, cells []string) error) error {
	last := len(g.Bounds) - 1
	label, cells, used := "", make([]string, len(g.columns)), 0
	return g.EachCell(job, func(heaps game.Heaps, entry int) error {
		column := heaps[last] % len(cells)
		if column == 0 {
			label, used = g.label(heaps), 0
		}
		cells[column] = spell(g.Table, entry)
		if entry != solve.Invalid {
			used = column + 1
		}
		if rowEnds := column == len(cells)-1 || heaps[last] == g.Bounds[last]; rowEnds && used > 0 {
			return visit(label, cells[:used])
		}
		return nil
	})
}

func (g grid) writeText(job *limits.Job, out io.Writer) error {
	width := len(g.columns[len(g.columns)-1])
	err := g.Each(job, func(_ game.Heaps, entry int) error {
		width = max(width, len(spell(g.Table, entry)))
		return nil
	})
	if err != nil {
		return err
	}
	if g.Of == method.Canonicals {
		width = 0
	}
	margin := max(len(g.corner), len(g.label(g.Bounds)))
	var line []byte
	writeRow := func(label string, cells []string) error {
		line = fmt.Appendf(line[:0], "%*s |", margin, label)
		for _, cell := range cells {
			line = append(append(line, strings.Repeat(" ", 1+max(0, width-len(cell)))...), cell...)
		}
		line = append(line, '\n')
		_, err := out.Write(line)
		return err
	}
	fmt.Fprintln(out, g.heading())
	if err := writeRow(g.corner, g.columns); err != nil {
		return err
	}
	return g.eachRow(job, writeRow)
}

func (g grid) writeLaTeX(job *limits.Job, out io.Writer) error {
	table := beginLaTeX(out, g.heading(), "r|"+strings.Repeat("r", len(g.columns)), append([]string{g.corner}, g.columns...)...)
	defer table.end()
	return g.eachRow(job, func(label string, cells []string) error {
		table.row(append([]string{label}, cells...)...)
		return nil
	})
}
