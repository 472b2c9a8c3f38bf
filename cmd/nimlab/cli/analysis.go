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

// bounded makes the action of a command that takes rules and bounds. Where the
// rules fix the number of heaps, one bound serves for all.
func (s *session) bounded(flags *pflag.FlagSet, check func() error, analyse func(*limits.Job, *solve.Analyzer, game.Heaps) error) action {
	u := newSetup(flags)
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
		return s.resuming(u, func() error { return analyse(job, u.analyzer, u.heaps) })
	}
}

// deliver writes a result to its files or, if there are none, to standard output.
func (s *session) deliver(out *outputs, write func(io.Writer, report.Format) error) error {
	if out.files != nil {
		return s.save(out, write)
	}
	return s.show(out, write)
}

// valueFlag declares --value. What it returns points to nil unless that is given.
func valueFlag(flags *pflag.FlagSet) **int {
	value := new(*int)
	flags.Func("value", "the positions with Grundy value `V`, in place of the P-positions", func(text string) error {
		n, isNumber, err := parseCount(text)
		*value = &n
		if !isNumber {
			return errors.New("want a whole number, 0 or more")
		}
		return err
	})
	return value
}
