// Package cli is nimlab's command line. It reads the words of a command, finds the
// scripts that they name, and gives them a Lua state, limits and a console. The same
// commands serve the shell and the prompt.
//
// Each command has a file of its name, and a line in commands.go. The main other files are:
//
//   - a run of the program: main.go, root.go (nimlab with no command), session.go, signals.go
//   - describing it: version.go, manual.go (man pages)
//   - reading a command line: commands.go, flags.go, numbers.go, setup.go (rules, heaps and
//     opponents), scripts.go, entrants.go, yield.go (the user's own names), arguments.go (completion)
//   - what the analysis commands share: analysis.go, explain.go, resume.go
//   - writing results: outputs.go (--format and -o), files.go
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
)

// Exit statuses. A signal gives 128 and its number.
const (
	statusFailed = 1
	statusUsage  = 2
	statusSignal = 128
)

// usageError is a command line that makes no sense.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usage(format string, values ...any) error { return usageError{fmt.Errorf(format, values...)} }

// Main runs one command line, and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	job := limits.NewJob(ctx)
	if slices.Equal(args, []string{worker.Argument}) {
		fmt.Fprintln(stderr, worker.Serve(job, stdin, stdout, stderr))
		return statusFailed
	}
	console := repl.NewConsole(stdin, stdout, stderr)
	defer console.Close()
	s := newSession(console)
	defer s.temporaries.removeAll()
	fatal, err := s.interrupts.during(func() error { return s.executeFromShell(job, args) })
	if fatal != 0 {
		return statusSignal + int(fatal)
	}
	status := s.status(err)
	if lost := console.OutputError(); lost != nil {
		console.Complain(lost)
		return cmp.Or(status, statusFailed)
	}
	return status
}

// status shows an error, and returns the exit status for it.
func (s *session) status(err error) int {
	if exit, ok := errors.AsType[*vm.Exit](err); ok {
		return exit.Status
	}
	s.console.Complain(err)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case misused:
		return statusUsage
	case errors.Is(err, limits.ErrInterrupted):
		return statusSignal + int(syscall.SIGINT)
	}
	return statusFailed
}
