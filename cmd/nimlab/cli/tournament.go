package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
)

func tournamentCommand() command {
	return command{
		use:     "tournament OPPONENT|FOLDER...",
		short:   "every pair, from both seats",
		example: "tournament naive four random -o cup.json",
		least:   1, most: -1,
		setUp: (*session).tournament,
	}
}

func (s *session) tournament(flags *pflag.FlagSet) action {
	u, noSolver, out := newSetup(flags), noSolverFlag(flags), new(outputs)
	var t arena.Tournament
	rules := flags.String("rules", "", "play under `RULES`")
	heaps := flags.String("heaps", "", "start from these heaps, a `LIST` such as 3,4,5")
	flags.IntVar(&t.Games, "games", arena.DefaultGames, "each pair plays `N` starts (10), once in each seat")
	flags.BoolVar(&t.Fixed, "fixed", false, "always play the start itself")
	out.addFlags(flags, report.Text, report.CSV, report.JSON)
	return func(job *limits.Job, args []string) (err error) {
		s.loader.Stdout = s.console.Stderr()
		u.heaps, err = parseCounts(*heaps)
		if err != nil || u.heaps == nil && *heaps != "" {
			return cmp.Or(err, usage("--heaps: got %q, want numbers such as 3,4,5", *heaps))
		}
		if t.Games < 1 {
			return usage("--games: got %d, want 1 or more", t.Games)
		}
		err = out.check()
		if err == nil && *rules != "" {
			err = s.readScript(job, u, *rules, 0)
		}
		err = cmp.Or(err, u.vary())
		if err != nil {
			return err
		}
		t.Start, err = u.start(job)
		if err != nil {
			return err
		}
		t.Analyzer, t.RulesText = u.analyzer, describe.Rules(t.Start.Rules, len(t.Start.Heaps))
		t.Seed = *cmp.Or(s.seed, new(int64(arena.DrawSeed(s.machine.Draw()))))
		return s.entering(args, *noSolver, func(entrants []arena.Entrant) error {
			t.Entrants = entrants
			if len(entrants) < 2 {
				return usage("it takes at least two opponents, or a folder of them")
			}
			return s.holdTournament(job, t, out)
		})
	}
}

// holdTournament shows the table so far even if it is interrupted, but then
// replaces no file with it.
func (s *session) holdTournament(job *limits.Job, t arena.Tournament, out *outputs) error {
	result, err := t.Run(job)
	if result == nil {
		return err
	}
	write := func(w io.Writer, format report.Format) error { return report.Tournament(w, result, format) }
	if err == nil {
		err = s.save(out, write)
	}
	return errors.Join(err, s.show(out, write))
}
