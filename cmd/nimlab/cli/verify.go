package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
)

func verifyCommand(s *shell, flags *pflag.FlagSet) action {
	var options lab.EntryOptions
	noSolverFlag(flags, &options)
	variation, out := variationFlags(flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.before(func(job *limits.Job, args []string) error {
		u, err := s.ReadGame(job, *variation, args[1:], 0)
		if err != nil {
			return err
		}
		g, err := u.Game(job)
		if err != nil {
			return err
		}
		verdict, err := lab.Verify{Game: g, Players: s.Players(args[:1], options), Seed: uint64(s.DrawSeed())}.Ask(job)
		if err != nil {
			return err
		}
		if verdict.Mistake == nil {
			return out.saveAndShow(job, verdict)
		}
		if fault := verdict.Mistake.Forfeit; fault != nil && fault.Excerpt == "" { // a worker sends its own
			fault.Excerpt = vm.Excerpt(fault)
		}
		return cmp.Or(out.saveAndShow(job, verdict), session.ErrReported)
	})
}

func noSolverFlag(flags *pflag.FlagSet, options *lab.EntryOptions) {
	flags.BoolVar(&options.NoSolver, "no-solver", false, "close the solver to all but the bundled opponents")
}
