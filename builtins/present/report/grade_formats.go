package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/describe"
)

// GradeFormats are the formats that a GradeSheet can be written in. Gradescope is for one student's marks.
var GradeFormats = []Format{Text, CSV, JSON, LaTeX, Gradescope}

// Write writes the sheet in one of the GradeFormats.
func (s *GradeSheet) Write(_ *limits.Job, out io.Writer, format Format) error {
	switch {
	case format == JSON:
		return writeIndented(out, s)
	case format == Gradescope:
		return writeIndented(out, s.gradescopeResults())
	case format == CSV:
		return csv.NewWriter(out).WriteAll(s.csvRows())
	case format == LaTeX:
		s.writeLaTeX(out)
		return nil
	case s.marked() && len(s.Students) == 1 && !s.Interrupted: // a student's own check
		return Feedback{sheet: s, student: s.Students[0]}.Write(out)
	}
	return s.writeText(out)
}

func markText(mark *float64) string { return strconv.FormatFloat(*mark, 'f', 2, 64) }

// csvRows has further columns if there are marks, or if a course system or a choice between files has something to say of any student.
func (s *GradeSheet) csvRows() [][]string {
	header := []string{"name", "rules", "score", "forfeits", "problem", "same_as"}
	fromCourse := s.marked() || slices.ContainsFunc(s.Students, func(s GradedStudent) bool { return s.ID != "" || s.Note != "" })
	if fromCourse {
		header = append(header, "id", "late", "note")
	}
	if s.marked() {
		header = append(header, "mark", "total", "out_of")
	}
	lines := [][]string{header}
	for _, student := range s.Students {
		for _, r := range student.rows {
			line := []string{textCell(r.Name), textCell(r.Rules), describe.Points(r.Score), strconv.Itoa(r.Forfeits), textCell(r.Problem), textCell(r.SameAs)}
			if fromCourse {
				line = append(line, textCell(r.ID), strconv.FormatBool(student.Late), textCell(r.Note))
			}
			if s.marked() {
				line = append(line, markText(r.Mark), markText(student.Mark), describe.Points(*student.OutOf))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// partHeadings has "part 1" and so on, if there is more than one part.
func (s *GradeSheet) partHeadings() (headings []string) {
	for i := 0; i < len(s.Rules) && len(s.Rules) > 1; i++ {
		headings = append(headings, fmt.Sprint("part ", i+1))
	}
	return headings
}

// markCells has a student's mark and, to go under partHeadings, those of the parts.
func (student GradedStudent) markCells() []string {
	cells := []string{markText(student.Mark)}
	for i := 0; i < len(student.rows) && len(student.rows) > 1; i++ {
		cells = append(cells, markText(student.rows[i].Mark))
	}
	return cells
}

func (s *GradeSheet) writeLaTeX(out io.Writer) {
	if s.marked() {
		parts := s.partHeadings()
		table := beginLaTeX(out, s.Title, "llr"+strings.Repeat("r", len(parts))+"l", slices.Concat([]string{"name", "id", "mark"}, parts, []string{"same as"})...)
		for _, student := range s.Students {
			table.row(slices.Concat([]string{student.Name, student.ID}, student.markCells(), []string{student.rows[0].SameAs})...)
		}
		table.end()
		return
	}
	table := beginLaTeX(out, "Grades", "llrrl", "name", "rules", "score", "forfeits", "same as")
	for _, r := range s.Rows {
		table.row(r.Name, r.Rules, describe.Share(&r.Score), strconv.Itoa(r.Forfeits), r.SameAs)
	}
	table.end()
}

// writeText lists the copies below the table, so that the problems have room on a terminal.
func (s *GradeSheet) writeText(out io.Writer) error {
	tabulate := s.tableOfScores
	if s.marked() {
		tabulate = s.tableOfMarks
	}
	table := tabulate(out)
	if s.Interrupted {
		text.Say(out, "The grading was stopped early, so some students are missing.")
	}
	err := table.Write(out)
	told := map[[2]string]bool{}
	for _, student := range s.Students {
		name, sameAs := student.Name, student.rows[0].SameAs
		if sameAs == "" || told[[2]string{sameAs, name}] {
			continue
		}
		if len(told) == 0 {
			text.Say(out, "\nApart from comments, layout and the names of variables:")
		}
		told[[2]string{name, sameAs}] = true
		text.Say(out, "  %s is the same as %s.", name, sameAs)
	}
	return err
}

// remark puts in front of a problem whether the work was late, and which of it was taken.
func (student GradedStudent) remark(problem string) string {
	var notes []string
	if student.Late {
		notes = append(notes, "late")
	}
	if student.Note != "" {
		notes = append(notes, student.Note)
	}
	if notes == nil {
		return problem
	}
	return strings.TrimSpace("(" + strings.Join(notes, "; ") + ") " + problem)
}

// tableOfScores introduces the rules, and returns a row for each student and rules. With one set, it needs no column for them.
func (s *GradeSheet) tableOfScores(out io.Writer) *text.Table {
	table := &text.Table{Align: "llrrl", WrapLast: true}
	addRow, introduction := table.Row, "%s: %s Graded in %s from %s."
	if len(s.Rules) == 1 {
		table.Align, introduction = "lrrl", "%[2]s Graded in %s from %s."
		addRow = func(cells ...string) { table.Row(slices.Delete(cells, 1, 2)...) }
	}
	for _, rules := range s.Rules {
		text.Say(out, introduction, rules.Name, rules.Text, text.Count(rules.Positions, "position"), rules.Start)
	}
	table.Heading("")
	addRow("name", "rules", "score", "forfeits", "problem")
	for _, student := range s.Students {
		for _, r := range student.rows {
			addRow(r.Name, r.Rules, describe.Share(&r.Score), strconv.Itoa(r.Forfeits), student.remark(r.Problem))
		}
	}
	return table
}

// tableOfMarks introduces the parts, and returns a row for each student, with their first problem.
func (s *GradeSheet) tableOfMarks(out io.Writer) *text.Table {
	text.Say(out, "%s", s.Title)
	for i, rules := range s.Rules {
		text.Say(out, "Part %d, out of %s: %s Graded in %s from %s, where random moves score %s.",
			i+1, describe.Points(rules.Marks), rules.Text, text.Count(rules.Positions, "position"), rules.Start, describe.Share(rules.Chance))
	}
	parts := s.partHeadings()
	table := &text.Table{Align: "lr" + strings.Repeat("r", len(parts)) + "l", WrapLast: true}
	table.Heading("")
	table.Row(slices.Concat([]string{"name", "mark"}, parts, []string{"problem"})...)
	for _, student := range s.Students {
		problem := ""
		if i := slices.IndexFunc(student.rows, func(r GradeRow) bool { return r.Problem != "" }); i >= 0 {
			problem = student.rows[i].Problem
			if parts != nil && student.rows[i].grade.NotLoaded == nil {
				problem = parts[i] + ": " + problem
			}
		}
		table.Row(slices.Concat([]string{student.Name}, student.markCells(), []string{student.remark(problem)})...)
	}
	return table
}

// gradescopeResults is the file that Gradescope reads from an autograder, with a test for each part.
func (s *GradeSheet) gradescopeResults() any {
	type test struct {
		Name       string  `json:"name"`
		Score      float64 `json:"score"`
		MaxScore   float64 `json:"max_score"`
		Output     string  `json:"output"`
		Visibility string  `json:"visibility"`
	}
	results := struct {
		Score  float64 `json:"score"`
		Output string  `json:"output"`
		Tests  []test  `json:"tests"`
	}{Tests: []test{}}
	for _, student := range s.Students { // one, or none after Ctrl-C
		var heading strings.Builder
		s.introduce(&heading, student)
		results.Score, results.Output = *student.Mark, heading.String()
		for i, row := range student.rows {
			var output strings.Builder
			explainGrade(&output, row, s.Rules[i])
			results.Tests = append(results.Tests, test{fmt.Sprintf("Part %d: %s", i+1, row.Rules), *row.Mark, s.Rules[i].Marks, output.String(), "visible"})
		}
	}
	return results
}
