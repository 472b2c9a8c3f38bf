package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/report"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
)

func verifyCommand() command {
	return command{
		use:     "verify OPPONENT [RULES] [HEAP...]",
		short:   "test it in every reachable position",
		example: "verify nim_sum marienbad",
		least:   1, most: -1,
		setUp: (*session).verify,
	}
}

func (s *session) verify(flags *pflag.FlagSet) action {
	u, noSolver := newSetup(flags), noSolverFlag(flags)
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args[1:], 0); err != nil {
			return err
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		return s.withEntrants(job, args[:1], nim.EntryOptions{NoSolver: *noSolver}, func(entrants []arena.Entrant) error {
			v, err := arena.Verify(job, entrants, arena.Exam{Analyzer: u.analyzer, Start: g}, s.machine.Draw())
			if err != nil {
				return err
			}
			if v.Mistake != nil && v.Mistake.Forfeit != nil && !entrants[0].Apart { // a worker sends its own
				v.Mistake.Forfeit.Excerpt = vm.Excerpt(v.Mistake.Forfeit)
			}
			report.Verification(s.console, entrants[0].Name, g, v)
			if v.Mistake != nil {
				return repl.ErrReported
			}
			return nil
		})
	}
}
