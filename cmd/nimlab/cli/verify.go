package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
)

func verifyCommand(s *shell, flags *pflag.FlagSet) action {
	var options lab.EntryOptions
	var sample int
	solverFlags(flags, &options)
	profileFlag(flags)
	watchFlag(flags)
	parsedFlag(flags, &sample, session.ParseCount, "sample", "try at most `N` positions (all, or 1000 of a game that is too large)")
	variation, out := variationFlags(flags), outputFlags(s, flags, report.Text, report.JSON)
	return out.checked(func(job *limits.Job, args []string) error {
		if sample < 1 && flags.Changed("sample") {
			return session.Usage("--sample: got %d, want 1 or more", sample)
		}
		u, err := s.Read(job, *variation, args[1:], session.AsHeaps)
		if err != nil {
			return err
		}
		g, err := u.Game(job)
		if err != nil {
			return err
		}
		verdict, err := lab.Verify{Game: g, Players: s.Players(args[:1], options), Sample: sample, Seed: uint64(s.DrawSeed())}.Ask(job)
		if err != nil {
			return err
		}
		err = out.saveAndShow(job, verdict)
		if verdict.Mistake == nil {
			return err
		}
		if !verdict.NotLoaded {
			s.Advise(job, u, args[0], verdict.Mistake.Game)
		}
		return cmp.Or(err, session.ErrReported)
	})
}

// solverFlags declares --solver and --no-solver.
func solverFlags(flags *pflag.FlagSet, options *lab.EntryOptions) {
	declare := func(name string, opens bool, help string) {
		flags.BoolFunc(name, help, func(word string) error {
			set, err := strconv.ParseBool(word)
			if err != nil {
				return fmt.Errorf("got %q, want true or false", word)
			}
			if options.Solver != nil && *options.Solver != (set == opens) {
				return errors.New("--solver and --no-solver do not go together")
			}
			options.Solver = new(set == opens)
			return nil
		})
	}
	declare("solver", true, "let the entries of a folder or a zip ask the solver and the bundled opponents")
	declare("no-solver", false, "let no script of yours ask the solver or the bundled opponents")
}
