package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/present/report"
)

func solveCommand() command {
	return command{
		use:     "solve [RULES] [HEAP...]",
		short:   "who wins, with which moves, and why",
		example: "solve kayles 1e15 77",
		least:   0, most: -1,
		setUp: (*session).solve,
	}
}

func (s *session) solve(flags *pflag.FlagSet) action {
	u := newAnalysis(flags)
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args, 0); err != nil {
			return err
		}
		return s.analyse(job, u, func() error {
			g, err := u.start(job)
			if err != nil {
				return err
			}
			return report.Solution(job, s.console, u.analyzer, g)
		})
	}
}
