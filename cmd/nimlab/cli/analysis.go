package cli

import (
	"errors"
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
	s.resume(u)
	err := work()
	if !errors.Is(err, limits.ErrInterrupted) {
		s.unfinished = nil
	}
	if u.explain {
		s.explain(job, u.analyzer)
	}
	return err
}

// bounded makes the action of a command that takes rules and bounds. check
// runs first, so that a mistake in the command's own flags costs no work. What the
// rules print goes to standard error, since the result may be read by a program.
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
		for _, p := range u.parts() {
			if err := p.spreadBound(); err != nil {
				return err
			}
		}
		if err := u.vary(); err != nil {
			return err
		}
		return s.analyse(job, u, func() error { return analyse(job, u.analyzer, u.analyzer.Rules.Start) })
	}
}

// spreadBound checks that a game has bounds. Where its rules fix the number of heaps, one bound serves for all.
func (p *part) spreadBound() error {
	if p.heaps == nil {
		return usage("a bound is missing: give the largest size of each heap")
	}
	if len(p.heaps) == 1 && p.analyzer != nil && p.analyzer.Rules.FixesHeaps() {
		p.heaps = slices.Repeat(p.heaps, len(p.analyzer.Rules.Start))
	}
	return nil
}

// deliver writes a result to its files or, if there are none, to standard output.
func (s *session) deliver(out *outputs, write func(io.Writer, report.Format) error) error {
	if out.files != nil {
		return s.save(out, write)
	}
	return s.show(out, write)
}
