package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/report"
)

func reportCommand() command {
	return command{
		use:     "report FILE.json",
		short:   "a saved tournament's table or web page",
		example: "report cup.json -o cup.html",
		least:   1, most: 1,
		setUp: (*session).report,
	}
}

func (s *session) report(flags *pflag.FlagSet) action {
	rank, out := rankFlag(flags), new(outputs)
	out.addFlags(flags, report.TournamentFormats...)
	return func(job *limits.Job, args []string) error {
		measure, err := rank()
		if err == nil {
			err = out.check()
		}
		if err != nil {
			return err
		}
		saved, err := readReport(job, args[0])
		if err != nil {
			return err
		}
		if !flags.Changed("rank") {
			measure = saved.RankedBy
		}
		saved.Rank(measure)
		saved.Rate()
		write := func(w io.Writer, format report.Format) error { return report.Tournament(w, saved, format) }
		return errors.Join(s.save(out, write), s.show(out, write))
	}
}

// rankFlag declares --rank, and returns what reads it.
func rankFlag(flags *pflag.FlagSet) func() (arena.Measure, error) {
	typed := flags.String("rank", string(arena.ByPoints), "rank the players by `MEASURE`: points or accuracy")
	offerChoices(flags, "rank", []string{string(arena.ByPoints), string(arena.ByAccuracy)})
	return func() (arena.Measure, error) {
		measure, err := arena.ParseMeasure(*typed)
		if err != nil {
			return "", usage("--rank: %w", err)
		}
		return measure, nil
	}
}

// readReport opens a saved tournament.
func readReport(job *limits.Job, name string) (saved *arena.Report, err error) {
	const memoryPerByte = 4 // the text, its copies, and the report made of it
	var stored []byte
	info, err := os.Stat(name)
	if err == nil {
		err = job.Reserve("this file", memoryPerByte*limits.Bytes(info.Size()))
	}
	if err == nil {
		stored, err = os.ReadFile(name)
	}
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		err = pathError.Err // the cause, without the path again
	}
	if err == nil {
		saved, err = arena.ReadReport(string(stored))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return saved, nil
}
