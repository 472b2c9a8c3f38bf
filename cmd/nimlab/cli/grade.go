package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/report"
	"nimlab/runtime/vm"
	"nimlab/scripts"
)

func gradeCommand() command {
	return command{
		use:     "grade OPPONENT|FOLDER|FILE.zip...",
		short:   "score each script in every position",
		example: "grade class.zip --rules nim -o grades.csv --feedback feedback",
		least:   1, most: -1,
		setUp: (*session).grade,
	}
}

func (s *session) grade(flags *pflag.FlagSet) action {
	rules := flags.StringArray("rules", nil, "grade under `RULES`; may be repeated")
	readRules, entry, out := s.classRules(flags), entryFlag(flags), new(outputs)
	feedback := flags.String("feedback", "", "write a text file for each student in `FOLDER`")
	out.addFlags(flags, report.GradeFormats...)
	return func(job *limits.Job, args []string) error {
		if err := out.check(); err != nil {
			return err
		}
		if len(*rules) == 0 {
			*rules = []string{""} // the default game
		}
		grading := arena.Grading{Seed: s.classSeed()}
		for _, description := range *rules {
			analyzer, start, err := readRules(job, description)
			if err != nil {
				return err
			}
			grading.Exams = append(grading.Exams, arena.Exam{Analyzer: analyzer, Start: start})
		}
		return s.withEntrants(job, args, nim.EntryOptions{Entry: *entry}, func(entrants []arena.Entrant) error {
			grading.Entrants = entrants
			return s.gradeClass(job, grading, out, *feedback)
		})
	}
}

// gradeClass grades, and writes every result that it can, even if one file fails.
func (s *session) gradeClass(job *limits.Job, grading arena.Grading, out *outputs, feedbackFolder string) error {
	if feedbackFolder != "" {
		if err := os.MkdirAll(feedbackFolder, 0o777); err != nil {
			return cannotWrite(feedbackFolder, err)
		}
	}
	grades, err := grading.Run(job)
	if err != nil {
		return err
	}
	sheet, err := report.NewGradeSheet(job, grading, grades, arena.CopyFinder{Tokens: vm.Tokens, Bundled: scripts.Files})
	if err != nil {
		return err
	}
	err = s.save(out, sheet.Write)
	if feedbackFolder != "" {
		for _, feedback := range sheet.Feedback() {
			err = errors.Join(err, s.WriteFile(filepath.Join(feedbackFolder, feedback.FileName), feedback.Write))
		}
	}
	return errors.Join(err, s.show(out, sheet.Write))
}
