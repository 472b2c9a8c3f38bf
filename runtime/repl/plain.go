package repl

import (
	"io"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// A plainSource reads a pipe, a file or a dumb terminal. A read ends when its
// context does, and what arrives later is kept for the next.
type plainSource struct {
	in      io.Reader
	console *Console
	job     *limits.Job
	prompt  func() string

	started bool
	arrival chan arrival // of the read in progress
	ready   string
	err     error
}

type arrival struct {
	text string
	err  error
}

func (p *plainSource) want(job *limits.Job, prompt func() string) { p.job, p.prompt = job, prompt }

func (p *plainSource) Read(buffer []byte) (int, error) {
	if p.console.terminal && p.prompt != nil && p.ready == "" {
		_, _ = io.WriteString(p.console.out, p.prompt()) // the read will find a broken terminal
	}
	for p.ready == "" && p.err == nil {
		if p.arrival == nil {
			p.arrival = make(chan arrival, 1)
			go fetch(p.in, !p.started, p.arrival)
			p.started = true
		}
		select {
		case a := <-p.arrival:
			p.ready, p.err, p.arrival = a.text, a.err, nil
		case <-p.job.Done():
			return 0, p.job.Stopped()
		}
	}
	n := copy(buffer, p.ready)
	p.ready = p.ready[n:]
	if n > 0 {
		return n, nil
	}
	err := p.err
	if p.console.terminal {
		p.err = nil // a terminal can be read again after Ctrl-D
	}
	return 0, err
}

// fetch reads once. The first read also undoes a byte order mark.
func fetch(in io.Reader, first bool, to chan<- arrival) {
	buffer := make([]byte, 32<<10)
	n, err := in.Read(buffer)
	content := string(buffer[:n])
	if first && (strings.HasPrefix(content, "\xff\xfe") || strings.HasPrefix(content, "\xfe\xff")) {
		var rest []byte
		rest, err = io.ReadAll(in)
		content += string(rest)
	}
	if first {
		content = text.Decode(content)
	}
	to <- arrival{content, err}
}
