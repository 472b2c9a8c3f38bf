package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"nimlab/builtins/base/text"
)

// A sheet is a table as it was saved. It knows where each cell lies, so that one can change and all else stay.
type sheet struct {
	text      string
	encoding  encoding.Encoding
	separator rune
	rows      []row
}

// A row is one line of a sheet, or more if a cell holds a line break.
type row struct {
	line int
	// cells are trimmed, and filled lists the columns of those that are not empty.
	cells  []string
	filled []int
	// starts has the place of each cell in the text, and end that of the row's line break.
	starts []int
	end    int
}

// cell is "" beyond the end of the row.
func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// encodings are those that text.Decode undoes, by their byte order marks.
var encodings = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// readSheet takes as the separator the one that parts the most rows into equally many cells.
func readSheet(saved string) (*sheet, error) {
	s := &sheet{text: text.Decode(saved), encoding: encoding.Nop}
	for mark, e := range encodings {
		if strings.HasPrefix(saved, mark) {
			s.encoding = e
		}
	}
	if strings.Contains(s.text, "\x00") {
		return nil, errors.New("it is not text; save it as CSV UTF-8")
	}
	best := 0
	for _, separator := range ",;\t" {
		rows := split(s.text, separator)
		if fit := evenness(rows); fit > best {
			best, s.separator, s.rows = fit, separator, rows
		}
	}
	if best == 0 {
		return nil, errors.New("it has no columns, parted by commas, semicolons or tabs")
	}
	// This matches a cell, as it was saved, that has swallowed the lines after it for want of a closing quote.
	unclosed := regexp.MustCompile(`(?s)^"(?:[^"]|"")*[\r\n](?:[^"]|"")*(?:$|"[^"\s])`)
	for _, r := range s.rows {
		for column := range r.cells {
			if start, end := r.span(column); unclosed.MatchString(s.text[start:end]) {
				return nil, fmt.Errorf("a quote in line %d is never closed", r.line)
			}
		}
	}
	return s, nil
}

// evenness is the most cells that rows of one width have between them, without counting each row's first.
func evenness(rows []row) (best int) {
	cells := map[int]int{}
	for _, r := range rows {
		cells[len(r.cells)] += len(r.cells) - 1
		best = max(best, cells[len(r.cells)])
	}
	return best
}

func split(saved string, separator rune) (rows []row) {
	if !strings.Contains(strings.TrimRight(saved, "\n"), "\n") { // as Excel saves on a Mac; every cell stays in its place
		saved = strings.ReplaceAll(saved, "\r", "\n")
	}
	lineStarts := []int{0}
	for line := range strings.Lines(saved) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(saved))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) { // with those settings there is no other error
			return rows
		}
		r := row{cells: cells, end: len(strings.TrimRight(saved[:reader.InputOffset()], "\r\n"))}
		r.line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			line, column := reader.FieldPos(i)
			r.cells[i], r.starts = strings.TrimSpace(cell), append(r.starts, lineStarts[line-1]+column-1)
			if r.cells[i] != "" {
				r.filled = append(r.filled, i)
			}
		}
		r.end = max(r.end, r.starts[len(cells)-1])
		rows = append(rows, r)
	}
}

// span returns where a cell starts and ends in the text, with its quotes.
func (r row) span(column int) (start, end int) {
	if column+1 < len(r.starts) {
		return r.starts[column], r.starts[column+1] - 1
	}
	return r.starts[column], r.end
}

// with returns the sheet as it was saved, but with new values in one column, by the line of their rows.
func (s *sheet) with(column int, values map[int]string) (string, error) {
	var out strings.Builder
	copied := 0
	for _, r := range s.rows {
		value, changes := values[r.line]
		if !changes {
			continue
		}
		start, end := r.end, r.end
		if column < len(r.cells) {
			start, end = r.span(column)
		}
		if strings.HasPrefix(s.text[start:end], `"`) || strings.ContainsRune(value, s.separator) {
			value = `"` + value + `"`
		}
		out.WriteString(s.text[copied:start] + strings.Repeat(string(s.separator), max(0, column+1-len(r.cells))) + value)
		copied = end
	}
	return s.encoding.NewEncoder().String(out.String() + s.text[copied:])
}

// decimalMark is the one that most of the sheet's numbers have. Failing that, a semicolon means a comma.
func (s *sheet) decimalMark() string {
	decimal := regexp.MustCompile(`^-?\d+([.,])(?:\d\d?|\d{4,})$`) // three digits after the mark might be thousands
	uses := map[string]int{}
	for _, r := range s.rows {
		for _, cell := range r.cells {
			if number := decimal.FindStringSubmatch(cell); number != nil {
				uses[number[1]]++
			}
		}
	}
	if uses[","] > uses["."] || uses[","] == uses["."] && s.separator == ';' {
		return ","
	}
	return "."
}

// numberIn reads a cell with either decimal mark.
func numberIn(cell string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return number, err == nil && strings.ContainsAny(cell, "0123456789") // unlike NaN and Inf
}
