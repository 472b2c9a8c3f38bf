package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/report"
)

func replayCommand() command {
	return command{
		use:     "replay FILE.json [ID]",
		short:   "one game of a saved tournament",
		example: "replay cup.json 3",
		least:   1, most: 2,
		setUp: (*session).replay,
	}
}

func (s *session) replay(flags *pflag.FlagSet) action {
	player := flags.String("player", "", "list the games of the player `NAME`, with their IDs")
	return func(job *limits.Job, args []string) error {
		switch hasID := len(args) == 2; {
		case hasID == flags.Changed("player"):
			return usage("usage: replay FILE.json ID shows a game, and replay FILE.json --player NAME lists some")
		case hasID:
			return s.replayGame(job, args[0], args[1])
		}
		saved, err := readReport(job, args[0])
		if err != nil {
			return err
		}
		found, err := findPlayer(saved, *player)
		if err != nil {
			return err
		}
		return report.GamesOf(s.console, saved, found)
	}
}

func (s *session) replayGame(job *limits.Job, file, typedID string) error {
	id, err := strconv.Atoi(typedID)
	if err != nil {
		return usage("the ID of a game is a whole number, not %q", typedID)
	}
	saved, err := readReport(job, file)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(saved.Games, func(g arena.Record) bool { return g.ID == id })
	if i < 0 {
		return fmt.Errorf("%s has no game %d; it holds %s, numbered from 1", file, id, text.Count(len(saved.Games), "game"))
	}
	return play.Replay(s.console, saved, &saved.Games[i])
}

// findPlayer finds the row with a name. Letter case, spaces around the name and the
// way that accents are encoded matter only where they tell two players apart.
func findPlayer(saved *arena.Report, typed string) (arena.Standing, error) {
	var names []string
	var alike []arena.Standing
	for _, row := range saved.Standings {
		if row.Name == typed {
			return row, nil
		}
		if strings.EqualFold(norm.NFC.String(row.Name), norm.NFC.String(strings.TrimSpace(typed))) {
			alike = append(alike, row)
		}
		names = append(names, text.Line(row.Name, 200))
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	hint := text.Suggest(typed, names)
	if hint == "" {
		hint = "; the command report lists the players"
	}
	return arena.Standing{}, fmt.Errorf("there is no player %q in this tournament%s", text.Clip(typed, 200), hint)
}
