package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/report"
	"nimlab/runtime/repl"
)

func (s *session) play(flags *pflag.FlagSet) action {
	u, second := newSetup(flags), flags.Bool("second", false, "let the opponent move first")
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args, 1); err != nil {
			return err
		}
		if u.opponents == nil {
			if err := s.readScript(job, u, nim.DefaultOpponent, 1); err != nil {
				return err
			}
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		seat := 1
		if *second {
			seat = 2
		}
		_, err = play.Play(job, s.console, u.opponents[0], g, seat)
		return err
	}
}

func (s *session) watch(flags *pflag.FlagSet) action {
	u := newSetup(flags)
	return func(job *limits.Job, args []string) error {
		if err := cmp.Or(s.read(job, u, args, 2), u.needOpponents(2)); err != nil {
			return err
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		return play.Watch(job, s.console, u.opponents[0], u.opponents[1], g)
	}
}

func noSolverFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("no-solver", false, "close the solver to all but the bundled opponents")
}

// entering runs a job with the opponents that some names stand for, and then ends their processes.
func (s *session) entering(names []string, noSolver bool, run func([]arena.Entrant) error) error {
	var all []arena.Entrant
	for _, name := range names {
		entrants, done, err := s.Entrants(name, noSolver)
		defer done()
		if err != nil {
			loaded, err := s.global(name, nim.OpponentKind, err)
			if err != nil {
				return err
			}
			entrants = []arena.Entrant{nim.Enter(loaded.Opponent, noSolver)}
		}
		all = append(all, entrants...)
	}
	return run(all)
}

func (s *session) verify(flags *pflag.FlagSet) action {
	u, noSolver := newSetup(flags), noSolverFlag(flags)
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args[1:], 0); err != nil {
			return err
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		return s.entering(args[:1], *noSolver, func(entrants []arena.Entrant) error {
			v, err := arena.VerifyEntrant(job, entrants, g, s.machine.Draw())
			if err != nil {
				return err
			}
			report.Verification(s.console, entrants[0].Name, g, v)
			if v.Failed != nil {
				return repl.ErrReported
			}
			return nil
		})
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
