package text

import (
	"io"
	"strings"
)

// Table lines up rows of cells in columns, two spaces apart, by the width that
// they take in a terminal. Its zero value is an empty table, aligned to the left.
type Table struct {
	// Indent begins every row.
	Indent string
	// Align has a letter for each column: "r" aligns it to the right. Any other
	// letter, or none, aligns it to the left.
	Align string
	// WrapLast says that the last cell of a row is prose, which on a terminal
	// wraps within its column.
	WrapLast bool

	rows   []tableRow
	widths []int
}

// A tableRow is cells or, if it has none, a line that stands outside the columns.
type tableRow struct {
	cells []string
	line  string
}

// Row adds a row. Each cell is made one Plain line, so it may hold anyone's text.
func (t *Table) Row(cells ...string) {
	row := tableRow{cells: make([]string, len(cells))}
	for i, cell := range cells {
		row.cells[i] = Line(cell, len(cell))
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[i] = max(t.widths[i], Width(row.cells[i]))
	}
	t.rows = append(t.rows, row)
}

// Heading adds a line that is not indented and does not widen any column.
func (t *Table) Heading(line string) { t.rows = append(t.rows, tableRow{line: Plain(line)}) }

// Write writes the table to out.
func (t *Table) Write(out io.Writer) error {
	_, err := io.WriteString(out, t.Text(Columns(out)))
	return err
}

// Text returns the table as a terminal of so many columns shows it. With 0, nothing wraps.
func (t *Table) Text(columns int) string {
	var out strings.Builder
	for _, row := range t.rows {
		if row.cells == nil {
			out.WriteString(Wrap(row.line, columns))
		} else {
			out.WriteString(strings.TrimRight(t.layOut(row.cells, columns), " "))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (t *Table) layOut(cells []string, columns int) string {
	const gap = "  "
	var line strings.Builder
	line.WriteString(t.Indent)
	for i, cell := range cells {
		switch {
		case i < len(t.Align) && t.Align[i] == 'r':
			cell = PadLeft(cell, t.widths[i])
		case i < len(cells)-1:
			cell = PadRight(cell, t.widths[i])
		case t.WrapLast && columns > 0:
			cell = hang(cell, Width(line.String()), columns)
		}
		line.WriteString(cell + gap)
	}
	return line.String()
}
