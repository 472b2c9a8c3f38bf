package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
)

// A command works in the shell and, in the same words, at the prompt.
type command struct {
	use, short, example string
	least, most         int // arguments; most is -1 for any number
	// setUp declares the flags, and returns what runs the command.
	setUp func(*session, *pflag.FlagSet) action
}

type action func(job *limits.Job, args []string) error

func (c *command) name() string {
	name, _, _ := strings.Cut(c.use, " ")
	return name
}

// commands lists the commands in the order of the help. Each has a file of its own.
func commands() []command {
	return slices.DeleteFunc([]command{
		learnCommand(), playCommand(), watchCommand(),
		verifyCommand(), tournamentCommand(), gradeCommand(), reportCommand(), replayCommand(),
		solveCommand(), valuesCommand(), positionsCommand(), periodCommand(), quotientCommand(), proveCommand(), plotCommand(),
		newCommand(), runCommand(), listCommand(), helpCommand(),
	}, func(c command) bool { return c.setUp == nil })
}

// Commands implements repl.Shell.
func (*session) Commands() map[string]bool {
	standsAlone := map[string]bool{}
	for _, c := range commands() {
		standsAlone[c.name()] = c.least == 0
	}
	return standsAlone
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name())
	}
	return names
}

// Command implements repl.Shell. What its flags set ends with it.
func (s *session) Command(job *limits.Job, words []string) error {
	defer func(before settings) { s.settings = before }(s.settings)
	return s.execute(job, words)
}

func (s *session) execute(job *limits.Job, args []string) error {
	root := s.tree()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	return root.ExecuteContext(job)
}

// tree builds the commands anew, so that no flag is left over from an earlier one.
func (s *session) tree() *cobra.Command {
	root := s.root()
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = true, true, true
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { fmt.Fprint(s.console, commandHelp(c)) })
	shared := root.PersistentFlags()
	shared.Func("seed", "fix all chance with the number `N`", s.setSeed)
	shared.Func("memory", "the memory limit: a `SIZE` such as 500MB (2GiB)", s.setMemory)
	shared.Func("move-time", "an opponent's `TIME` for a move (10s; verify, tournament: 1s)", s.setMoveTime)
	for _, c := range commands() {
		child := &cobra.Command{Use: c.use, Short: c.short, Example: c.example}
		run := c.setUp(s, child.Flags())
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
	if _, placed := err.(*vm.Error); err == nil || placed || errors.Is(err, repl.ErrReported) { //nolint:errorlint // only if it leads
		return err
	}
	return fmt.Errorf("%s: %w", c.name(), err)
}

func flagError(c *cobra.Command, err error) error {
	if name, ok := strings.CutPrefix(err.Error(), "unknown flag: "); ok {
		return usage("%s: there is no flag %s%s", c.Name(), name, text.SuggestOrList(name, flagNames(c)))
	}
	if _, word, ok := strings.Cut(err.Error(), "' in -"); ok && word[0] >= '0' && word[0] <= '9' {
		return usage("%s: -%s: a heap cannot be negative", c.Name(), word)
	}
	return usage("%s: %w", c.Name(), err)
}

func flagNames(c *cobra.Command) (names []string) {
	for _, flags := range []*pflag.FlagSet{c.LocalFlags(), c.InheritedFlags()} {
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	}
	return names
}

func (s *session) setSeed(text string) error {
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil || seed > game.MaxTokens || seed < -game.MaxTokens {
		return errors.New("want a whole number below 2^53")
	}
	s.machine.Seed(uint64(seed))
	s.seed = &seed
	return nil
}

func (s *session) setMemory(text string) (err error) {
	const least = 16 * limits.MiB
	memory, err := limits.ParseBytes(text)
	if err == nil && memory < least {
		err = fmt.Errorf("nimlab needs at least %v", least)
	}
	if err == nil {
		s.memory = memory
	}
	return err
}

func (s *session) setMoveTime(text string) error {
	limit, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || limit <= 0 {
		return errors.New("want a time with its unit, such as 200ms or 5s")
	}
	s.moveTime = min(limit, 1000*time.Hour) // so that adding to it cannot overflow
	return nil
}
