package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
)

func gradeCommand(s *shell, flags *pflag.FlagSet) action {
	class, out := classFlags(s, flags), outputFlags(s, flags, report.GradeFormats...)
	rules := flags.StringArray("rules", []string{""}, "grade under `RULES`; may be repeated")
	folder := flags.String("feedback", "", "write a text file for each student in `FOLDER`")
	return out.before(func(job *limits.Job, args []string) error {
		q := lab.Grade{Players: s.Players(args, class.options), Seed: *cmp.Or(s.Seed, new(int64(arena.DefaultGradingSeed))), Copies: session.CopyFinder()}
		for _, description := range *rules {
			g, err := class.readGame(job, description)
			if err != nil {
				return err
			}
			q.Games = append(q.Games, g)
		}
		if *folder != "" {
			if err := os.MkdirAll(*folder, 0o777); err != nil {
				return session.CannotWrite(*folder, err)
			}
		}
		grades, err := q.Ask(job)
		if grades.GradeSheet == nil {
			return err
		}
		if *folder != "" { // every result that can be written is, even if one file fails
			for _, feedback := range grades.Feedback() {
				err = errors.Join(err, s.Host.WriteFile(filepath.Join(*folder, feedback.FileName), feedback.Write))
			}
		}
		if grades.Interrupted {
			return errors.Join(err, out.savePartial(job, grades))
		}
		return errors.Join(err, out.saveAndShow(job, grades))
	})
}
