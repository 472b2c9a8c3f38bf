package repl

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

// A source is standard input: an editor or a plainSource.
type source interface {
	io.Reader
	// prepare says for which job the next reads are made, and what prompt they show
	// if they must wait for a person. With a nil prompt, the last output serves as one.
	prepare(job *limits.Job, prompt func() string)
}

// Stdin returns standard input for a script. What the script wrote last serves as its prompt.
func (c *Console) Stdin(job *limits.Job) *bufio.Reader {
	c.source.prepare(job, nil)
	return c.in
}

// ReadLine reads one line, without its ending. It shows the prompt on a terminal only.
func (c *Console) ReadLine(job *limits.Job, prompt string) (string, error) {
	if len(c.pending) == 0 {
		c.source.prepare(job, func() string {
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
	c.linesRead++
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
