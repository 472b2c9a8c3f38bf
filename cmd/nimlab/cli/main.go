// Package cli is the host: it reads command lines, finds scripts, and gives
// them a Lua state, limits and a console. One command tree serves the shell and the prompt.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/repl"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
)

// Version is what --version prints.
const Version = "0.1.0"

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

	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	done := make(chan error, 1)
	go func() { done <- s.execute(job, args) }()
	for {
		select {
		case err := <-done:
			return s.status(err)
		case received := <-signals:
			if received != os.Interrupt || !s.interrupt() {
				return statusSignal + int(received.(syscall.Signal))
			}
		}
	}
}

// status shows an error, and returns the exit status for it.
func (s *session) status(err error) int {
	if exit, ok := errors.AsType[*vm.Exit](err); ok {
		return exit.Status
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, repl.ErrReported) {
		s.console.Complain(err)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return statusUsage
	}
	if errors.Is(err, limits.ErrInterrupted) {
		return statusSignal + int(syscall.SIGINT)
	}
	return statusFailed
}
