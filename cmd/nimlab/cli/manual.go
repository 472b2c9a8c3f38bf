package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/text"
	"nimlab/runtime/session"
)

// description opens the man page of nimlab itself.
const description = `With no arguments nimlab opens its prompt, where each line is a command or Lua.
Given a file it runs that as a Lua script, and given "-" it reads the script from standard input.
Each command has a page of its own, listed below, and works in the same words at the prompt.

` + namingHelp

// Tree returns every command with its flags, worded for man pages. It cannot be run.
func Tree(host session.Host) *cobra.Command {
	s := &shell{session.New(host)}
	root := s.tree(CommandNames())
	root.Long = description
	root.SetHelpCommand(nil) // or cobra would leave its page out of the list
	for _, c := range root.Commands() {
		c.Long = text.Sentence(c.Short)
		if strings.Contains(c.Use, "RULES") {
			c.Long += "\n\n" + namingHelp
		}
		if c.Example != "" {
			c.Example = "nimlab " + c.Example
		}
	}
	for _, c := range append([]*cobra.Command{root}, root.Commands()...) {
		allFlags(c).VisitAll(showPlaceholder)
	}
	return root
}

// showPlaceholder makes a man page say --seed=N. It would put the default there, which is often empty.
func showPlaceholder(flag *pflag.Flag) {
	if flag.NoOptDefVal == "" {
		flag.DefValue, _ = pflag.UnquoteUsage(flag)
	}
}
