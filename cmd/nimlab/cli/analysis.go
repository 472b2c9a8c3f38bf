package cli

import (
	"io"
	"slices"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/report"
)

// newAnalysis is newSetup for a command that analyses rules. It also declares --explain.
func newAnalysis(flags *pflag.FlagSet) *setup {
	u := newSetup(flags)
	flags.BoolVar(&u.explain, "explain", false, "say which method answered, and how each hook ran")
	return u
}

// analyse runs the work of an analysis command, which must ask u.analyzer. It
// serves --explain, also if the work fails, and keeps interrupted work for the next command.
func (s *session) analyse(job *limits.Job, u *setup, work func() error) error {
	err := s.resuming(u, work)
	if u.explain {
		s.explain(job, u.analyzer)
	}
	return err
}

// bounded makes the action of a command that takes rules and bounds. Where the
// rules fix the number of heaps, one bound serves for all.
func (s *session) bounded(flags *pflag.FlagSet, check func() error, analyse func(*limits.Job, *solve.Analyzer, game.Heaps) error) action {
	u := newAnalysis(flags)
	return func(job *limits.Job, args []string) error {
		s.loader.Stdout = s.console.Stderr()
		if err := check(); err != nil {
			return err
		}
		if err := s.readWords(job, u, args, 0); err != nil {
			return err
		}
		if u.heaps == nil {
			return usage("a bound is missing: give the largest size of each heap")
		}
		if len(u.heaps) == 1 && u.analyzer != nil && u.analyzer.Rules.HasVectors() {
			u.heaps = slices.Repeat(u.heaps, len(u.analyzer.Rules.Start))
		}
		if err := u.vary(); err != nil {
			return err
		}
		return s.analyse(job, u, func() error { return analyse(job, u.analyzer, u.heaps) })
	}
}

// deliver writes a result to its files or, if there are none, to standard output.
func (s *session) deliver(out *outputs, write func(io.Writer, report.Format) error) error {
	if out.files != nil {
		return s.save(out, write)
	}
	return s.show(out, write)
}
