package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/plot"
	"nimlab/builtins/present/report"
)

func (s *session) solve(flags *pflag.FlagSet) action {
	u := newSetup(flags)
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args, 0); err != nil {
			return err
		}
		return s.resuming(u, func() error {
			g, err := u.start(job)
			if err != nil {
				return err
			}
			return report.Solution(job, s.console, g)
		})
	}
}

// bounded makes the action of a command that takes rules and bounds. Where the
// rules fix the number of heaps, one bound serves for all.
func (s *session) bounded(flags *pflag.FlagSet, check func() error, analyse func(*limits.Job, *game.Rules, game.Heaps) error) action {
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
		if len(u.heaps) == 1 && u.rules != nil && u.rules.HasVectors() {
			u.heaps = slices.Repeat(u.heaps, len(u.rules.Start))
		}
		if err := u.vary(); err != nil {
			return err
		}
		return s.resuming(u, func() error { return analyse(job, u.rules, u.heaps) })
	}
}

// deliver writes a result to its files or, if there are none, to standard output.
func (s *session) deliver(out *outputs, write func(io.Writer, report.Format) error) error {
	if out.files != nil {
		return s.save(out, write)
	}
	return s.show(out, write)
}

func (s *session) values(flags *pflag.FlagSet) action {
	out := new(outputs)
	out.addFlags(flags, report.Text, report.CSV, report.JSON, report.BFile)
	return s.bounded(flags, out.check, func(job *limits.Job, r *game.Rules, bounds game.Heaps) error {
		t, err := solve.TabulateEither(job, r, bounds)
		if err != nil {
			return err
		}
		return s.deliver(out, func(w io.Writer, format report.Format) error { return report.Values(job, w, t, format) })
	})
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

func (s *session) positions(flags *pflag.FlagSet) action {
	out, value := new(outputs), valueFlag(flags)
	sorted := flags.Bool("sorted", false, "only those whose heaps ascend")
	out.addFlags(flags, report.Text, report.CSV, report.JSON)
	return s.bounded(flags, out.check, func(job *limits.Job, r *game.Rules, bounds game.Heaps) error {
		t, err := solve.Tabulate(job, r, bounds, *value != nil)
		if err != nil {
			return err
		}
		entry := *cmp.Or(*value, new(int(solve.Loss)))
		return s.deliver(out, func(w io.Writer, format report.Format) error {
			return report.Positions(job, w, t, entry, *sorted, format)
		})
	})
}

func (s *session) plot(flags *pflag.FlagSet) action {
	value, heat := valueFlag(flags), flags.Bool("heat", false, "colour every position of two heaps by its value")
	files := flags.StringArrayP("output", "o", nil, "write to `FILE`, a .png or .svg; may be repeated")
	check := func() error {
		for _, file := range *files {
			if err := plot.CheckName(file); err != nil {
				return usageError{err}
			}
			if err := checkWritable(file); err != nil {
				return err
			}
		}
		return nil
	}
	return s.bounded(flags, check, func(job *limits.Job, r *game.Rules, bounds game.Heaps) error {
		picture, err := plot.Draw(job, r, bounds, plot.Options{Value: *value, Heat: *heat})
		if err == nil && *files == nil {
			_, err = io.WriteString(s.console, picture.Text(s.console.Colour()))
		}
		for _, file := range *files {
			if err == nil {
				err = s.WriteFile(file, func(out io.Writer) error { return picture.Write(out, file) })
			}
		}
		return err
	})
}
