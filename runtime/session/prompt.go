package session

import (
	"errors"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

// Shell is the commands. The prompt knows none itself.
type Shell interface {
	// Commands describes each command, by its name.
	Commands() map[string]Command
	// Execute runs one command line.
	Execute(job *limits.Job, words []string) error
	// Arguments lists what could come next in a command, given the word before and the start of this one.
	Arguments(command, previous, word string) []string
}

// Command is what the prompt must know to tell a command from Lua that starts with the same word.
type Command struct {
	// StandsAlone says that it needs no arguments.
	StandsAlone bool
}

// A prompt reads commands and Lua, and runs them.
type prompt struct {
	*Session
	shell    Shell
	commands map[string]Command // the shell's
}

// MainPrompt asks for a new command or statement.
const MainPrompt = "nimlab> "

// errLeave says that the input has ended, or has said quit.
var errLeave = errors.New("leave")

// Prompt reads until the input ends, or says quit. It shows each error and carries
// on. On a pipe, any error on the way makes it return ErrReported.
func (s *Session) Prompt(job *limits.Job, shell Shell) (failed error) {
	s.AtPrompt = true
	if s.Console.Terminal() {
		s.Host.OpenPrompt()
	}
	p := prompt{s, shell, shell.Commands()}
	for {
		err := p.runNext(job)
		if _, exits := errors.AsType[*vm.Exit](err); exits || job.Err() != nil {
			return err
		}
		if errors.Is(err, errLeave) {
			return failed
		}
		s.Console.Complain(err)
		if err != nil && !s.Console.Terminal() {
			failed = ErrReported
		}
	}
}

// runNext reads one command or statement, and runs it.
func (p prompt) runNext(job *limits.Job) error {
	line, err := p.readLine(job, MainPrompt)
	if errors.Is(err, limits.ErrInterrupted) {
		return nil
	} else if err != nil {
		return errLeave
	}
	trimmed := strings.TrimSpace(line)
	word := strings.TrimSuffix(strings.ToLower(trimmed), "()")
	switch {
	case word == "" || strings.HasPrefix(word, "#!"):
		return nil
	case word == "quit" || word == "exit":
		p.remember(line)
		return errLeave
	case p.isCommand(trimmed):
		p.remember(line)
		return p.runCommand(job, trimmed)
	case trimmed[0] == '=': // as in lua5.1
		line = trimmed[1:]
	}
	firstLine := p.Console.LinesRead() - strings.Count(line, "\n")
	return p.runLua(job, vm.Source{Name: "stdin", Text: line, FirstLine: firstLine})
}

func (p prompt) readLine(job *limits.Job, shown string) (line string, err error) {
	if editor := p.Console.Editor(); editor != nil {
		return editor.ReadStatement(job, shown, p.complete)
	}
	if !p.Console.Terminal() {
		return p.Console.ReadLine(job, shown)
	}
	err = p.Job(job, func(job *limits.Job) (err error) { // without an editor Ctrl-C is a signal, which needs a job to stop
		line, err = p.Console.ReadLine(job, shown)
		return err
	})
	return line, err
}

// remember adds what was typed to the history, if there is one.
func (s *Session) remember(typed string) {
	if editor := s.Console.Editor(); editor != nil {
		editor.Remember(typed)
	}
}
