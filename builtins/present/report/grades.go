package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/copies"
	"nimlab/builtins/engine/course"
	"nimlab/builtins/present/describe"
)

// GradeSheet is the result of grading a class. docs/results.md describes each field.
// Those that tell of marks are empty unless there was an assignment.
type GradeSheet struct {
	Title string `json:"title,omitempty"`
	Seed  int64  `json:"seed"`
	// Interrupted says that Ctrl-C cut the grading short, so that some students have no rows.
	Interrupted bool          `json:"interrupted,omitempty"`
	Rules       []GradedRules `json:"rules"`
	// Students are in order of name.
	Students []GradedStudent `json:"students"`
	// Rows has a row for each student and rules: in the order of Students, and then in that of Rules.
	Rows []GradeRow `json:"rows"`
}

// GradedRules describes one set of rules that the class was graded under.
type GradedRules struct {
	Name      string   `json:"name"` // no two are alike
	Text      string   `json:"text"`
	Start     string   `json:"start"`
	Positions int      `json:"positions"`
	Marks     float64  `json:"marks,omitempty"`
	Chance    *float64 `json:"chance,omitempty"`
}

// GradedStudent is one student, and what they earned in all.
type GradedStudent struct {
	Name  string   `json:"name"` // no two are alike
	ID    string   `json:"id"`
	Mark  *float64 `json:"mark"`
	OutOf *float64 `json:"out_of"`
	Late  bool     `json:"late"`
	File  string   `json:"file"`
	Note  string   `json:"note"`

	// Known is what the course system knows them by.
	Known course.Student `json:"-"`
	rows  []GradeRow     // a part of the sheet's
}

// GradeRow is how one student did under one set of rules.
type GradeRow struct {
	Name     string   `json:"name"`
	ID       string   `json:"id"`
	Rules    string   `json:"rules"`
	Score    float64  `json:"score"`
	Mark     *float64 `json:"mark,omitempty"`
	Forfeits int      `json:"forfeits"`
	Problem  string   `json:"problem"`
	SameAs   string   `json:"same_as"`
	Note     string   `json:"note"`

	grade arena.Grade
}

// NewGradeSheet lays out the grades that a grading gave, and looks for copies among its entrants.
func NewGradeSheet(job *limits.Job, grading arena.Grading, grades []arena.Grade, finder copies.Finder) (*GradeSheet, error) {
	sheet := &GradeSheet{Seed: grading.Seed, Rules: describeExams(grading.Exams), Students: []GradedStudent{}, Rows: []GradeRow{}}
	entrants := slices.Clone(grading.Entrants)
	for _, g := range grades {
		entrants[g.Entrant].Name, sheet.Rules[g.Exam].Positions = g.Name, g.Positions
	}
	sameAs, err := finder.SameAs(job, entrants)
	if err != nil {
		return nil, err
	}
	for _, g := range grades {
		student := entrants[g.Entrant].Student
		sheet.Rows = append(sheet.Rows, GradeRow{
			Name: g.Name, ID: text.Line(student.ID, 200), Rules: sheet.Rules[g.Exam].Name, Score: g.Score(), Forfeits: g.Forfeits,
			Problem: problemOf(g), SameAs: sameAs[g.Entrant], Note: text.Line(student.Note, 400), grade: g,
		})
	}
	slices.SortStableFunc(sheet.Rows, func(a, b GradeRow) int {
		return cmp.Or(cmp.Compare(alphabetical(a.Name), alphabetical(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	for rows := range slices.Chunk(sheet.Rows, len(sheet.Rules)) {
		first, e := rows[0], entrants[rows[0].grade.Entrant]
		known := e.Student
		known.Name = cmp.Or(known.Name, first.Name)
		sheet.Students = append(sheet.Students, GradedStudent{
			Name: first.Name, ID: first.ID, Late: known.Late, File: text.Line(e.File, 400), Note: first.Note, Known: known, rows: rows,
		})
	}
	return sheet, nil
}

// AddMarks makes marks of the scores, for an assignment whose parts are worth some marks each.
// The grading must have worked out the scores of chance.
func (s *GradeSheet) AddMarks(title string, marks []float64) error {
	s.Title = text.Line(cmp.Or(title, "Assignment"), 200)
	outOf := 0.0
	for i := range s.Rules {
		s.Rules[i].Marks, outOf = marks[i], course.Round(outOf+marks[i])
	}
	for i := range s.Students {
		student, total := &s.Students[i], 0.0
		for part := range student.rows {
			row, rules := &student.rows[part], &s.Rules[part]
			if rules.Chance = new(row.grade.Chance); *rules.Chance > 1-1e-12 {
				return fmt.Errorf("part %d cannot be marked: from %s no legal move is a mistake, so random moves are perfect", part+1, rules.Start)
			}
			row.Mark = new(course.Mark(rules.Marks, row.Score, *rules.Chance))
			if row.SameAs == copies.Starter { // which may beat chance by a little
				row.Mark = new(0.0)
			}
			total += *row.Mark
		}
		student.Mark, student.OutOf = new(course.Round(total)), &outOf
	}
	return nil
}

// marked reports whether the sheet has marks.
func (s *GradeSheet) marked() bool { return s.Title != "" }

// alphabetical is a key that sorts small letters with capitals, and accented letters with plain ones.
func alphabetical(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) { // an accent, once it has been taken off its letter
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}

// describeExams names each exam by its rules. Where names clash it adds the start, and after that a number.
func describeExams(exams []arena.Exam) []GradedRules {
	described, uses := make([]GradedRules, len(exams)), map[string]int{}
	for i, exam := range exams {
		g := exam.Start
		described[i] = GradedRules{Name: title(g.Rules), Text: describe.Rules(g.Rules, len(g.Heaps)), Start: g.Phrase()}
		uses[described[i].Name]++
	}
	taken := map[string]int{}
	for i := range described {
		rules := &described[i]
		if uses[rules.Name] > 1 {
			rules.Name += " from " + text.Line(rules.Start, 60)
		}
		taken[rules.Name]++
		if taken[rules.Name] > 1 {
			rules.Name += fmt.Sprintf(" (%d)", taken[rules.Name])
		}
	}
	return described
}

func problemOf(g arena.Grade) string {
	const longest = 400
	switch {
	case g.NotLoaded != nil:
		return "did not run: " + text.Line(g.NotLoaded.Error(), longest)
	case len(g.Mistakes) > 0:
		return text.Line(MistakeLine(g.Mistakes[0]), longest)
	}
	return ""
}
