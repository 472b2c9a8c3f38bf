package cli

import (
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/present/report"
)

func quotientCommand() command {
	return command{
		use:     "quotient RULES [LIMIT]",
		short:   "the misère quotient, which solves sums",
		example: "quotient kayles",
		least:   0, most: -1,
		setUp: (*session).quotient,
	}
}

func (s *session) quotient(flags *pflag.FlagSet) action {
	u, out := newAnalysis(flags), new(outputs)
	out.addFlags(flags, report.Text, report.JSON)
	return func(job *limits.Job, args []string) error {
		s.loader.Stdout = s.console.Stderr()
		if err := out.check(); err != nil {
			return err
		}
		limit, err := s.readQuotientWords(job, u, args)
		if err != nil {
			return err
		}
		return s.analyse(job, u, func() error {
			var q misere.Quotient
			_, err := solve.Use(job, u.analyzer, func(solver *misere.Solver) (err error) {
				q, err = solver.Quotient(job, limit)
				return err
			})
			if err != nil {
				return err
			}
			return s.deliver(out, func(w io.Writer, format report.Format) error { return report.Quotient(w, u.analyzer.Rules, q, format) })
		})
	}
}

// readQuotientWords settles rules that have a quotient, and returns the largest heap that is wanted.
func (s *session) readQuotientWords(job *limits.Job, u *setup, args []string) (limit int, err error) {
	if err := s.readWords(job, u, args, 0); err != nil {
		return 0, err
	}
	limit = misere.NoLimit
	switch {
	case u.analyzer == nil && !u.flags.Changed("moves"):
		return 0, usage("the rules are missing: try quotient kayles, or quotient --moves 1,3,4")
	case len(u.heaps) > 1:
		return 0, usage("the limit is one number, the largest heap; a quotient serves any number of heaps")
	case len(u.heaps) == 1:
		limit, u.heaps = u.heaps[0], nil
	}
	if err := u.vary(); err != nil {
		return 0, err
	}
	return limit, misere.CheckRules(u.analyzer.Rules)
}
