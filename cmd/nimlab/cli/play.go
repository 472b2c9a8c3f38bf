package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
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
	profileFlag(flags)
	return func(job *limits.Job, args []string) error { return s.Watch(job, *variation, args) }
}

func tryCommand(s *shell, flags *pflag.FlagSet) action {
	variation, second := variationFlags(flags), flags.Bool("second", false, "player 2 moves first")
	after := flags.String("after", "", "first make these `MOVES`, as they are typed in a game, with semicolons between them")
	profileFlag(flags)
	watchFlag(flags)
	return func(job *limits.Job, args []string) error { return s.Try(job, *variation, args, *second, *after) }
}
