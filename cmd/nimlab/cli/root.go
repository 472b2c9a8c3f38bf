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
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
)

const tagline = "a Lua playground for Nim-like games"

func init() {
	cobra.MousetrapHelpText = "" // on Windows a double click opens the prompt, which cobra would refuse
}

// root is nimlab with no command: it runs -e, then a script, then the prompt.
func (s *shell) root() *cobra.Command {
	root := &cobra.Command{Use: "nimlab [FILE.lua [ARG...]]", Short: tagline, Args: cobra.ArbitraryArgs}
	flags := root.Flags()
	flags.SetInterspersed(false) // what follows a script's name is the script's
	code := flags.StringArrayP("execute", "e", nil, "run the Lua `CODE`; may be repeated")
	interactive := flags.BoolP("interactive", "i", false, "open the prompt after -e or a script")
	showVersion := flags.BoolP("version", "v", false, "print the version")
	root.RunE = func(c *cobra.Command, args []string) error {
		if *showVersion {
			fmt.Fprintln(s.Console, "nimlab", version())
			return nil
		}
		job := limits.NewJob(c.Context())
		if len(*code)+len(args) == 0 {
			return s.prompt(job)
		}
		err := s.Job(job, func(job *limits.Job) error { return s.runAll(job, *code, args) })
		if _, exits := errors.AsType[*vm.Exit](err); exits || !*interactive {
			return err
		}
		s.Console.Complain(err)
		if err != nil && !s.Console.Terminal() { // as after any error on a pipe, the run goes on but fails
			return cmp.Or(s.prompt(job), session.ErrReported)
		}
		return s.prompt(job)
	}
	return root
}

// prompt runs the prompt until its input ends.
func (s *shell) prompt(job *limits.Job) error {
	if s.Console.Terminal() {
		text.Say(s.Console, "nimlab %s, %s.", version(), tagline)
		text.Say(s.Console, `Type "learn" for lessons, "play scripts/smart_ai.lua", "help", or any Lua.`)
	}
	return s.Prompt(job, s)
}

// runAll runs the code given with -e, and then the script that args name, if any.
func (s *shell) runAll(job *limits.Job, code, args []string) error {
	for _, statements := range code {
		if err := s.RunCode(job, statements); err != nil {
			return err
		}
	}
	if len(args) == 0 {
		return nil
	}
	err := s.RunFile(job, args)
	missing, ok := err.(*loader.NotFoundError) //nolint:errorlint // not one from inside the script
	if ok && !strings.ContainsAny(args[0], `./\`) {
		return session.Usage("there is no command or script %q%s", args[0], cmp.Or(text.Suggest(args[0], CommandNames()), missing.Hint))
	}
	return err
}
