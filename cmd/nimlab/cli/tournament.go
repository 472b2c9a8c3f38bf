package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
)

func tournamentCommand(s *shell, flags *pflag.FlagSet) action {
	q, class := lab.Tournament{Games: arena.DefaultGames, Rank: arena.ByPoints}, classFlags(s, flags)
	rules, out := flags.String("rules", "", "play under `RULES`"), outputFlags(s, flags, report.TournamentFormats...)
	parsedFlag(flags, &q.Games, session.ParseCount, "games", "each pair plays `N` starts (10), once in each seat")
	flags.BoolVar(&q.Fixed, "fixed", false, "always play the start itself")
	rankFlag(flags, &q.Rank)
	solverFlags(flags, &class.options)
	return out.checked(func(job *limits.Job, args []string) (err error) {
		if q.Games < 1 {
			return session.Usage("--games: got %d, want 1 or more", q.Games)
		}
		q.Game, err = class.readGame(job, *rules)
		if err != nil {
			return err
		}
		q.Players, q.Seed = s.Players(args, class.options), s.DrawSeed()
		standings, err := q.Ask(job)
		switch {
		case errors.Is(err, lab.ErrTooFewPlayers):
			return session.UsageError{Err: err}
		case standings.Report == nil:
			return err
		case err != nil:
			return errors.Join(err, out.savePartial(job, standings))
		}
		return out.saveAndShow(job, standings)
	})
}

func compareCommand(s *shell, flags *pflag.FlagSet) action {
	q := lab.Compare{Pairs: arena.DefaultPairs}
	var options lab.EntryOptions
	parsedFlag(flags, &q.Pairs, session.ParseCount, "games", "play at most `N` pairs of games (1000)")
	flags.BoolVar(&q.Fixed, "fixed", false, "always play the start itself")
	solverFlags(flags, &options)
	profileFlag(flags)
	watchFlag(flags)
	variation, out := variationFlags(flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.checked(func(job *limits.Job, args []string) error {
		if q.Pairs < 1 {
			return session.Usage("--games: got %d, want 1 or more", q.Pairs)
		}
		u, err := s.Read(job, *variation, args[2:], session.AsHeaps)
		if err == nil {
			q.Game, err = u.Game(job)
		}
		if err != nil {
			return err
		}
		q.Players, q.Seed = s.Players(args[:2], options), s.DrawSeed()
		comparison, err := q.Ask(job)
		switch {
		case comparison.Compared == nil:
			return err
		case err != nil:
			return errors.Join(err, out.savePartial(job, comparison))
		}
		err = out.saveAndShow(job, comparison)
		if d := comparison.Difference; d != nil {
			s.Advise(job, u, args[d.Wrong], d.Game)
		}
		return err
	})
}

func rankFlag(flags *pflag.FlagSet, measure *arena.Measure) {
	parsedFlag(flags, measure, arena.ParseMeasure, "rank", "rank the players by `MEASURE`: points or accuracy")
	offerChoices(flags, "rank", []string{string(arena.ByPoints), string(arena.ByAccuracy)})
}

// A class is the flags that tournament and grade share.
type class struct {
	*shell
	variation *session.Variation
	heaps     string
	options   lab.EntryOptions
}

func classFlags(s *shell, flags *pflag.FlagSet) *class {
	watchFlag(flags)
	c := &class{shell: s, variation: variationFlags(flags)}
	flags.StringVar(&c.heaps, "heaps", "", "start from these heaps, a `LIST` such as 3,4,5")
	flags.StringVar(&c.options.Entry, "entry", "", "in each student's folder, use the script with this `NAME`")
	return c
}

// readGame reads the value of one --rules.
func (c *class) readGame(job *limits.Job, rules string) (lab.Game, error) {
	heaps, err := session.ParseCounts(c.heaps)
	if err != nil || heaps == nil && c.heaps != "" {
		return lab.Game{}, cmp.Or(err, session.Usage("--heaps: got %q, want numbers such as 3,4,5", c.heaps))
	}
	u, err := c.ReadRules(job, *c.variation, rules, heaps)
	if err != nil {
		return lab.Game{}, err
	}
	return u.Game(job)
}
