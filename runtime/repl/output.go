package repl

import (
	"bytes"
	"errors"
	"io"

	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
)

// An outputError is a write to standard output that failed.
type outputError struct {
	cause error
	shown bool
}

func (e *outputError) Error() string { return "cannot write the output: " + e.cause.Error() }
func (e *outputError) Unwrap() error { return e.cause }

// Write writes to standard output. Callers may ignore its error, since OutputError has it too.
func (c *Console) Write(output []byte) (int, error) {
	c.mu.Lock()
	c.eraseBar()
	c.extendTail(output)
	c.mu.Unlock()
	written, err := c.out.Write(output)
	if err != nil {
		return written, c.recordFailure(err)
	}
	return written, nil
}

func (c *Console) recordFailure(err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.failure == nil {
		c.failure = &outputError{cause: loader.WithoutPath(err)} // which is only /dev/stdout
	}
	return c.failure
}

// OutputError returns nil if all output has been written. Otherwise it says why
// not, or returns ErrReported if Complain has shown that already.
func (c *Console) OutputError() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.failure == nil:
		return nil
	case c.failure.shown:
		return session.ErrReported
	}
	return c.failure
}

// extendTail keeps the start of the unfinished last line of output.
func (c *Console) extendTail(output []byte) {
	const longestTail = 400
	if newline := bytes.LastIndexByte(output, '\n'); newline >= 0 {
		c.tail, output = c.tail[:0], output[newline+1:]
	}
	c.tail = append(c.tail, output[:min(len(output), longestTail-len(c.tail))]...)
}

// takeTail returns the unfinished last line of output, and forgets it.
func (c *Console) takeTail() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseBar()
	tail := string(c.tail)
	c.tail = c.tail[:0]
	return tail
}

// Clear clears the screen, if there is one.
func (c *Console) Clear() {
	if c.watched && c.bar.enabled {
		_, _ = io.WriteString(c.out, "\x1b[H\x1b[2J") // the next write will find a broken terminal
	}
}

// Stderr returns standard error, which is a text.Screen too.
func (c *Console) Stderr() io.Writer { return errorStream{c} }

type errorStream struct{ console *Console }

func (e errorStream) Columns() int { return columnsOf(e.console.errOut) }

func (e errorStream) Write(output []byte) (int, error) {
	e.console.mu.Lock()
	e.console.eraseBar()
	e.console.mu.Unlock()
	return e.console.errOut.Write(output)
}

// Complain shows an error, and the line at which it arose. It shows nothing for nil or ErrReported.
func (c *Console) Complain(err error) {
	if err == nil || errors.Is(err, session.ErrReported) {
		return
	}
	if failure, ok := errors.AsType[*outputError](err); ok {
		c.mu.Lock()
		failure.shown = true
		c.mu.Unlock()
	}
	if c.terminal && c.takeTail() != "" {
		text.Say(c.Stderr(), "")
	}
	text.Say(c.Stderr(), "%s", text.Clip(err.Error(), 4000))
	if excerpt := vm.Excerpt(err); excerpt != "" { // code is not wrapped
		_, _ = io.WriteString(c.Stderr(), text.Plain(excerpt)+"\n") // there is nowhere left to complain
	}
}
