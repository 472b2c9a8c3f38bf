// Package gradebook fills marks into the sheet that a course system exported, so that the
// system can import it again. Every byte but those of the marks stays as it was.
// It guesses nothing: a student whose row is in doubt is listed, and gets no mark.
package gradebook

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/course"
)

// MostBytes is the size of the largest sheet that is read.
const MostBytes = 16 * limits.MiB

// Gradebook is a sheet in which the column for the marks has been found.
type Gradebook struct {
	*sheet
	header row
	body   []row // the rows below the header
	marks  int   // the column to fill
}

// Read reads a sheet as it was saved. The marks will go in the column that is headed
// column or, if that is "", by the assignment's title or by "Grade".
func Read(saved, column, title string) (*Gradebook, error) {
	if limits.Bytes(len(saved)) > MostBytes {
		return nil, fmt.Errorf("it is larger than the limit of %v", MostBytes)
	}
	s, err := readSheet(saved)
	if err != nil {
		return nil, err
	}
	titles := []string{title, "Grade"}
	if column != "" {
		titles = []string{column}
	}
	header, marks, err := s.findColumn(titles...)
	if err != nil {
		return nil, err
	}
	body := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return r.line <= header.line })
	return &Gradebook{sheet: s, header: header, body: body, marks: marks}, nil
}

// Filled is a sheet with the marks in it.
type Filled struct {
	// Saved is the file, in the encoding of the one that came in.
	Saved string
	// Column is the header of the marks, and Count how many were filled in.
	Column string
	Count  int
	// Notes are sentences on who is on one side only, and on what was replaced.
	Notes []string
}

// Fill fills in a mark for each student. outOf is the most that one can be.
func (g *Gradebook) Fill(students []course.Student, marks []float64, outOf float64) (*Filled, error) {
	rows, doubts, names := g.match(students)
	values, point := map[int]string{}, g.decimalMark()
	var missing, replaced, absent []string
	for student, own := range rows {
		if len(own) == 0 {
			missing = append(missing, describe(students[student], doubts[student]))
		}
		for _, i := range own {
			values[g.body[i].line] = strings.Replace(strconv.FormatFloat(marks[student], 'f', 2, 64), ".", point, 1)
			old := g.body[i].cell(g.marks)
			if number, ok := numberIn(old); old != "" && old != "-" && (!ok || number != marks[student]) {
				replaced = append(replaced, fmt.Sprintf("%s (was %s)", g.body[i].name(names), old))
			}
		}
	}
	advice := ""
	if !utf8.ValidString(g.text) && missing != nil {
		advice = "; names with accents are found only in a sheet saved as CSV UTF-8"
	}
	if len(values) == 0 {
		return nil, errors.New(text.Plain("no row is that of a student who was graded, such as " + text.And(missing[:min(3, len(missing))]) + advice))
	}
	for _, r := range g.body {
		if values[r.line] == "" && r.name(names) != "" && !r.statesMaximum() && !slices.Equal(r.cells, g.header.cells) {
			absent = append(absent, r.name(names))
		}
	}
	filled := &Filled{Column: text.Line(g.header.cell(g.marks), 120), Count: len(values)}
	filled.list("graded, but with no sure row in the gradebook", missing, advice)
	filled.list("in the gradebook, but with no work found, and left as they were", absent, "")
	filled.list("marks that were in the gradebook, and are replaced", replaced, "")
	if most, stated := g.outOf(); stated && most != outOf {
		filled.Notes = append(filled.Notes, fmt.Sprintf("the gradebook's column is out of %g, but the marks are out of %g, and are not scaled", most, outOf))
	}
	var err error
	filled.Saved, err = g.with(g.marks, values)
	return filled, err
}

func (f *Filled) list(heading string, names []string, ending string) {
	if names != nil {
		f.Notes = append(f.Notes, text.Plain(heading+": "+strings.Join(names, "; ")+ending))
	}
}

// describe names a student with their ID, and with why their row is in doubt.
func describe(s course.Student, doubt string) string {
	details := slices.DeleteFunc([]string{s.ID, doubt}, func(detail string) bool { return detail == "" || detail == s.Name })
	if len(details) == 0 {
		return s.Name
	}
	return s.Name + " (" + strings.Join(details, ": ") + ")"
}

// name says whose a row is: by a column that students were found in, or else by its first cell.
func (r row) name(by keyColumn) string {
	if by.first < 0 {
		return r.cell(0)
	}
	if by.width == 2 {
		return strings.TrimSpace(r.cell(by.first) + " " + r.cell(by.first+1))
	}
	return r.cell(by.first)
}
