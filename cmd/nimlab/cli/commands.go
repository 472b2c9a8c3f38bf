package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
)

// A command works in the shell and, in the same words, at the prompt.
type command struct {
	// use is the name and the arguments. Tab completes what the words in capitals stand for.
	use string
	// short and example are for the help.
	short, example string
	// least and most bound the number of arguments; most is -1 for any number.
	least, most int
	// setUp declares the flags, and returns what runs the command.
	setUp func(*session, *pflag.FlagSet) action
}

// An action runs a command, once its flags have been read.
type action func(job *limits.Job, args []string) error

func (c *command) name() string {
	name, _, _ := strings.Cut(c.use, " ")
	return name
}

// commands lists the commands in the order of the help. Each has a file of its own.
func commands() []command {
	return []command{
		learnCommand(), playCommand(), againCommand(), watchCommand(),
		verifyCommand(), tournamentCommand(), gradeCommand(), reportCommand(), replayCommand(),
		solveCommand(), valuesCommand(), positionsCommand(), periodCommand(), quotientCommand(), proveCommand(), plotCommand(),
		newCommand(), runCommand(), listCommand(), completionCommand(), helpCommand(),
	}
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name())
	}
	return names
}

// Commands implements repl.Shell.
func (s *session) Commands() map[string]repl.Command { return s.promptCommands }

func describeCommands() map[string]repl.Command {
	described := map[string]repl.Command{}
	for _, c := range commands() {
		described[c.name()] = repl.Command{StandsAlone: c.least == 0, Yields: yields(c.name())}
	}
	return described
}

// Execute implements repl.Shell. What a command's flags set ends with the command.
func (s *session) Execute(job *limits.Job, words []string) error {
	before := s.settings
	s.restoreChance = nil
	defer func() {
		if s.restoreChance != nil {
			s.restoreChance()
		}
		s.settings = before
	}()
	return execute(job, s.tree(commands()), words)
}

// executeFromShell runs nimlab's own command line. If that starts with a script, no later word can be a command.
func (s *session) executeFromShell(job *limits.Job, args []string) error {
	offered := commands()
	if first := s.firstArgument(args); first == standardInput || meansOwnScript(job, first) {
		offered = nil
	}
	root := s.tree(offered)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		s.offerCompletions(root)
	}
	return execute(job, root, args)
}

// firstArgument returns the first word that is not one of nimlab's own flags or their values, or "".
func (s *session) firstArgument(args []string) string {
	root := s.tree(nil)
	flags := root.Flags()
	flags.AddFlagSet(root.PersistentFlags())
	if err := flags.ParseAll(args, func(*pflag.Flag, string) error { return nil }); err != nil {
		return "" // cobra will meet the same flag, and report it if no command has it either
	}
	return flags.Arg(0)
}

func execute(job *limits.Job, root *cobra.Command, args []string) error {
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	return root.ExecuteContext(job)
}

// tree builds some commands anew, so that no flag is left over from an earlier run.
func (s *session) tree(offered []command) *cobra.Command {
	root := s.root()
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = true, true, true
	root.SetOut(s.console)
	root.SetErr(s.console.Stderr())
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { fmt.Fprint(s.console, commandHelp(c, s.console.Columns())) })
	s.addSettingFlags(root.PersistentFlags())
	s.noteRepeats(root.PersistentFlags())
	for _, c := range offered {
		child := &cobra.Command{Use: c.use, Short: c.short, Example: c.example}
		run := c.setUp(s, child.Flags())
		s.noteRepeats(child.Flags())
		child.RunE = func(child *cobra.Command, args []string) error {
			if len(args) < c.least || c.most >= 0 && len(args) > c.most {
				return usage("usage: %s", c.use)
			}
			return c.sign(s.Job(limits.NewJob(child.Context()), func(job *limits.Job) error { return run(job, args) }))
		}
		if c.name() == "help" {
			root.SetHelpCommand(child)
		}
		root.AddCommand(child)
	}
	return root
}

// sign puts the command's name before an error that names no place of its own.
func (c *command) sign(err error) error {
	_, placed := err.(*vm.Error) //nolint:errorlint // only if its place starts the message
	if err == nil || placed || errors.Is(err, repl.ErrReported) {
		return err
	}
	return fmt.Errorf("%s: %w", c.name(), err)
}
