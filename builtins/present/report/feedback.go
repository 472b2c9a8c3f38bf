package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/present/describe"
)

// Feedback is one student's part of a grade sheet. It says nothing of any other student.
type Feedback struct {
	// FileName is the student's name and .txt. It is safe on any system, and no other student has it.
	FileName string
	rules    []GradedRules
	rows     []GradeRow // one for each of the rules
}

// Feedback splits the sheet by student.
func (s *GradeSheet) Feedback() (all []Feedback) {
	taken := map[string]bool{} // in small letters, as many file systems see them
	for rows := range slices.Chunk(s.Rows, len(s.Rules)) {
		stem := fileStem(rows[0].Name)
		name := stem
		for n := 2; taken[alphabetical(name)]; n++ {
			name = fmt.Sprintf("%s (%d)", stem, n)
		}
		taken[alphabetical(name)] = true
		all = append(all, Feedback{FileName: name + ".txt", rules: s.Rules, rows: rows})
	}
	return all
}

// deviceName matches the start of a file's name that Windows takes for a device, whatever its extension.
var deviceName = regexp.MustCompile(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])( *(?:\.|$))`)

// fileStem replaces what would make a name a path, or would be refused by Windows.
func fileStem(name string) string {
	stem := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text.Clip(name, 200))
	return deviceName.ReplaceAllString(stem, "${1}_${2}")
}

// Write writes the student's scores, their smallest mistakes and the better moves.
func (f Feedback) Write(out io.Writer) error {
	first := f.rows[0]
	text.Say(out, "Feedback for %s", first.Name)
	if first.script != "" {
		text.Say(out, "Script: %s", first.script)
	}
	if !slices.ContainsFunc(f.rows, func(r GradeRow) bool { return r.grade.NotLoaded == nil }) {
		text.Say(out, "\nYour script did not run, so its score is 0.\n  %s", text.Line(first.grade.NotLoaded.Error(), 1000))
		return nil
	}
	for i, row := range f.rows {
		heading := "Score: " + describe.Share(&row.Score)
		if len(f.rows) > 1 {
			heading = fmt.Sprintf("Score under %s: %s", row.Rules, describe.Share(&row.Score))
		}
		text.Say(out, "\n%s\n%s\n%s", heading, strings.Repeat("=", text.Width(heading)), f.rules[i].Text)
		explainGrade(out, row, f.rules[i])
	}
	return nil
}

func explainGrade(out io.Writer, row GradeRow, rules GradedRules) {
	g := row.grade
	if g.NotLoaded != nil {
		text.Say(out, "Your script did not run.\n  %s", text.Line(g.NotLoaded.Error(), 1000))
		return
	}
	text.Say(out, "Your script was tested in the %s that can follow from %s, as either player.", text.Count(g.Positions, "position"), rules.Start)
	text.Say(out, "It could force a win or a draw in %d of those tests, and its move kept that in %d.", g.NotLost, g.Kept)
	if g.Forfeits > 0 {
		text.Say(out, "It forfeited %s, which means that it gave no legal move there.", text.Count(g.Forfeits, "position"))
	}
	if g.Untried > 0 {
		text.Say(out, "In %d of those it was not run, as it had broken a limit too often.", g.Untried)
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
