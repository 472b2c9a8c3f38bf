package cli

import (
	"path"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
)

func listCommand() command {
	return command{
		use:   "list",
		short: "the bundled scripts",
		least: 0, most: 0,
		setUp: (*session).list,
	}
}

func (s *session) list(*pflag.FlagSet) action {
	return func(job *limits.Job, _ []string) error {
		table := text.Table{Indent: "  ", WrapLast: true}
		for _, shelf := range []struct{ folder, heading string }{
			{".", "Opponents (play NAME)"},
			{"rules", "\nRules (play NAME, solve NAME), with their default parameters"},
			{"examples", "\nExamples (run NAME)"},
		} {
			table.Heading(shelf.heading)
			for _, name := range loader.BundledIn(shelf.folder) {
				label, about, err := s.describe(job, shelf.folder, name)
				if err != nil {
					return err
				}
				table.Row(label, about)
			}
		}
		table.Heading("\nhelp NAME shows a script's source. learn lists the lessons, and play human is for two people.")
		return table.Write(s.console)
	}
}

// describe gives a line on a bundled script: what rules say of themselves, or else its first comment.
func (s *session) describe(job *limits.Job, folder, name string) (label, about string, err error) {
	if folder == "rules" {
		bundled := &loader.Loader{World: s.loader.World, Seed: func() uint64 { return 0 }}
		loaded, err := bundled.Load(job, path.Join(folder, name), nil, nim.RulesKind)
		if err != nil {
			return "", "", err
		}
		if strings.HasPrefix(loaded.Analyzer.Rules.Name, name+":") {
			name = loaded.Analyzer.Rules.Name
		}
		return name, text.Sentence(loaded.Analyzer.Rules.About), nil
	}
	file, err := loader.Find(path.Join(folder, name), false)
	if err != nil {
		return "", "", err
	}
	about, _, _ = strings.Cut(strings.TrimPrefix(file.Text, "-- "), "\n")
	return name, about, nil
}
