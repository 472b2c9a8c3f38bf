package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/copies"
	"nimlab/builtins/present/describe"
)

// Feedback is one student's part of a grade sheet. It says nothing of any other student.
type Feedback struct {
	// FileName is safe on any system, and no other student has it. With marks it is one that
	// the course system takes back, if there is such a name, and else the student's name and .txt.
	FileName string
	sheet    *GradeSheet
	student  GradedStudent
}

// Feedback splits the sheet by student.
func (s *GradeSheet) Feedback() (all []Feedback) {
	taken := map[string]bool{} // in small letters, as many file systems see them
	for _, student := range s.Students {
		stem := fileStem(student.Name)
		if back := student.Known.FeedbackFile; back != "" && s.marked() {
			stem = fileStem(strings.TrimSuffix(back, ".txt"))
		}
		name := stem
		for n := 2; taken[alphabetical(name)]; n++ {
			name = fmt.Sprintf("%s (%d)", stem, n)
		}
		taken[alphabetical(name)] = true
		all = append(all, Feedback{FileName: name + ".txt", sheet: s, student: student})
	}
	return all
}

// deviceName matches the start of a file's name that Windows takes for a device, whatever its extension.
var deviceName = text.LazyPattern(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])( *(?:\.|$))`)

// fileStem replaces what would make a name a path, or would be refused by Windows.
func fileStem(name string) string {
	stem := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text.Clip(name, 200))
	return deviceName().ReplaceAllString(stem, "${1}_${2}")
}

// Write writes the student's scores, their smallest mistakes and the better moves.
func (f Feedback) Write(out io.Writer) error {
	s, student := f.sheet, f.student
	text.Say(out, "Feedback for %s", student.Name)
	s.introduce(out, student)
	rows := student.rows
	if !slices.ContainsFunc(rows, func(r GradeRow) bool { return r.grade.NotLoaded == nil }) {
		text.Say(out, "\nYour script did not run, so its score is 0.\n  %s", text.Line(rows[0].grade.NotLoaded.Error(), longestFault))
		return nil
	}
	for i, row := range rows {
		heading := "Score: " + describe.Share(&row.Score)
		if s.marked() {
			heading = fmt.Sprintf("Part %d: %s out of %s", i+1, markText(row.Mark), describe.Points(s.Rules[i].Marks))
		} else if len(rows) > 1 {
			heading = fmt.Sprintf("Score under %s: %s", row.Rules, describe.Share(&row.Score))
		}
		text.Say(out, "\n%s\n%s", heading, strings.Repeat("=", text.Width(heading)))
		explainGrade(out, row, s.Rules[i])
	}
	return nil
}

// introduce says which script was graded, and gives its mark if there is one.
func (s *GradeSheet) introduce(out io.Writer, student GradedStudent) {
	if script := strings.TrimSpace(student.File + " " + student.remark("")); script != "" {
		text.Say(out, "Script: %s", script)
	}
	if !s.marked() {
		return
	}
	text.Say(out, "%s: %s out of %s", s.Title, markText(student.Mark), describe.Points(*student.OutOf))
	if student.rows[0].SameAs == copies.Starter {
		text.Say(out, "Your script is still the one that new opponent writes, and that earns nothing.")
	}
}

func explainGrade(out io.Writer, row GradeRow, rules GradedRules) {
	g := row.grade
	text.Say(out, "%s", rules.Text)
	if g.NotLoaded != nil {
		text.Say(out, "Your script did not run.\n  %s", text.Line(g.NotLoaded.Error(), longestFault))
		return
	}
	text.Say(out, "Your script was tested in the %s that can follow from %s, as either player.", text.Count(g.Positions, "position"), rules.Start)
	text.Say(out, "It could force a win or a draw in %d of those tests, and its move kept that in %d.", g.NotLost, g.Kept)
	if g.Forfeits > 0 {
		text.Say(out, "It forfeited %s, which means that it gave no legal move there.", text.Count(g.Forfeits, "position"))
	}
	if g.LostForfeits > 0 {
		text.Say(out, "A lost position still needs a legal move, so the score also counts %s that it failed there.", text.Count(g.LostForfeits, "test"))
	}
	if g.Untried > 0 {
		text.Say(out, "In %d of those it was not run, as it had broken a limit too often.", g.Untried)
	}
	if rules.Chance != nil {
		text.Say(out, "That is a score of %s. Marks start above %s, which is what random moves score.", describe.Share(&row.Score), describe.Share(rules.Chance))
	}
	switch {
	case len(g.Mistakes) == 0:
		text.Say(out, "It made no mistake.")
	case len(g.Mistakes) < g.Wrong:
		text.Say(out, "It went wrong in %s. The smallest follow.", text.Count(g.Wrong, "position"))
	}
	for _, mistake := range g.Mistakes {
		fmt.Fprintln(out)
		Mistake(out, "Your script", mistake, g.Read)
	}
}
