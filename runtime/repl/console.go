// Package repl is the console that the prompt runs on: the standard streams, with line
// editing, history and a progress bar where they are a terminal.
package repl

import (
	"bufio"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// Console is the standard streams. The prompt, the moves of a game and io.read
// all read through it, so none of them reads ahead of the others. All output goes
// through it too, so it knows when a progress bar must be erased, and whether a
// write has failed.
type Console struct {
	out, errOut io.Writer
	terminal    bool // a person types, and sees the output
	watched     bool // the output goes to a terminal, wherever the input comes from
	colour      bool

	source    source
	in        *bufio.Reader // reads source
	linesRead int
	pending   []string // lines that were read from in and have not been asked for
	restore   func()   // puts the terminal back as it was

	mu      sync.Mutex // guards the rest
	tail    []byte     // output since the last newline
	bar     bar
	failure *outputError // of the first write that failed
}

// NewConsole makes the console. Close it on every way out.
func NewConsole(in io.Reader, out, errOut io.Writer) *Console {
	capable := os.Getenv("TERM") != "dumb"
	c := &Console{out: out, errOut: errOut, watched: isTerminal(out), restore: func() {}}
	c.terminal = c.watched && isTerminal(in)
	c.colour = capable && c.watched && os.Getenv("NO_COLOR") == "" && obeysEscapeCodes(out.(*os.File))
	c.bar.enabled = capable && isTerminal(errOut) && obeysEscapeCodes(errOut.(*os.File))
	c.source = &plainSource{in: in, console: c}
	if c.terminal && capable {
		c.useEditor(int(in.(*os.File).Fd()))
	}
	c.in = bufio.NewReader(c.source)
	return c
}

// Close leaves the terminal as it was found. It is safe during a read.
func (c *Console) Close() { c.restore() }

// Terminal reports whether a person is typing and watching.
func (c *Console) Terminal() bool { return c.terminal }

// Watched reports whether a person sees the output, wherever the input comes from.
func (c *Console) Watched() bool { return c.watched }

// LinesRead counts the lines of input so far.
func (c *Console) LinesRead() int { return c.linesRead }

// Colour reports whether output may be coloured.
func (c *Console) Colour() bool { return c.colour }

// Columns implements text.Screen: prose wraps on a terminal, and nowhere else.
func (c *Console) Columns() int { return columnsOf(c.out) }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// columnsOf returns the width of a terminal, or 0 for any other stream and for a terminal of unknown size.
func columnsOf(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return columns
}
