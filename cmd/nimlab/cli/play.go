package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/play"
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
)

func learnCommand(s *shell, _ *pflag.FlagSet) action {
	return func(job *limits.Job, args []string) error {
		if len(args) == 0 {
			return s.ListLessons()
		}
		return s.Learn(job, args[0])
	}
}

func playCommand(s *shell, flags *pflag.FlagSet) action {
	variation, second := variationFlags(flags), flags.Bool("second", false, "let the opponent move first")
	return func(job *limits.Job, args []string) error { return s.Play(job, *variation, args, *second) }
}

func againCommand(s *shell, _ *pflag.FlagSet) action {
	return func(job *limits.Job, _ []string) error { return s.PlayAgain(job) }
}

func watchCommand(s *shell, flags *pflag.FlagSet) action {
	variation := variationFlags(flags)
	return func(job *limits.Job, args []string) error {
		u, err := s.ReadGame(job, *variation, args, 2)
		if err != nil {
			return err
		}
		if len(u.Opponents) < 2 {
			return session.Usage("it takes 2 opponents; list shows the bundled ones")
		}
		g, err := u.Game(job)
		if err != nil {
			return err
		}
		return play.Watch(job, s.Console, arena.NewMatch(g.Analyzer, g.Start, u.Opponents[0], u.Opponents[1]), vm.Excerpt)
	}
}
