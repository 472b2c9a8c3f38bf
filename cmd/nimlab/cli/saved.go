package cli

import (
	"cmp"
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
	"nimlab/runtime/session"
)

func reportCommand(s *shell, flags *pflag.FlagSet) action {
	var measure arena.Measure
	rankFlag(flags, &measure)
	out := outputFlags(s, flags, report.TournamentFormats...)
	return out.checked(func(job *limits.Job, args []string) error {
		saved, err := session.ReadReport(job, args[0])
		if err != nil {
			return err
		}
		saved.Rank(cmp.Or(measure, saved.RankedBy))
		return out.saveAndShow(job, report.Standings{Report: saved})
	})
}

func replayCommand(s *shell, flags *pflag.FlagSet) action {
	player := flags.String("player", "", "list the games of the player `NAME`, with their IDs")
	return func(job *limits.Job, args []string) error {
		hasID := len(args) == 2
		if hasID == flags.Changed("player") {
			return session.Usage("usage: replay FILE.json ID shows a game, and replay FILE.json --player NAME lists some")
		}
		id, err := strconv.Atoi(args[len(args)-1])
		if hasID && err != nil {
			return session.Usage("the ID of a game is a whole number, not %q", args[1])
		}
		saved, err := session.ReadReport(job, args[0])
		if err != nil {
			return err
		}
		if hasID {
			i := slices.IndexFunc(saved.Games, func(g arena.Record) bool { return g.ID == id })
			if i < 0 {
				return fmt.Errorf("%s has no game %d; it holds %s, numbered from 1", args[0], id, text.Count(len(saved.Games), "game"))
			}
			return play.Replay(s.Console, saved, &saved.Games[i])
		}
		found, err := findPlayer(saved, *player)
		if err != nil {
			return err
		}
		return report.GamesOf(s.Console, saved, found)
	}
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
