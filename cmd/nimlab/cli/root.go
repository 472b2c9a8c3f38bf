package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
)

const banner = "nimlab " + Version + ", a Lua playground for Nim-like games.\n" +
	"Type \"play scripts/smart_ai.lua\" to play, \"help\" for more, or any Lua.\n"

// root is nimlab with no command: it runs -e, then a script, then the prompt.
func (s *session) root() *cobra.Command {
	root := &cobra.Command{Use: "nimlab", Args: cobra.ArbitraryArgs}
	flags := root.Flags()
	flags.SetInterspersed(false) // what follows a script's name is the script's
	code := flags.StringArrayP("execute", "e", nil, "run the Lua `CODE`; may be repeated")
	stay := flags.BoolP("interactive", "i", false, "open the prompt after -e or a script")
	version := flags.BoolP("version", "v", false, "print the version")
	root.RunE = func(c *cobra.Command, args []string) error {
		if *version {
			_, err := fmt.Fprintln(s.console, "nimlab", Version)
			return err
		}
		err := s.Job(limits.NewJob(c.Context()), func(job *limits.Job) error { return s.runAll(job, *code, args) })
		if _, exits := errors.AsType[*vm.Exit](err); exits || !*stay && len(*code)+len(args) > 0 {
			return err
		}
		if err != nil {
			s.console.Complain(err)
		}
		if s.console.Terminal() {
			fmt.Fprint(s.console, banner)
			err = nil
		} else if err != nil {
			err = repl.ErrReported
		}
		return cmp.Or((&repl.REPL{Console: s.console, VM: s.machine, Shell: s}).Run(limits.NewJob(c.Context())), err)
	}
	return root
}

func (s *session) runAll(job *limits.Job, code, args []string) error {
	for _, content := range code {
		if _, err := s.machine.Run(job, vm.Source{Name: "(command line)", Text: content}); err != nil {
			return err
		}
	}
	if len(args) == 0 {
		return nil
	}
	err := s.runFile(job, args)
	if missing, ok := err.(*loader.NotFoundError); ok && !strings.ContainsAny(args[0], `./\`) { //nolint:errorlint // not one from inside the script
		return usage("there is no command or script %q%s", args[0], cmp.Or(text.Suggest(args[0], commandNames()), missing.Hint))
	}
	return err
}
