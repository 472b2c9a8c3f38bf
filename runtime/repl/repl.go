// Package repl is the prompt and the console that it runs on.
//
// The REPL reads a line, tells a command from Lua, and runs it. It knows no command
// itself: a Shell supplies them. The Console is the standard streams, with line
// editing, history and a progress bar where they are a terminal.
package repl

import (
	"errors"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

// Shell is what the prompt needs from the program around it.
type Shell interface {
	// Commands describes each command, by its name.
	Commands() map[string]Command
	// Execute runs one command line.
	Execute(job *limits.Job, words []string) error
	// Arguments lists what could come next in a command, given the word before and the start of this one.
	Arguments(command, previous, word string) []string
	// Job calls run with a job that is within the limits, and that Ctrl-C stops.
	Job(job *limits.Job, run func(*limits.Job) error) error
}

// Command is what the prompt must know to tell a command from Lua that starts with the same word.
type Command struct {
	// StandsAlone says that it needs no arguments.
	StandsAlone bool
	// Yields says that any line which is Lua stays Lua, if a global has the command's name.
	Yields bool
}

// REPL reads commands and Lua, and runs them.
type REPL struct {
	Console *Console
	VM      *vm.VM
	Shell   Shell
}

// errLeave says that the input has ended, or has said quit.
var errLeave = errors.New("leave")

// Run reads until the input ends, or says quit. It shows each error and carries
// on. On a pipe, any error on the way makes it return ErrReported.
func (r *REPL) Run(job *limits.Job) (failed error) {
	for {
		err := r.runNext(job)
		if _, exits := errors.AsType[*vm.Exit](err); exits || job.Err() != nil {
			return err
		}
		if errors.Is(err, errLeave) {
			return failed
		}
		r.Console.Complain(err)
		if err != nil && !r.Console.terminal {
			failed = ErrReported
		}
	}
}

// runNext reads one command or statement, and runs it.
func (r *REPL) runNext(job *limits.Job) error {
	line, err := r.readLine(job, "nimlab> ")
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
		r.remember(line)
		return errLeave
	case r.isCommand(job, trimmed):
		r.remember(line)
		return r.runCommand(job, trimmed)
	case trimmed[0] == '=': // as in lua5.1
		line = trimmed[1:]
	}
	firstLine := r.Console.linesRead - strings.Count(line, "\n")
	return r.runLua(job, vm.Source{Name: "stdin", Text: line, FirstLine: firstLine})
}

// readLine reads at the prompt, with completion. A statement that is recalled
// from the history comes whole, with its newlines.
func (r *REPL) readLine(job *limits.Job, prompt string) (line string, err error) {
	e, editing := r.Console.source.(*editor)
	switch {
	case editing:
		complete := completer(func(line string) (string, []string) { return r.complete(job, line) })
		e.complete.Store(&complete)
		defer e.complete.Store(nil)
		line, err = r.Console.ReadLine(job, prompt)
		r.Console.linesRead += strings.Count(line, string(lineBreak))
		return strings.ReplaceAll(line, string(lineBreak), "\n"), err
	case r.Console.terminal: // without the editor Ctrl-C is a signal, which needs a job to stop
		err = r.Shell.Job(job, func(job *limits.Job) (err error) {
			line, err = r.Console.ReadLine(job, prompt)
			return err
		})
		return line, err
	}
	return r.Console.ReadLine(job, prompt)
}

// remember adds what was typed to the history, if there is one.
func (r *REPL) remember(typed string) {
	if e, editing := r.Console.source.(*editor); editing {
		e.remember(typed)
	}
}
