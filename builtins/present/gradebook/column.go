package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/text"
)

// systemsEnding matches what Canvas, Blackboard and Brightspace put after an assignment's title in a header.
var systemsEnding = regexp.MustCompile(`(?: \(\d+\)| ?\[[^\]]*\] ?(?:\|\d+)?| ?\|\d+| points grade(?: <.*>)?)$`)

// plainHeader has small letters and single spaces.
func plainHeader(header string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(header))), " ")
}

// headedBy lists the columns of a row that have a title: those with just that, or else those with a system's ending after it.
func (r row) headedBy(title string) []int {
	title = plainHeader(title)
	var exact, ended []int
	for column, cell := range r.cells {
		switch header := plainHeader(cell); {
		case title == "":
		case header == title:
			exact = append(exact, column)
		case systemsEnding.ReplaceAllString(header, "") == title:
			ended = append(ended, column)
		}
	}
	if exact != nil {
		return exact
	}
	return ended
}

// findColumn finds the header and, in it, the column of the first of some titles that is there.
// The header is the fullest row that has the title, and is over half as full as any, so a heading may stand above it.
func (s *sheet) findColumn(titles ...string) (header, column int, err error) {
	fullest := slices.MaxFunc(s.rows, func(a, b row) int { return a.filled() - b.filled() }).filled()
	header = slices.IndexFunc(s.rows, func(r row) bool { return r.filled() == fullest })
	for _, title := range titles {
		found := -1
		for i, r := range s.rows {
			if 2*r.filled() > fullest && r.headedBy(title) != nil && (found < 0 || r.filled() > s.rows[found].filled()) {
				found = i
			}
		}
		if found < 0 {
			continue
		}
		columns := s.rows[found].headedBy(title)
		if len(columns) > 1 {
			return 0, 0, fmt.Errorf("more than one column is headed %q: %s; name one in full with --column", title, s.rows[found].quote(columns))
		}
		return found, columns[0], nil
	}
	var wanted []string
	for _, title := range slices.DeleteFunc(titles, func(title string) bool { return title == "" }) {
		wanted = append(wanted, strconv.Quote(title))
	}
	var all []int
	for column, cell := range s.rows[header].cells {
		if cell != "" {
			all = append(all, column)
		}
	}
	return 0, 0, fmt.Errorf("no column is headed %s; --column can name one of %s", text.Or(wanted), s.rows[header].quote(all))
}

func (r row) quote(columns []int) string {
	var headers []string
	for _, column := range columns {
		headers = append(headers, `"`+text.Line(r.cells[column], 120)+`"`)
	}
	return text.And(headers)
}

// statedMaximum matches the most marks in a header of Blackboard or Brightspace.
var statedMaximum = regexp.MustCompile(`(?i)(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)`)

// outOf finds the most marks that the sheet allows in a column, where each system in English states it.
func (t *table) outOf() (most float64, stated bool) {
	if found := statedMaximum.FindStringSubmatch(t.header.cell(t.marks)); found != nil {
		return numberIn(found[1])
	}
	if columns := t.header.headedBy("Maximum grade"); columns != nil && len(t.body) > 0 {
		return numberIn(t.body[0].cell(columns[0]))
	}
	if i := slices.IndexFunc(t.body, row.statesMaximum); i >= 0 {
		return numberIn(t.body[i].cell(t.marks))
	}
	return 0, false
}

// statesMaximum reports whether it is the row that Canvas puts below the header.
func (r row) statesMaximum() bool { return plainHeader(r.cell(0)) == "points possible" }
