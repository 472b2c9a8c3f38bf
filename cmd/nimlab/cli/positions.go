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

func positionsCommand() command {
	return command{
		use:     "positions RULES BOUND...",
		short:   "the P-positions",
		example: "positions wythoff 30 30 --sorted",
		least:   1, most: -1,
		setUp: (*session).positions,
	}
}

func (s *session) positions(flags *pflag.FlagSet) action {
	out, value := new(outputs), valueFlag(flags)
	sorted := flags.Bool("sorted", false, "only those whose heaps ascend")
	out.addFlags(flags, report.Text, report.CSV, report.JSON, report.BFile, report.LaTeX)
	return s.bounded(flags, out.check, func(job *limits.Job, a *solve.Analyzer, bounds game.Heaps) error {
		t, err := a.Tabulate(job, bounds, solve.TableFor(*value))
		if err != nil {
			return err
		}
		entry := *cmp.Or(*value, new(int(game.Lost)))
		err = s.deliver(out, func(w io.Writer, format report.Format) error {
			return report.Positions(job, w, t, entry, *sorted, format)
		})
		return cmp.Or(err, t.Shortfall())
	})
}
