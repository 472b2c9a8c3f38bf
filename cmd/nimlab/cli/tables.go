package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/plot"
	"nimlab/runtime/session"
)

func valuesCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, lab.TableFormats...)
	genus := flags.Bool("genus", false, "the genus of each position, for misère play")
	canonical := flags.Bool("canonical", false, "the canonical value of each position, for partizan games")
	return out.checked(a.answer(out, session.AsBounds, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		q := lab.Values{Analyzer: u.Analyzer, Bounds: u.Analyzer.Rules.Start}
		switch {
		case *genus && *canonical:
			return nil, errors.New("--genus and --canonical ask for different tables; give one")
		case *genus:
			return lab.Genera(q).Ask(job)
		case *canonical:
			return lab.Canonicals(q).Ask(job)
		}
		return q.Ask(job)
	}))
}

func positionsCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, lab.TableFormats...)
	var q lab.Positions
	valueFlag(flags, &q.Value)
	flags.BoolVar(&q.Sorted, "sorted", false, "only those whose heaps ascend")
	counting := flags.Bool("count", false, "only say how many there are; the bounds may then be of any size")
	var c lab.Count
	flags.BoolVar(&c.Total, "total", false, "like --count, but say how many tokens they have in all")
	parsedFlag(flags, &c.Least, session.ParseWhole, "least", "with --count: the smallest size of a heap, `N` (0)")
	parsedFlag(flags, &c.Modulus, session.ParseWhole, "modulo", "with --count: give the remainder modulo `N`")
	parsedFlag(flags, &c.Heaps, parseOptionalCount, "heaps", "with --count: `N` heaps, with one bound for all")
	list := a.answer(out, session.AsBounds, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		q.Analyzer, q.Bounds = u.Analyzer, u.Analyzer.Rules.Start
		return q.Ask(job)
	})
	count := a.answer(out, session.AsHugeBounds, func(job *limits.Job, u *session.Setup) (lab.Result, error) {
		c.Analyzer, c.Bounds, c.Value, c.Sorted = u.Analyzer, u.Heaps, q.Value, q.Sorted
		counted, err := c.Ask(job)
		if err == nil && *a.explain {
			a.Note("counted by: %s", counted.Method)
		}
		return counted, err
	})
	return out.checked(func(job *limits.Job, args []string) error {
		switch {
		case *counting || c.Total:
			return count(job, args)
		case c.Least != nil || c.Modulus != nil || c.Heaps != nil:
			return session.Usage("--least, --heaps and --modulo go with --count")
		}
		return list(job, args)
	})
}

func plotCommand(s *shell, flags *pflag.FlagSet) action {
	var options plot.Options
	valueFlag(flags, &options.Value)
	flags.BoolVar(&options.Heat, "heat", false, "colour every position of two heaps by its value")
	files := flags.StringArrayP("output", "o", nil, "write to `FILE`, a .png, .svg or .pdf; may be repeated")
	draw := analysisFlags(s, flags).action(session.AsBounds, func(job *limits.Job, u *session.Setup) error {
		picture, err := plot.Draw(job, u.Analyzer, u.Analyzer.Rules.Start, options)
		if err != nil {
			return err
		}
		if *files == nil {
			err = picture.Show(s.Console, s.Console.Colour())
		}
		for _, file := range *files {
			err = cmp.Or(err, s.Host.WritePicture(file, picture.Chart()))
		}
		return cmp.Or(err, picture.Table.Shortfall())
	})
	return func(job *limits.Job, args []string) error {
		s.KeepOutputClean()
		if err := checkFiles(s.Host, *files, plot.CheckName); err != nil {
			return err
		}
		return draw(job, args)
	}
}
