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
var systemsEnding = text.LazyPattern(`(?: \(\d+\)| ?\[[^\]]*\] ?(?:\|\d+)?| ?\|\d+| points grade(?: <.*>)?)$`)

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
		case systemsEnding().ReplaceAllString(header, "") == title:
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
func (s *sheet) findColumn(titles ...string) (header row, column int, err error) {
	fullestFirst := slices.SortedStableFunc(slices.Values(s.rows), func(a, b row) int { return len(b.filled) - len(a.filled) })
	fullest := fullestFirst[0]
	var wanted []string
	for _, title := range slices.DeleteFunc(titles, func(title string) bool { return title == "" }) {
		for _, r := range fullestFirst {
			if 2*len(r.filled) <= len(fullest.filled) {
				break
			}
			if columns := r.headedBy(title); len(columns) == 1 {
				return r, columns[0], nil
			} else if columns != nil {
				return row{}, 0, fmt.Errorf("more than one column is headed %q: %s; name one in full with --column", title, r.quote(columns))
			}
		}
		wanted = append(wanted, strconv.Quote(title))
	}
	return row{}, 0, fmt.Errorf("no column is headed %s; --column can name one of %s", text.Or(wanted), fullest.quote(fullest.filled))
}

func (r row) quote(columns []int) string {
	var headers []string
	for _, column := range columns {
		headers = append(headers, `"`+text.Line(r.cells[column], 120)+`"`)
	}
	return text.And(headers)
}

// outOf finds the most marks that the sheet allows in a column, where each system in English states it.
func (g *Gradebook) outOf() (most float64, stated bool) {
	inHeader := regexp.MustCompile(`(?i)(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)`) // of Blackboard or Brightspace
	if found := inHeader.FindStringSubmatch(g.header.cell(g.marks)); found != nil {
		return numberIn(found[1])
	}
	if columns := g.header.headedBy("Maximum grade"); columns != nil && len(g.body) > 0 {
		return numberIn(g.body[0].cell(columns[0]))
	}
	if i := slices.IndexFunc(g.body, row.statesMaximum); i >= 0 {
		return numberIn(g.body[i].cell(g.marks))
	}
	return 0, false
}

// statesMaximum reports whether it is the row that Canvas puts below the header.
func (r row) statesMaximum() bool { return plainHeader(r.cell(0)) == "points possible" }
