package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/plot"
)

func valuesCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, lab.TableFormats...)
	genus := flags.Bool("genus", false, "the genus of each position, for misère play")
	canonical := flags.Bool("canonical", false, "the canonical value of each position, for partizan games")
	return out.before(a.ofBounds(func(job *limits.Job, analyzer *solve.Analyzer, bounds game.Heaps) error {
		if *genus && *canonical {
			return errors.New("--genus and --canonical ask for different tables; give one")
		}
		if *genus {
			genera, err := lab.Genera{Analyzer: analyzer, Bounds: bounds}.Ask(job)
			if err != nil {
				return err
			}
			return out.deliver(job, genera)
		}
		ask := lab.Values{Analyzer: analyzer, Bounds: bounds}.Ask
		if *canonical {
			ask = lab.Canonicals{Analyzer: analyzer, Bounds: bounds}.Ask
		}
		table, err := ask(job)
		if err != nil {
			return err
		}
		return cmp.Or(out.deliver(job, table), table.Shortfall())
	}))
}

func positionsCommand(s *shell, flags *pflag.FlagSet) action {
	a, out := analysisFlags(s, flags), outputFlags(s, flags, lab.TableFormats...)
	var q lab.Positions
	valueFlag(flags, &q.Value)
	flags.BoolVar(&q.Sorted, "sorted", false, "only those whose heaps ascend")
	return out.before(a.ofBounds(func(job *limits.Job, analyzer *solve.Analyzer, bounds game.Heaps) error {
		q.Analyzer, q.Bounds = analyzer, bounds
		list, err := q.Ask(job)
		if err != nil {
			return err
		}
		return cmp.Or(out.deliver(job, list), list.Shortfall())
	}))
}

func plotCommand(s *shell, flags *pflag.FlagSet) action {
	var options plot.Options
	valueFlag(flags, &options.Value)
	flags.BoolVar(&options.Heat, "heat", false, "colour every position of two heaps by its value")
	files := flags.StringArrayP("output", "o", nil, "write to `FILE`, a .png, .svg or .pdf; may be repeated")
	draw := analysisFlags(s, flags).ofBounds(func(job *limits.Job, analyzer *solve.Analyzer, bounds game.Heaps) error {
		picture, err := plot.Draw(job, analyzer, bounds, options)
		if err != nil {
			return err
		}
		if *files == nil {
			_, err = io.WriteString(s.Console, picture.Text(s.Console.Colour()))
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
