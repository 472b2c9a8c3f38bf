package cli

import (
	"cmp"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/report"
)

func valuesCommand() command {
	return command{
		use:     "values RULES BOUND...",
		short:   "Grundy values, or else outcomes",
		example: "values 0.77 100",
		least:   1, most: -1,
		setUp: (*session).values,
	}
}

func (s *session) values(flags *pflag.FlagSet) action {
	out := new(outputs)
	genus := flags.Bool("genus", false, "the genus of each position, for misère play")
	out.addFlags(flags, report.Text, report.CSV, report.JSON, report.BFile, report.LaTeX)
	return s.bounded(flags, out.check, func(job *limits.Job, a *solve.Analyzer, bounds game.Heaps) error {
		if *genus {
			return s.deliver(out, func(w io.Writer, format report.Format) error { return report.Genera(job, w, a, bounds, format) })
		}
		t, err := a.TabulateEither(job, bounds)
		if err != nil {
			return err
		}
		err = s.deliver(out, func(w io.Writer, format report.Format) error { return report.Values(job, w, t, format) })
		return cmp.Or(err, t.Shortfall())
	})
}
