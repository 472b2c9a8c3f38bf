package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
)

// An analysis is the flags of a command that asks about rules.
type analysis struct {
	*shell
	variation *session.Variation
	explain   *bool
}

func analysisFlags(s *shell, flags *pflag.FlagSet) analysis {
	watchFlag(flags)
	return analysis{s, variationFlags(flags), flags.Bool("explain", false, "say which method answered, and how each hook ran")}
}

// ask runs work on the rules of a setup, and serves --explain even if the work fails.
func (a analysis) ask(job *limits.Job, u *session.Setup, work func(*limits.Job, *session.Setup) error) error {
	err := a.Analyse(u, func(*solve.Analyzer) error { return work(job, u) })
	if !*a.explain {
		return err
	}
	last := u.Analyzer.LastWork(job)
	a.Note("method: %s", cmp.Or(last.Method, "none was needed"))
	a.Note("positions visited: %d", last.Visited)
	if last.Unsorted != "" {
		a.Note("heaps: not sorted, since %s", last.Unsorted)
	}
	u.Analyzer.Rules.EachHook(func(key string, code game.Code) {
		switch {
		case code == nil:
			a.Note("hook %s: interpreted", key)
		case code.WhyInterpreted() == "":
			a.Note("hook %s: native", key)
		default:
			a.Note("hook %s: interpreted: %s", key, code.WhyInterpreted())
		}
	})
	return err
}

// A setupReader reads the words of a command as rules and heaps.
type setupReader func(*limits.Job, session.Variation, []string) (*session.Setup, error)

// after makes the action of a command that reads a setup, and then asks about it.
func (a analysis) after(read setupReader, work func(*limits.Job, *session.Setup) error) action {
	return func(job *limits.Job, args []string) error {
		u, err := read(job, *a.variation, args)
		if err != nil {
			return err
		}
		return a.ask(job, u, work)
	}
}

// singleHeapCommand sets up a question about single heaps, up to a limit that may be left out.
func singleHeapCommand(s *shell, flags *pflag.FlagSet, ask func(*limits.Job, *solve.Analyzer, *int) (lab.Result, error)) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.before(func(job *limits.Job, args []string) error {
		u, limit, err := s.ReadLimit(job, *a.variation, args)
		if err != nil {
			return err
		}
		return a.ask(job, u, func(job *limits.Job, u *session.Setup) error {
			result, err := ask(job, u.Analyzer, limit)
			if err != nil {
				return err
			}
			return out.deliver(job, result)
		})
	})
}

func periodCommand(s *shell, flags *pflag.FlagSet) action {
	return singleHeapCommand(s, flags, func(job *limits.Job, a *solve.Analyzer, limit *int) (lab.Result, error) {
		return lab.Period{Analyzer: a, Limit: limit, Observe: true}.Ask(job)
	})
}

func quotientCommand(s *shell, flags *pflag.FlagSet) action {
	return singleHeapCommand(s, flags, func(job *limits.Job, a *solve.Analyzer, limit *int) (lab.Result, error) {
		return lab.Quotient{Analyzer: a, Limit: limit}.Ask(job)
	})
}

func solveCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.before(a.after(s.ReadGameOfAnySize, func(job *limits.Job, u *session.Setup) error {
		solution, err := solveSetup(job, u, out.wants(report.JSON))
		if err != nil {
			return err
		}
		return out.deliver(job, solution)
	}))
}

func solveSetup(job *limits.Job, u *session.Setup, forProgram bool) (lab.Result, error) {
	if _, small := u.Heaps.Small(); !small {
		return lab.SolveHuge{Analyzer: u.Analyzer, Heaps: u.Heaps, ForProgram: forProgram}.Ask(job)
	}
	g, err := u.Game(job)
	if err != nil {
		return nil, err
	}
	return lab.Solve{Game: g, ForProgram: forProgram}.Ask(job)
}
