// Package system is the host of a session on an operating system. It has what a web
// page lacks: the terminal, signals, files that are replaced whole, and picture files.
// Main is also where a worker process starts.
package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/present/picturefile"
	"nimlab/builtins/present/plot"
	"nimlab/runtime/repl"
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
)

// Exit statuses. A signal gives 128 and its number.
const (
	statusFailed = 1
	statusUsage  = 2
	statusSignal = 128
)

// Host implements session.Host.
type Host struct {
	interrupts
	console     *repl.Console
	temporaries temporaries
}

// NewHost returns a host on some standard streams.
func NewHost(stdin io.Reader, stdout, stderr io.Writer) *Host {
	return &Host{console: repl.NewConsole(stdin, stdout, stderr)}
}

// Main lets run handle one command line, and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, run func(*limits.Job, session.Host, []string) error) int {
	job := limits.NewJob(ctx)
	if slices.Equal(args, []string{worker.Argument}) {
		fmt.Fprintln(stderr, worker.Serve(job, stdin, stdout, stderr))
		return statusFailed
	}
	h := NewHost(stdin, stdout, stderr)
	defer h.console.Close()
	defer h.temporaries.removeAll()
	fatal, err := h.during(func() error { return run(job, h, args) })
	if fatal != 0 {
		return statusSignal + int(fatal)
	}
	status := h.status(err)
	if lost := h.console.OutputError(); lost != nil {
		h.console.Complain(lost)
		return cmp.Or(status, statusFailed)
	}
	return status
}

// status shows an error, and returns the exit status for it.
func (h *Host) status(err error) int {
	if exit, ok := errors.AsType[*vm.Exit](err); ok {
		return exit.Status
	}
	h.console.Complain(err)
	_, misused := errors.AsType[session.UsageError](err)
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

// Console implements session.Host.
func (h *Host) Console() session.Console { return h.console }

// WritePicture implements session.Host.
func (h *Host) WritePicture(name string, chart *plot.Chart) error {
	return h.WriteFile(name, func(out io.Writer) error { return picturefile.Write(out, name, chart) })
}
