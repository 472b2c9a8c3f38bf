package cli

import (
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/report"
)

func periodCommand() command {
	return command{
		use:     "period RULES [LIMIT]",
		short:   "where the values of one heap repeat",
		example: "period kayles",
		least:   0, most: 2,
		setUp: (*session).period,
	}
}

func (s *session) period(flags *pflag.FlagSet) action {
	u, out := newAnalysis(flags), new(outputs)
	out.addFlags(flags, report.Text, report.JSON)
	return func(job *limits.Job, args []string) error {
		s.loader.Stdout = s.console.Stderr()
		if err := out.check(); err != nil {
			return err
		}
		rules, limit, err := splitPeriodLimit(args)
		if err != nil {
			return err
		}
		if rules == nil && !flags.Changed("moves") {
			return usage("name the rules, as in: period kayles")
		}
		if err := s.read(job, u, rules, 0); err != nil {
			return err
		}
		return s.analyse(job, u, func() error {
			found, err := u.analyzer.FindPeriod(job, limit)
			if err != nil {
				return err
			}
			return s.deliver(out, func(w io.Writer, format report.Format) error { return report.Period(job, w, found, format) })
		})
	}
}

// splitPeriodLimit separates the largest heap to look at from the words that name the rules.
func splitPeriodLimit(args []string) (rules []string, limit int, err error) {
	limit = solve.NoLimit
	for _, arg := range args {
		numbers, err := parseCounts(arg)
		switch {
		case err != nil:
			return nil, 0, err
		case numbers == nil:
			rules = append(rules, arg)
		case len(numbers) > 1 || limit != solve.NoLimit:
			return nil, 0, usage("a period is about single heaps, so give one LIMIT")
		default:
			limit = numbers[0]
		}
	}
	return rules, limit, nil
}
