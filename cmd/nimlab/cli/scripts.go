package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
)

func runCommand(s *shell, flags *pflag.FlagSet) action {
	flags.SetInterspersed(false)
	profileFlag(flags)
	watchFlag(flags)
	return s.RunFile
}

func editCommand(s *shell, _ *pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error { return s.Edit(args[0]) }
}

func clearCommand(s *shell, _ *pflag.FlagSet) action {
	return func(*limits.Job, []string) error {
		s.Console.Clear()
		return nil
	}
}

func listCommand(s *shell, _ *pflag.FlagSet) action {
	return func(job *limits.Job, _ []string) error {
		table := text.Table{Indent: "  ", WrapLast: true}
		for _, shelf := range []struct{ folder, heading string }{
			{".", "Opponents (play NAME)"},
			{"rules", "\nRules (play NAME, solve NAME), with their default parameters"},
			{"examples", "\nExamples (run NAME)"},
		} {
			table.Heading(shelf.heading)
			for _, file := range loader.BundledFiles(shelf.folder) {
				label, about, err := s.Describe(job, file)
				if err != nil {
					return err
				}
				table.Row(label, about)
			}
		}
		table.Heading("\nhelp NAME shows a script's source. learn lists the lessons, and play human is for two people.")
		return table.Write(s.Console)
	}
}
