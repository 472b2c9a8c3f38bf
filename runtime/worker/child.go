//go:build !js

package worker

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// ownClock says that a worker's stopwatch does not count its parent's work.
const ownClock = true

// runtimeGaveUp is the exit status with which Go ends a program that cannot have more
// memory or stack. A worker has no other way to that status.
const runtimeGaveUp = 2

// A child is a worker as the operating system runs it.
type child struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  io.Reader
	stderr  errorLog
}

// An errorLog keeps the start of a worker's standard error, without its heartbeat.
type errorLog struct{ capped }

func (w *errorLog) Write(text []byte) (int, error) {
	_, err := w.capped.Write(bytes.Trim(text, "\x00"))
	return len(text), err
}

// startChild runs this program again, as a worker that dies with job.
func startChild(job *limits.Job) (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{command: exec.CommandContext(job, self, Argument)}
	c.command.Env, c.command.Stderr, c.command.SysProcAttr = []string{}, &c.stderr, attributes()
	var stdinErr, stdoutErr error
	c.stdin, stdinErr = c.command.StdinPipe()
	c.stdout, stdoutErr = c.command.StdoutPipe()
	if err := cmp.Or(stdinErr, stdoutErr); err != nil {
		return nil, err
	}
	return c, launch(c.command)
}

func (c *child) kill() { _ = c.command.Process.Kill() } // it may have ended already

// wait waits for a child that has been killed. The methods after it may then be called.
func (c *child) wait() { _, _ = c.stdin.Close(), c.command.Wait() } // it is meant to end badly

func (c *child) ranOutOfMemory() bool { return c.command.ProcessState.ExitCode() == runtimeGaveUp }

func (c *child) ending() string { return c.command.ProcessState.String() }

func (c *child) lastWords() string { return text.Line(string(c.stderr.capped), 200) }

// Serve is the worker's main. It returns once its parent has gone, even if a script still runs.
func Serve(job *limits.Job, in io.Reader, out, heartbeat io.Writer) error {
	runtime.GOMAXPROCS(1)
	if err := confine(); err != nil {
		return fmt.Errorf("cannot cap the worker's memory: %w", err)
	}
	// Left to Go, these would end it with the status that means a lack of memory.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGSEGV)
	s := newServer(in, out)
	job.Memory = limits.Memory{Limit: memoryLimit, Remedy: " for each opponent here"}
	job.Stuck = func() { _ = s.send(&note{Stuck: true}) } // which has the parent kill it
	job, stop := job.Guard()
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- s.run(job) }()
	for beat := time.Tick(time.Second); ; {
		select {
		case err := <-ended:
			return err
		case received := <-signals:
			return errors.New(received.String())
		case <-beat: // a write is the one portable way to learn that the parent has died
			if _, err := heartbeat.Write([]byte{0}); err != nil {
				return err
			}
		}
	}
}
