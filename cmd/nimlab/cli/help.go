package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/glossary"
	"nimlab/runtime/loader"
	"nimlab/runtime/session"
)

func helpCommand(s *shell, _ *pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error {
		topic := strings.Join(args, " ")
		page := s.helpOn(strings.ToLower(strings.TrimSuffix(topic, "()")))
		if page == "" {
			return session.Usage("there is no help on %q%s", topic, text.Suggest(topic, helpTopics()))
		}
		_, err := io.WriteString(s.Console, page)
		return err
	}
}

// glossaryTopic lists the terms.
const glossaryTopic = "terms"

func helpTopics() []string {
	return slices.Concat(CommandNames(), []string{glossaryTopic}, glossary.Topics(), nim.Catalog().Topics(), loader.BundledIn(loader.Folders...))
}

// helpOn returns all that there is on a topic, or "". One word can be a term, a
// command and a builtin, as "period" is. A bundled script's source comes alone, so
// that it can be saved as a file.
func (s *shell) helpOn(topic string) string {
	columns := s.Console.Columns()
	if topic == "" {
		return overview(s.tree(nil), columns)
	}
	var term, command string
	if entry := glossary.Find(topic); entry != nil {
		term = entry.Help(columns)
	}
	if c := s.subcommand(topic); c != nil {
		command = commandHelp(c, columns)
	}
	builtins := nim.Catalog().HelpFor(topic, columns)
	if command == "" && builtins == "" {
		if file, err := loader.Find(topic, false); err == nil {
			return "-- " + file.Name + "\n" + file.Text
		}
		if topic == glossaryTopic || topic == "glossary" {
			return glossary.Index(columns)
		}
	}
	return strings.Join(slices.DeleteFunc([]string{term, command, builtins}, func(part string) bool { return part == "" }), "\n")
}

// subcommand returns a command of a fresh tree, or nil.
func (s *shell) subcommand(name string) *cobra.Command {
	if found := s.tree([]string{name}).Commands(); len(found) > 0 {
		return found[0]
	}
	return nil
}

// namingHelp says what the words of a usage line stand for.
const namingHelp = `RULES is a script (kayles, or st_wythoff:2,3) or an octal code (0.77).
A whole number is a heap, and + joins games: kayles 10 + nim 3 4.`

// overview is the help on nimlab as a whole, for a terminal of so many columns, or 0 for none.
func overview(root *cobra.Command, columns int) string {
	page := text.Table{Indent: "  ", WrapLast: true}
	page.Heading("nimlab is " + tagline + ".\n")
	page.Row("nimlab", "the prompt: type commands or Lua")
	page.Row("nimlab FILE.lua [ARG...]", "run a Lua script, or - for the input")
	page.Row("nimlab COMMAND ...", "one of these, also at the prompt:")
	page.Heading("")
	for _, c := range commands() {
		page.Row(c.use, c.short)
	}
	page.Heading("\n" + namingHelp + "\nCtrl-C stops what runs; quit leaves.\n")
	page.Heading("On the words of the field, such as nim-sum: help " + glossaryTopic + ".")
	page.Heading("On Lua: help nim, game, rules, opponent, lesson, fusc, bigint, beatty or bit.\n")
	return page.Text(columns) + flagHelp(root, columns)
}

func commandHelp(c *cobra.Command, columns int) string {
	if !c.HasParent() {
		return overview(c, columns)
	}
	page := c.Use + "\n    " + text.Sentence(c.Short) + "\n"
	if c.Example != "" {
		page += "    Example: " + c.Example + "\n"
	}
	return text.Wrap(page, columns) + "\n" + flagHelp(c, columns)
}

func flagHelp(c *cobra.Command, columns int) string {
	table := text.Table{Indent: "  ", WrapLast: true}
	allFlags(c).VisitAll(func(flag *pflag.Flag) {
		placeholder, about := pflag.UnquoteUsage(flag)
		name := "--" + flag.Name
		if flag.NoOptDefVal == "" {
			name += " " + placeholder
		}
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		table.Row(name, about)
	})
	return table.Text(columns)
}
