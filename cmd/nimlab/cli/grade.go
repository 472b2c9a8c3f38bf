package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/course"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/gradebook"
	"nimlab/builtins/present/report"
	"nimlab/runtime/loader"
	"nimlab/runtime/session"
)

func gradeCommand(s *shell, flags *pflag.FlagSet) action {
	class, out := classFlags(s, flags), outputFlags(s, flags, report.GradeFormats...)
	rules := flags.StringArray("rules", []string{""}, "grade under `RULES`; may be repeated")
	assignment := flags.String("assignment", "", "give marks for the parts of the assignment in `FILE`")
	folder := flags.String("feedback", "", "write a text file for each student in `FOLDER`")
	book := gradebookFlags(s, flags)
	return out.checked(func(job *limits.Job, args []string) (err error) {
		q := lab.Grade{Players: s.Players(args, class.options), Seed: *cmp.Or(s.Seed, new(int64(arena.DefaultGradingSeed))), Copies: s.CopyFinder()}
		q.OneSubmission = out.wants(report.Gradescope)
		switch {
		case *assignment != "":
			q.Assignment, err = readAssignment(job, s, flags, *assignment)
		case q.OneSubmission || book.from != "":
			err = session.Usage("marks come from an assignment, so this needs --assignment; new assignment NAME writes one")
		default:
			q.Games, err = readGames(job, class, *rules)
		}
		if err == nil {
			err = book.read(q.Assignment, out.files)
		}
		if err == nil && *folder != "" {
			err = session.CannotWrite(*folder, os.MkdirAll(*folder, 0o777))
		}
		if err != nil {
			return err
		}
		grades, err := q.Ask(job)
		if grades == nil {
			return err
		}
		// Every result that can be written is, even if one file fails.
		err = errors.Join(err, writeFeedback(s, *folder, grades))
		if grades.Interrupted {
			return errors.Join(err, out.savePartial(job, grades))
		}
		noteWrongName(s, q, args)
		return errors.Join(err, out.saveAndShow(job, grades), book.fill(grades))
	})
}

func readGames(job *limits.Job, class *class, descriptions []string) (games []lab.Game, err error) {
	for _, description := range descriptions {
		g, err := class.readGame(job, description)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

// readAssignment refuses the flags that name a game, with which a student would not get the teacher's mark.
func readAssignment(job *limits.Job, s *shell, flags *pflag.FlagSet, name string) (*lab.Assignment, error) {
	for _, flag := range []string{"rules", "heaps", "misere", "moves"} {
		if flags.Changed(flag) {
			return nil, session.Usage("--%s does not go with --assignment, whose parts name the games", flag)
		}
	}
	return s.ReadAssignment(job, name)
}

// noteWrongName warns a student who checks a file that would not be found once it is handed in.
func noteWrongName(s *shell, q lab.Grade, args []string) {
	if q.Assignment == nil || q.Assignment.Entry == "" || len(args) != 1 || !strings.EqualFold(filepath.Ext(args[0]), ".lua") {
		return
	}
	stem := func(name string) string { return strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".lua") }
	if stem(args[0]) != stem(q.Assignment.Entry) {
		s.Note("note: the file to hand in must be called %s", text.Line(q.Assignment.Entry, 200))
	}
}

func writeFeedback(s *shell, folder string, grades *report.GradeSheet) (err error) {
	if folder == "" {
		return nil
	}
	for _, feedback := range grades.Feedback() {
		err = errors.Join(err, s.Host.WriteFile(filepath.Join(folder, feedback.FileName), feedback.Write))
	}
	return err
}

// A gradebookCopy is a course system's sheet on its way from one file to another.
type gradebookCopy struct {
	*shell
	from, to, column string
	sheet            *gradebook.Gradebook
}

func gradebookFlags(s *shell, flags *pflag.FlagSet) *gradebookCopy {
	c := &gradebookCopy{shell: s}
	flags.StringVar(&c.from, "gradebook", "", "read the sheet that the course system exported from `FILE`")
	flags.StringVar(&c.to, "filled", "", "write that sheet to `FILE`, with the marks filled in")
	flags.StringVar(&c.column, "column", "", "put the marks in the column with this `HEADER`")
	return c
}

// read reads the sheet before any grading, so that a mistake costs no work. outputs are the command's other files.
func (c *gradebookCopy) read(assignment *lab.Assignment, outputs []string) (err error) {
	switch {
	case c.from+c.to+c.column == "":
		return nil
	case c.from == "" || c.to == "":
		return session.Usage("give both --gradebook, the sheet that was exported, and --filled, where its copy with the marks goes")
	case slices.ContainsFunc(append([]string{c.to}, outputs...), func(file string) bool { return loader.SameFile(file, c.from) }):
		return session.Usage("%s is the sheet that came in, and is never overwritten; choose another name", c.from)
	case slices.ContainsFunc(outputs, func(file string) bool { return loader.SameFile(file, c.to) }):
		return session.Usage("--filled and -o both name %s", c.to)
	}
	saved, err := session.ReadFile(c.from, gradebook.MostBytes)
	if err == nil {
		c.sheet, err = gradebook.Read(saved, c.column, assignment.Title)
	}
	if err != nil {
		return fmt.Errorf("cannot use the gradebook %s: %w", c.from, err)
	}
	return c.Host.CheckWritable(c.to)
}

func (c *gradebookCopy) fill(grades *report.GradeSheet) error {
	if c.sheet == nil {
		return nil
	}
	var students []course.Student
	var marks []float64
	for _, student := range grades.Students {
		students, marks = append(students, student.Known), append(marks, *student.Mark)
	}
	filled, err := c.sheet.Fill(students, marks, *grades.Students[0].OutOf)
	if err != nil {
		return fmt.Errorf("cannot fill the gradebook %s: %w", c.from, err)
	}
	err = c.Host.WriteFile(c.to, func(out io.Writer) error {
		_, err := io.WriteString(out, filled.Saved)
		return err
	})
	if err != nil {
		return err
	}
	c.Note("Wrote %s, with %s under %q.", c.to, text.Count(filled.Count, "mark"), filled.Column)
	for _, note := range filled.Notes {
		c.Note("note: %s", note)
	}
	return nil
}
