package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
)

func overview(root *cobra.Command) string {
	var out strings.Builder
	out.WriteString("nimlab is a Lua playground for Nim-like games.\n\n" +
		"  nimlab                             the prompt, where a line is a command or Lua\n" +
		"  nimlab FILE.lua [ARG...]           run a Lua script\n" +
		"  nimlab COMMAND ...                 one of these, which also work at the prompt:\n\n")
	for _, c := range commands() {
		fmt.Fprintf(&out, "  %-34s %s\n", c.use, c.short)
	}
	out.WriteString("\nRULES is a script, with parameters after a colon (st_wythoff:2,3), or an octal\n" +
		"code (0.77). A whole number is a heap. Ctrl-C stops what runs; quit leaves.\n\n" +
		"Help on Lua: help nim, game, rules, opponent, fusc, bigint, beatty or bit.\n\n")
	return out.String() + flagHelp(root.LocalFlags())
}

func commandHelp(c *cobra.Command) string {
	if !c.HasParent() {
		return overview(c)
	}
	content := c.Use + "\n    " + text.Sentence(c.Short) + "\n"
	if c.Example != "" {
		content += "    Example: " + c.Example + "\n"
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.AddFlagSet(c.LocalFlags())
	flags.AddFlagSet(c.InheritedFlags())
	return content + "\n" + flagHelp(flags)
}

func flagHelp(flags *pflag.FlagSet) (text string) {
	flags.VisitAll(func(f *pflag.Flag) {
		placeholder, about := pflag.UnquoteUsage(f)
		if f.NoOptDefVal != "" {
			placeholder = ""
		}
		name := "--" + f.Name + " " + placeholder
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		text += fmt.Sprintf("  %-20s %s\n", name, about)
	})
	return text
}

// subcommand returns a command of a fresh tree, or nil.
func (s *session) subcommand(name string) *cobra.Command {
	if c, _, err := s.tree().Find([]string{name}); err == nil && c.HasParent() {
		return c
	}
	return nil
}

func (s *session) topics() []string {
	return slices.Concat(commandNames(), nim.Catalog().Topics(), loader.BundledIn(loader.Folders...))
}

func helpCommand() command {
	return command{
		use:     "help [TOPIC]",
		short:   "help on a command, a builtin or a script",
		example: "help nim.new",
		least:   0, most: 1,
		setUp: (*session).help,
	}
}

func (s *session) help(*pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error {
		var content string
		if len(args) == 0 {
			content = overview(s.tree())
		} else if content = s.topic(strings.ToLower(strings.TrimSuffix(args[0], "()"))); content == "" {
			return usage("there is no help on %q%s", args[0], text.Suggest(args[0], s.topics()))
		}
		_, err := io.WriteString(s.console, content)
		return err
	}
}

// topic returns the help on a command or a builtin, or the source of a bundled script.
func (s *session) topic(name string) string {
	if c := s.subcommand(name); c != nil {
		return commandHelp(c)
	}
	if text := nim.Catalog().Help(name); text != "" {
		return text
	}
	if file, err := loader.Find(name, false); err == nil {
		return "-- " + file.Name + "\n" + file.Text
	}
	return ""
}
