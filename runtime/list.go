package runtime

import (
	"context"
	"fmt"
	"path"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"nimlab/builtins"
	"nimlab/builtins/words"
	"nimlab/runtime/script"
)

func (s *session) list(*pflag.FlagSet) action {
	return func(ctx context.Context, _ []string) error {
		table := tabwriter.NewWriter(s.console, 0, 0, 2, ' ', 0)
		headings := []string{"Opponents (play NAME)", "\nRules (play NAME, solve NAME), with their default parameters", "\nExamples (run NAME)"}
		for i, folder := range script.Folders {
			fmt.Fprintln(table, headings[i])
			for _, name := range script.BundledIn(folder) {
				name, about, err := s.describe(ctx, folder, name)
				if err != nil {
					return err
				}
				fmt.Fprintf(table, "  %s\t%s\n", name, about)
			}
		}
		fmt.Fprintln(table, "\nhelp NAME shows a script's source.")
		return table.Flush()
	}
}

// describe gives a line on a bundled script: what rules say of themselves, or else its first comment.
func (s *session) describe(ctx context.Context, folder, name string) (label, about string, err error) {
	if folder == "rules" {
		bundled := &script.Loader{World: s.loader.World, Seed: func() uint64 { return 0 }}
		loaded, err := bundled.Load(ctx, path.Join(folder, name), nil, builtins.RulesKind)
		if err != nil {
			return "", "", err
		}
		if strings.HasPrefix(loaded.Rules.Name, name+":") {
			name = loaded.Rules.Name
		}
		return name, words.Sentence(loaded.Rules.About), nil
	}
	file, err := script.Find(path.Join(folder, name), false)
	if err != nil {
		return "", "", err
	}
	about, _, _ = strings.Cut(strings.TrimPrefix(file.Text, "-- "), "\n")
	return name, about, nil
}
