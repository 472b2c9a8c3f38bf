// Package cli is nimlab's commands. Each declares its flags, turns them into a request
// to the session or to package lab, and prints the result. The same commands serve the
// shell, the prompt and the playground, so nothing here needs a terminal or a process.
package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/session"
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
	setUp func(*shell, *pflag.FlagSet) action
}

// An action runs a command, once its flags have been read.
type action func(job *limits.Job, args []string) error

func (c *command) name() string {
	name, _, _ := strings.Cut(c.use, " ")
	return name
}

// commands lists the commands in the order of the help.
func commands() []command {
	return []command{
		{"learn [N|FILE]", "short lessons, from the first game on", "learn 1", 0, 1, learnCommand},
		{"play [OPPONENT] [RULES] [HEAP...]", "you against a script (smart_ai)",
			"play smart_ai:easy nim 3 4 5 --second (play human is for two people)", 0, -1, playCommand},
		{"again", "your last game, with the seats swapped", "", 0, 0, againCommand},
		{"watch A B [RULES] [HEAP...]", "two scripts, move by move", "watch random smart_ai kayles", 2, -1, watchCommand},

		{"verify OPPONENT [RULES] [HEAP...]", "test it in every reachable position", "verify nim_sum marienbad", 1, -1, verifyCommand},
		{"try OPPONENT [RULES] [HEAP...]", "ask it for one move", `try naive nim 3 4 5 --after "a2; b1"`, 1, -1, tryCommand},
		{"compare OPPONENT OPPONENT [RULES] [HEAP...]", "which of two is stronger", "compare mcts:100 mcts:20 nim", 2, -1, compareCommand},
		{"tournament OPPONENT|FOLDER|FILE.zip...", "every pair, from both seats", "tournament naive four random -o cup.json", 1, -1, tournamentCommand},
		{"grade OPPONENT|FOLDER|FILE.zip...", "score each script in every position",
			"grade class.zip --assignment hw.lua -o grades.csv --feedback feedback", 1, -1, gradeCommand},
		{"report FILE.json", "a saved tournament's table or web page", "report cup.json -o cup.html", 1, 1, reportCommand},
		{"replay FILE.json [ID]", "one game of a saved tournament", "replay cup.json 3", 1, 2, replayCommand},

		{"solve [RULES] [HEAP...]", "who wins, with which moves, and why", "solve kayles 1e15 77", 0, -1, solveCommand},
		{"values RULES BOUND...", "Grundy values, or else outcomes", "values 0.77 100", 1, -1, valuesCommand},
		{"positions RULES BOUND...", "the P-positions", "positions wythoff 30 30 --sorted", 1, -1, positionsCommand},
		{"period RULES [LIMIT]", "where the values of one heap repeat", "period kayles", 0, -1, periodCommand},
		{"quotient RULES [LIMIT]", "the misère quotient, which solves sums", "quotient kayles", 0, -1, quotientCommand},
		{"prove RULES [HEAP...]", "the P-positions, proved for all sizes", "prove st_wythoff:2,2 --misere -o automaton.dot", 1, -1, proveCommand},
		{"plot RULES BOUND...", "a picture, in the terminal or a file", "plot wythoff 300 300 --heat -o heat.png", 1, -1, plotCommand},

		{"new opponent|rules|assignment|meta [NAME]", "write a working NAME.lua to start from", "new opponent mine", 1, 2, newCommand},
		{"edit OPPONENT|RULES", "open a script in your editor", "edit smart_ai", 1, 1, editCommand},
		{"run FILE.lua [ARG...]", "run a Lua script", "run fusc_terms", 1, -1, runCommand},
		{"list", "the bundled scripts", "", 0, 0, listCommand},
		{"clear", "clear the screen", "", 0, 0, clearCommand},
		{"completion bash|zsh|fish", "Tab completion for your shell", "completion bash", 1, 1, completionCommand},
		{"help [TOPIC]", "a command, term, builtin or script", "help nim-sum", 0, -1, helpCommand},
	}
}

