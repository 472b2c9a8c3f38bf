package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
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

// action reads a setup and runs work on it. It serves --explain even if the work fails.
func (a analysis) action(as session.Reading, work func(*limits.Job, *session.Setup) error) action {
	return func(job *limits.Job, args []string) error {
		u, err := a.Read(job, *a.variation, args, as)
		if err != nil {
			return err
		}
		err = a.Analyse(u, func() error { return work(job, u) })
		if *a.explain {
			a.explainWork(job, u)
		}
		return err
	}
}

// answer is action for a question with one result, which it delivers.
func (a analysis) answer(out *outputs, as session.Reading, ask func(*limits.Job, *session.Setup) (lab.Result, error)) action {
	return a.action(as, func(job *limits.Job, u *session.Setup) error {
		result, err := ask(job, u)
		if err != nil {
			return err
		}
		err = out.deliver(job, result)
		if table, mayFallShort := result.(interface{ Shortfall() error }); mayFallShort {
			return cmp.Or(err, table.Shortfall())
		}
		return err
	})
}

func (a analysis) explainWork(job *limits.Job, u *session.Setup) {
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
}

func periodCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.checked(a.answer(out, session.AsLimit, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		return lab.Period{Analyzer: u.Analyzer, Limit: u.Limit, Observe: true}.Ask(job)
	}))
}

func quotientCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.checked(a.answer(out, session.AsLimit, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		return lab.Quotient{Analyzer: u.Analyzer, Limit: u.Limit}.Ask(job)
	}))
}

func solveCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.checked(a.answer(out, session.AsHugeHeaps, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		forProgram := out.wants(report.JSON)
		if _, small := u.Heaps.Small(); !small {
			return lab.SolveHuge{Analyzer: u.Analyzer, Heaps: u.Heaps, ForProgram: forProgram}.Ask(job)
		}
		g, err := u.Game(job)
		if err != nil {
			return nil, err
		}
		return lab.Solve{Game: g, ForProgram: forProgram}.Ask(job)
	}))
}
