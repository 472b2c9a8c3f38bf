package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
)

// The rules' own board may have so many rows and, where the output has no width, take so many columns.
const mostGridRows, pipeColumns = 40, 100

// layOut turns a board into lines of text. fits is false if the rules' own board is too large for the screen.
func (s *screen) layOut(b Board) (lines []string, fits bool) {
	longest := 0
	for _, row := range b.Rows {
		if row.Size != "" {
			longest = max(longest, len(row.Cells))
		}
	}
	prose := func(line string) { lines = append(lines, text.Wrap("  "+line, text.Columns(s.Console))) }
	for rest := b.Rows; len(rest) > 0; {
		if rest[0].Heading != "" {
			prose(rest[0].Heading)
		}
		if rest[0].Size != "" {
			lines, rest = append(lines, s.tokenLine(rest[0], longest)), rest[1:]
			continue
		}
		end := 1
		for end < len(rest) && rest[end].Size == "" && rest[end].Heading == "" {
			end++
		}
		grid := s.grid(rest[:end])
		if grid == nil || len(b.Rows) > mostGridRows {
			return nil, false
		}
		lines, rest = append(lines, grid...), rest[end:]
	}
	for _, note := range b.Notes {
		prose(note)
	}
	return lines, true
}

// tokenLine draws a heap, with its size after the place where the longest row ends.
func (s *screen) tokenLine(row Row, longest int) string {
	line, tokens := "  ", ""
	if row.Label != "" {
		line += s.paint(bold, row.Label) + "  "
	}
	for _, cell := range row.Cells {
		tokens += cell.Text + " "
	}
	return fmt.Sprintf("%s%s%*s  %s", line, s.paint(yellow, tokens), 2*(longest-len(row.Cells)), "", row.Size)
}

// grid draws rows under the numbers of their columns, or returns nil if they are too wide.
func (s *screen) grid(rows []Row) (lines []string) {
	columns, width := 0, 1
	for _, row := range rows {
		columns = max(columns, len(row.Cells))
		for _, cell := range row.Cells {
			width = max(width, text.Width(cell.Text))
		}
	}
	margin, digits := 2+len(rows[len(rows)-1].Label), len(fmt.Sprint(columns))
	fits := func(width int) bool { return margin+1+columns*(width+1) < cmp.Or(text.Columns(s.Console), pipeColumns) }
	switch {
	case fits(max(width, digits)):
		width = max(width, digits)
	case !fits(width):
		return nil
	}
	for _, numbers := range columnNumbers(columns, width) {
		lines = append(lines, strings.Repeat(" ", margin+1)+s.paint(bold, numbers))
	}
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(s.paint(bold, text.PadLeft(row.Label, margin))+" "+s.cells(row.Cells, width), " "))
	}
	return lines
}

// columnNumbers returns one line or, where the columns are narrower than their numbers, a line for each digit.
func columnNumbers(columns, width int) []string {
	digits := len(fmt.Sprint(columns))
	lines := make([]string, 1)
	if digits > width {
		lines = make([]string, digits)
	}
	for column := 1; column <= columns; column++ {
		number := fmt.Sprintf("%*d", digits, column)
		for i, piece := range slices.Collect(slices.Chunk([]byte(number), digits/len(lines))) {
			lines[i] += " " + text.PadLeft(string(piece), width)
		}
	}
	return lines
}

// cells draws a row. A marked cell stands in brackets, and one that can be played is coloured.
func (s *screen) cells(cells []Cell, width int) string {
	var line strings.Builder
	closing := "" // the bracket after the cell before, which takes the place of a space
	for _, cell := range cells {
		opening, gap := "", 1+width-text.Width(cell.Text)-len(closing)
		if cell.Marked && gap > 0 {
			opening, gap = "[", gap-1
		} else if cell.Marked { // there is no room between two marked cells, so they share their brackets
			closing, gap = "", 1
		}
		line.WriteString(closing + strings.Repeat(" ", gap) + opening)
		switch closing = ""; {
		case cell.Marked:
			line.WriteString(s.paint(inverse, cell.Text))
			closing = "]"
		case cell.Move != "":
			line.WriteString(s.paint(yellow, cell.Text))
		default:
			line.WriteString(cell.Text)
		}
	}
	return line.String() + closing
}