// A shell is a session with the commands. It implements session.Shell.
type shell struct{ *session.Session }

// Run runs nimlab's own command line in a new session. With no words, that is the prompt.
func Run(job *limits.Job, host session.Host, args []string) error {
	s := &shell{session.New(host)}
	switch {
	case len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd):
		return execute(job, s.completingTree(), args)
	case s.runsStandardInput(args): // cobra would pass over the "-", and take a later word for a command
		return execute(job, s.tree(nil), args)
	}
	return s.Execute(job, args)
}

func (*shell) Commands() map[string]session.Command {
	described := map[string]session.Command{}
	for _, c := range commands() {
		described[c.name()] = session.Command{StandsAlone: c.least == 0}
	}
	return described
}

func (s *shell) Execute(job *limits.Job, words []string) error {
	return execute(job, s.tree(words), words)
}

// runsStandardInput reports whether "-" is the first word that is not one of nimlab's own flags or their values.
func (s *shell) runsStandardInput(args []string) bool {
	if !slices.Contains(args, session.StandardInput) {
		return false
	}
	root := s.tree(nil)
	flags := root.Flags()
	flags.AddFlagSet(root.PersistentFlags())
	// After an error cobra will meet the same flag, and report it if no command has it either.
	err := flags.ParseAll(args, func(*pflag.Flag, string) error { return nil })
	return err == nil && flags.Arg(0) == session.StandardInput
}

func execute(job *limits.Job, root *cobra.Command, args []string) error {
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	return root.ExecuteContext(job)
}

// tree builds nimlab with the commands that are among the words of a command line, as no
// other could run. It builds them anew, so that no flag is left over from an earlier run.
func (s *shell) tree(words []string) *cobra.Command {
	root := s.root()
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = true, true, true
	root.SetOut(s.Console)
	root.SetErr(s.Console.Stderr())
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { fmt.Fprint(s.Console, commandHelp(c, s.Console.Columns())) })
	settingFlags(s, root.PersistentFlags())
	s.noteRepeats(root.PersistentFlags())
	for _, c := range commands() {
		if !slices.Contains(words, c.name()) {
			continue
		}
		child := &cobra.Command{Use: c.use, Short: c.short, Example: c.example}
		run := c.setUp(s, child.Flags())
		s.noteRepeats(child.Flags())
		child.RunE = func(child *cobra.Command, args []string) error {
			if len(args) < c.least || c.most >= 0 && len(args) > c.most {
				return session.Usage("usage: %s", c.use)
			}
			err := s.runAction(child, words, func(job *limits.Job) error { return run(job, args) })
			if s.Rerunning() { // the run that has begun to watch will show it
				return err
			}
			return nameInError(child, err)
		}
		if c.name() == "help" {
			root.SetHelpCommand(child)
		}
		root.AddCommand(child)
	}
	return root
}

// runAction runs a command in a job of its own, as --watch and --profile say.
func (s *shell) runAction(c *cobra.Command, words []string, run func(*limits.Job) error) error {
	parent := limits.NewJob(c.Context())
	switch {
	case isSet(c.Flags(), "watch") && !s.Rerunning():
		complain := func(err error) { s.Console.Complain(nameInError(c, err)) }
		return s.Rerun(parent, func() error { return s.Execute(parent, words) }, complain)
	case isSet(c.Flags(), "profile"):
		return s.Job(parent, func(job *limits.Job) error { return s.Profiled(job, run) })
	}
	return s.Job(parent, run)
}

// nameInError puts the command's name before an error that names no place of its own.
func nameInError(c *cobra.Command, err error) error {
	_, placed := err.(*vm.Error) //nolint:errorlint // only if its place starts the message
	if err == nil || placed || errors.Is(err, session.ErrReported) {
		return err
	}
	return fmt.Errorf("%s: %w", c.Name(), err)
}

// CommandNames lists the names of the commands.
func CommandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name())
	}
	return names
}
