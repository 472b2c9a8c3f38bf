package worker

import (
	"errors"
	"io"

	"nimlab/builtins/base/limits"
)

// ownClock says that a worker's stopwatch does not count its parent's work.
const ownClock = false

// A child in a browser, which has no processes, is a goroutine. It gets the same orders and has
// its own Lua states, but it shares the parent's memory limit, and only its job can stop it.
type child struct {
	stdin  io.Writer
	stdout io.Reader
	kill   func()
	ended  chan struct{}
}

func startChild(parent *limits.Job) (*child, error) {
	orders, stdin := io.Pipe()
	stdout, notes := io.Pipe()
	job, cancel := parent.Fork().Cancellable()
	job.Access, job.Meter = limits.FullAccess, nil // as in a new process: each order says what its script may ask
	c := &child{stdin: stdin, stdout: stdout, ended: make(chan struct{})}
	c.kill = func() {
		cancel(nil)
		_, _ = orders.Close(), notes.Close() // a pipe's Close cannot fail
	}
	go func() {
		defer close(c.ended)
		defer c.kill()
		_ = newServer(orders, notes).run(job) // it ends when the parent hangs up
	}()
	return c, nil
}

func (c *child) wait()              { <-c.ended }
func (*child) ranOutOfMemory() bool { return false }
func (*child) ending() string       { return "ended" }
func (*child) lastWords() string    { return "" }

// Serve is the main of a worker process, which cannot be started here.
func Serve(*limits.Job, io.Reader, io.Writer, io.Writer) error { return errors.ErrUnsupported }
