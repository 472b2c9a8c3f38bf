package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
)

func tournamentCommand() command {
	return command{
		use:     "tournament OPPONENT|FOLDER|FILE.zip...",
		short:   "every pair, from both seats",
		example: "tournament naive four random -o cup.json",
		least:   1, most: -1,
		setUp: (*session).tournament,
	}
}

func (s *session) tournament(flags *pflag.FlagSet) action {
	rules := flags.String("rules", "", "play under `RULES`")
	readRules := s.classRules(flags)
	games := countFlag(flags, "games", arena.DefaultGames, "each pair plays `N` starts (10), once in each seat")
	fixed := flags.Bool("fixed", false, "always play the start itself")
	noSolver, entry, rank, out := noSolverFlag(flags), entryFlag(flags), rankFlag(flags), new(outputs)
	out.addFlags(flags, report.TournamentFormats...)
	return func(job *limits.Job, args []string) error {
		if *games < 1 {
			return usage("--games: got %d, want 1 or more", *games)
		}
		measure, err := rank()
		if err == nil {
			err = out.check()
		}
		if err != nil {
			return err
		}
		t := arena.Tournament{Games: *games, Fixed: *fixed}
		t.Analyzer, t.Start, err = readRules(job, *rules)
		if err != nil {
			return err
		}
		t.RulesText, t.Seed = describe.Rules(t.Start.Rules, len(t.Start.Heaps)), s.classSeed()
		return s.withEntrants(job, args, nim.EntryOptions{NoSolver: *noSolver, Entry: *entry}, func(entrants []arena.Entrant) error {
			if len(entrants) < 2 {
				return usage("it takes at least two opponents, or a folder of them, or a zip")
			}
			t.Entrants = entrants
			return s.holdTournament(job, t, measure, out)
		})
	}
}

// holdTournament shows the table so far even if it is interrupted, but then
// replaces no file with it.
func (s *session) holdTournament(job *limits.Job, t arena.Tournament, measure arena.Measure, out *outputs) error {
	result, err := t.Run(job)
	if result == nil {
		return err
	}
	result.Rank(measure)
	write := func(w io.Writer, format report.Format) error { return report.Tournament(w, result, format) }
	if err == nil {
		err = s.save(out, write)
	}
	return errors.Join(err, s.show(out, write))
}

// classRules declares the flags that vary the rules in tournament and grade. What
// it returns reads one --rules, applies those flags, and starts a game.
func (s *session) classRules(flags *pflag.FlagSet) func(*limits.Job, string) (*solve.Analyzer, *game.Game, error) {
	shared := newSetup(flags)
	heaps := flags.String("heaps", "", "start from these heaps, a `LIST` such as 3,4,5")
	return func(job *limits.Job, rules string) (_ *solve.Analyzer, _ *game.Game, err error) {
		s.loader.Stdout = s.console.Stderr() // standard output may be a CSV file, and rules may print
		shared.heaps, err = parseCounts(*heaps)
		if err != nil || shared.heaps == nil && *heaps != "" {
			return nil, nil, cmp.Or(err, usage("--heaps: got %q, want numbers such as 3,4,5", *heaps))
		}
		varied, err := s.readRules(job, shared, rules)
		if err != nil {
			return nil, nil, err
		}
		start, err := varied.start(job)
		return varied.analyzer, start, err
	}
}

// classSeed is the seed of --seed, or else a new one that is short enough to type.
func (s *session) classSeed() int64 {
	return *cmp.Or(s.seed, new(int64(arena.DrawSeed(s.machine.Draw()))))
}
