// Package repl is the prompt: line editing, echo, completion and progress bars.
package repl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// Console is the standard streams. The prompt, the moves of a game and io.read
// all read through it, so none of them reads ahead of the others.
type Console struct {
	out, errOut io.Writer
	terminal    bool // a person types, and sees the output
	colour      bool

	source  source
	in      *bufio.Reader
	lines   int // read so far
	pending []string
	restore func()

	mu   sync.Mutex
	tail []byte // output since the last newline
	bar  bar
}

// A source is standard input. want says how its next line should be asked for.
type source interface {
	io.Reader
	want(job *limits.Job, prompt func() string)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// NewConsole makes the console. Close it on every way out.
func NewConsole(in io.Reader, out, errOut io.Writer) *Console {
	capable := os.Getenv("TERM") != "dumb"
	c := &Console{out: out, errOut: errOut, terminal: isTerminal(in) && isTerminal(out), restore: func() {}}
	c.colour = capable && isTerminal(out) && os.Getenv("NO_COLOR") == ""
	c.bar.enabled = capable && isTerminal(errOut)
	c.source = &plainSource{in: in, console: c}
	if c.terminal && capable {
		descriptor := int(in.(*os.File).Fd())
		if state, err := term.GetState(descriptor); err == nil {
			c.source = &editor{in: in, console: c}
			c.restore = func() { _ = term.Restore(descriptor, state) } // the terminal may be gone
		}
	}
	c.in = bufio.NewReader(c.source)
	return c
}

// Close leaves the terminal as it was found. It is safe during a read.
func (c *Console) Close() { c.restore() }

// Terminal reports whether a person is typing and watching.
func (c *Console) Terminal() bool { return c.terminal }

// Colour reports whether output may be coloured.
func (c *Console) Colour() bool { return c.colour }

// Columns implements text.Screen: prose wraps on a terminal, and nowhere else.
func (c *Console) Columns() int { return columnsOf(c.out) }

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

// Write writes to standard output.
func (c *Console) Write(text []byte) (int, error) {
	const longestTail = 400
	c.mu.Lock()
	c.eraseBar()
	if newline := bytes.LastIndexByte(text, '\n'); newline >= 0 {
		c.tail = c.tail[:0]
		c.tail = append(c.tail, text[newline+1:min(len(text), newline+longestTail)]...)
	} else if len(c.tail) < longestTail {
		c.tail = append(c.tail, text[:min(len(text), longestTail)]...)
	}
	c.mu.Unlock()
	return c.out.Write(text)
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

// Stderr returns standard error.
func (c *Console) Stderr() io.Writer { return errorStream{c} }

type errorStream struct{ *Console }

func (e errorStream) Columns() int { return columnsOf(e.errOut) }

func (e errorStream) Write(text []byte) (int, error) {
	e.mu.Lock()
	e.eraseBar()
	e.mu.Unlock()
	return e.errOut.Write(text)
}

// Complain shows an error, and the line at which it arose.
func (c *Console) Complain(err error) {
	content := text.Clip(err.Error(), 4000)
	if excerpt := vm.Excerpt(err); excerpt != "" {
		content += "\n" + excerpt
	}
	if c.terminal && c.takeTail() != "" {
		content = "\n" + content
	}
	c.Note(content)
}

// Note writes a line to standard error.
func (c *Console) Note(content string) {
	_, _ = io.WriteString(c.Stderr(), text.Plain(content)+"\n") // there is nowhere left to complain
}

// Stdin returns standard input for a script. What the script wrote last serves as its prompt.
func (c *Console) Stdin(job *limits.Job) *bufio.Reader {
	c.source.want(job, nil)
	return c.in
}

// ReadLine reads one line, without its ending. It shows the prompt on a terminal only.
func (c *Console) ReadLine(job *limits.Job, prompt string) (string, error) {
	if len(c.pending) == 0 {
		c.source.want(job, func() string {
			if c.takeTail() != "" {
				_, _ = io.WriteString(c.out, "\n") // the read that follows will find a broken terminal
			}
			return prompt
		})
		line, err := c.readCapped()
		if err != nil {
			return "", err
		}
		c.pending = strings.Split(strings.TrimRight(line, "\r\n"), "\r") // a lone CR ends a line too
	}
	line := c.pending[0]
	c.pending = c.pending[1:]
	c.lines++
	return line, nil
}

// readCapped keeps no more of a line than shows that it is too long for Lua.
func (c *Console) readCapped() (string, error) {
	var line []byte
	for {
		piece, err := c.in.ReadSlice('\n')
		if len(line) <= vm.MaxSource {
			line = append(line, piece...)
		}
		if errors.Is(err, io.EOF) && len(line) > 0 {
			err = nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return string(line), err
		}
	}
}
