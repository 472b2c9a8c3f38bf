package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/play"
)

func replayCommand() command {
	return command{
		use:     "replay FILE.json ID",
		short:   "one game of a saved tournament, reviewed",
		example: "replay cup.json 3",
		least:   2, most: 2,
		setUp: (*session).replay,
	}
}

func (s *session) replay(*pflag.FlagSet) action {
	return func(job *limits.Job, args []string) error {
		id, err := strconv.Atoi(args[1])
		if err != nil {
			return usage("the ID of a game is a whole number, not %q", args[1])
		}
		saved, err := readReport(job, args[0])
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", args[0], err)
		}
		i := slices.IndexFunc(saved.Games, func(g arena.Record) bool { return g.ID == id })
		if i < 0 {
			return fmt.Errorf("%s has no game %d; it holds %s, numbered from 1", args[0], id, text.Count(len(saved.Games), "game"))
		}
		return play.Replay(s.console, saved, &saved.Games[i])
	}
}

func readReport(job *limits.Job, name string) (*arena.Report, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, errors.Unwrap(err) // the cause, without the path again
	}
	if err := job.Reserve("this file", 4*limits.Bytes(info.Size())); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	return arena.ReadReport(string(text))
}
