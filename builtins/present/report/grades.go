package report

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/describe"
)

// GradeSheet is the result of grading a class. docs/results.md describes each field.
type GradeSheet struct {
	Seed int64 `json:"seed"`
	// Interrupted says that Ctrl-C cut the grading short, so that some students have no rows.
	Interrupted bool          `json:"interrupted,omitempty"`
	Rules       []GradedRules `json:"rules"`
	// Rows has a row for each student and rules: in order of name, and then in the order of Rules.
	Rows []GradeRow `json:"rows"`
}

// GradedRules describes one set of rules that the class was graded under.
type GradedRules struct {
	Name      string `json:"name"` // no two are alike
	Text      string `json:"text"`
	Start     string `json:"start"`
	Positions int    `json:"positions"`
}

// GradeRow is how one student did under one set of rules.
type GradeRow struct {
	Name     string  `json:"name"`
	Rules    string  `json:"rules"`
	Score    float64 `json:"score"`
	Forfeits int     `json:"forfeits"`
	Problem  string  `json:"problem"`
	SameAs   string  `json:"same_as"`

	grade  arena.Grade
	script string // the file that was graded, or ""
}

// GradeFormats are the formats that a GradeSheet can be written in.
var GradeFormats = []Format{Text, CSV, JSON, LaTeX}

// NewGradeSheet lays out the grades that a grading gave, and looks for copies among its entrants.
func NewGradeSheet(job *limits.Job, grading arena.Grading, grades []arena.Grade, copies arena.CopyFinder) (*GradeSheet, error) {
	sheet := &GradeSheet{Seed: grading.Seed, Rules: describeExams(grading.Exams), Rows: []GradeRow{}}
	entrants := slices.Clone(grading.Entrants)
	for _, g := range grades {
		entrants[g.Entrant].Name, sheet.Rules[g.Exam].Positions = g.Name, g.Positions
	}
	sameAs, err := copies.SameAs(job, entrants)
	if err != nil {
		return nil, err
	}
	for _, g := range grades {
		sheet.Rows = append(sheet.Rows, GradeRow{
			Name: g.Name, Rules: sheet.Rules[g.Exam].Name, Score: g.Score(), Forfeits: g.Forfeits, Problem: problemOf(g),
			SameAs: sameAs[g.Entrant], grade: g, script: entrants[g.Entrant].File,
		})
	}
	slices.SortStableFunc(sheet.Rows, func(a, b GradeRow) int {
		return cmp.Or(cmp.Compare(alphabetical(a.Name), alphabetical(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	return sheet, nil
}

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
		described[i] = GradedRules{Name: text.Line(describe.Title(g.Rules), 100), Text: describe.Rules(g.Rules, len(g.Heaps)), Start: g.Phrase()}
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

// Write writes the sheet in one of the GradeFormats.
func (s *GradeSheet) Write(out io.Writer, format Format) error {
	switch format {
	case JSON:
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", " ")
		return encoder.Encode(s)
	case CSV:
		rows := [][]string{{"name", "rules", "score", "forfeits", "problem", "same_as"}}
		for _, r := range s.Rows {
			score := strconv.FormatFloat(r.Score, 'f', -1, 64)
			rows = append(rows, []string{textCell(r.Name), textCell(r.Rules), score, strconv.Itoa(r.Forfeits), textCell(r.Problem), textCell(r.SameAs)})
		}
		return csv.NewWriter(out).WriteAll(rows)
	case LaTeX:
		table := beginLaTeX(out, "Grades", "llrrl", "name", "rules", "score", "forfeits", "same as")
		for _, r := range s.Rows {
			table.row(r.Name, r.Rules, describe.Share(&r.Score), strconv.Itoa(r.Forfeits), r.SameAs)
		}
		table.end()
		return nil
	}
	return s.writeText(out)
}

// writeText leaves out the rules' column if there is one set, and lists the copies
// below the table, so that the problems have room on a terminal.
func (s *GradeSheet) writeText(out io.Writer) error {
	table := text.Table{Align: "lrrl", WrapLast: true}
	addRow := func(name, _ string, more ...string) { table.Row(append([]string{name}, more...)...) }
	if len(s.Rules) > 1 {
		table.Align = "llrrl"
		addRow = func(name, rules string, more ...string) { table.Row(append([]string{name, rules}, more...)...) }
	}
	for _, rules := range s.Rules {
		title := ""
		if len(s.Rules) > 1 {
			title = rules.Name + ": "
		}
		text.Say(out, "%s%s Graded in %s from %s.", title, rules.Text, text.Count(rules.Positions, "position"), rules.Start)
	}
	if s.Interrupted {
		text.Say(out, "The grading was stopped early, so some students are missing.")
	}
	table.Heading("")
	addRow("name", "rules", "score", "forfeits", "problem")
	var copies []string
	told := map[[2]string]bool{}
	for _, r := range s.Rows {
		addRow(r.Name, r.Rules, describe.Share(&r.Score), strconv.Itoa(r.Forfeits), r.Problem)
		if r.SameAs != "" && !told[[2]string{r.Name, r.SameAs}] {
			told[[2]string{r.Name, r.SameAs}], told[[2]string{r.SameAs, r.Name}] = true, true
			copies = append(copies, fmt.Sprintf("  %s is the same as %s.", r.Name, r.SameAs))
		}
	}
	err := table.Write(out)
	if copies != nil {
		text.Say(out, "\nApart from comments and layout:")
	}
	for _, line := range copies {
		text.Say(out, "%s", line)
	}
	return err
}
