package cli

import (
	"cmp"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/plot"
)

func plotCommand() command {
	return command{
		use:     "plot RULES BOUND...",
		short:   "a picture, in the terminal or a file",
		example: "plot wythoff 300 300 --heat -o heat.png",
		least:   1, most: -1,
		setUp: (*session).plot,
	}
}

func (s *session) plot(flags *pflag.FlagSet) action {
	value, heat := valueFlag(flags), flags.Bool("heat", false, "colour every position of two heaps by its value")
	files := flags.StringArrayP("output", "o", nil, "write to `FILE`, a .png, .svg or .pdf; may be repeated")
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
	return s.bounded(flags, check, func(job *limits.Job, a *solve.Analyzer, bounds game.Heaps) error {
		picture, err := plot.Draw(job, a, bounds, plot.Options{Value: *value, Heat: *heat})
		if err != nil {
			return err
		}
		if *files == nil {
			_, err = io.WriteString(s.console, picture.Text(s.console.Colour()))
		}
		for _, file := range *files {
			if err == nil {
				err = s.WriteFile(file, func(out io.Writer) error { return picture.Write(out, file) })
			}
		}
		return cmp.Or(err, picture.Table.Shortfall())
	})
}
