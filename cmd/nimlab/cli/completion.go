package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/session"
)

func completionCommand(s *shell, _ *pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error {
		root := s.tree(CommandNames())
		switch shell := strings.ToLower(args[0]); shell {
		case "bash":
			return root.GenBashCompletionV2(s.Console, true)
		case "zsh":
			return root.GenZshCompletion(s.Console)
		case "fish":
			return root.GenFishCompletion(s.Console, true)
		default:
			return session.Usage("there is no completion for %q%s", args[0], text.SuggestOrList(shell, []string{"bash", "zsh", "fish"}))
		}
	}
}

// completingTree makes a tree for the hidden command by which those scripts ask
// what could come next. cobra knows the commands and flags, and this adds their values.
func (s *shell) completingTree() *cobra.Command {
	root := s.tree(CommandNames())
	root.ValidArgsFunction = func(_ *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 { // a script's own arguments
			return nil, cobra.ShellCompDirectiveDefault
		}
		return forShell(pathsStarting(word, ".lua"), word)
	}
	for _, c := range root.Commands() {
		after := func(previous string) cobra.CompletionFunc {
			return func(_ *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
				return forShell(s.Arguments(c.Name(), previous, word), word)
			}
		}
		c.ValidArgsFunction = after("")
		allFlags(c).VisitAll(func(flag *pflag.Flag) {
			_ = c.RegisterFlagCompletionFunc(flag.Name, after("--"+flag.Name)) // a shared flag has one already
		})
	}
	return root
}

// forShell keeps the candidates that complete word. No space follows a folder, since a file in it may.
func forShell(candidates []string, word string) ([]string, cobra.ShellCompDirective) {
	matches := slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		return !strings.HasPrefix(candidate, word) || text.Line(candidate, len(candidate)) != candidate
	})
	switch {
	case strings.HasPrefix(word, "~"): // only the shell knows what that stands for
		return nil, cobra.ShellCompDirectiveDefault
	case len(matches) == 1 && strings.HasSuffix(matches[0], "/"):
		return matches, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return matches, cobra.ShellCompDirectiveNoFileComp
}
