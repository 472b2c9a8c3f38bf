package repl

import (
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// A plainSource reads a pipe, a file or a dumb terminal. A read gives up when its
// job stops, and what arrives later is kept for the next.
type plainSource struct {
	in      io.Reader
	console *Console
	job     *limits.Job
	prompt  func() string

	awaited chan arrival // the result of the read in progress, or nil
	ready   arrival      // what has arrived and not been handed on
}

// An arrival is the result of one read.
type arrival struct {
	bytes []byte
	err   error
}

// prepare also settles, at the first read, what the input is. If the prompt or a game
// reads first it is text, and is decoded as an editor saved it. If a script does, it
// gets the very bytes. Typing needs no decoding, and may go on after its end.
func (p *plainSource) prepare(job *limits.Job, prompt func() string) {
	if first := p.job == nil; first && prompt != nil && !isTerminal(p.in) {
		p.in = text.NewDecoder(p.in)
	}
	p.job, p.prompt = job, prompt
}

func (p *plainSource) Read(buffer []byte) (int, error) {
	if p.console.terminal && p.prompt != nil && len(p.ready.bytes) == 0 {
		_, _ = io.WriteString(p.console.out, p.prompt()) // the read will find a broken terminal
	}
	for len(p.ready.bytes) == 0 && p.ready.err == nil {
		if err := p.await(); err != nil {
			return 0, err
		}
	}
	if len(p.ready.bytes) > 0 {
		n := copy(buffer, p.ready.bytes)
		p.ready.bytes = p.ready.bytes[n:]
		return n, nil
	}
	err := p.ready.err
	if p.console.terminal {
		p.ready.err = nil // a terminal can be read again after Ctrl-D
	}
	return 0, err
}

// await waits for one read, which runs on a goroutine of its own since it cannot be cancelled.
func (p *plainSource) await() error {
	if p.awaited == nil {
		result := make(chan arrival, 1)
		p.awaited = result
		go func() {
			buffer := make([]byte, 4096)
			n, err := p.in.Read(buffer)
			result <- arrival{buffer[:n], err}
		}()
	}
	select {
	case p.ready = <-p.awaited:
		p.awaited = nil
		return nil
	case <-p.job.Done():
		return p.job.Stopped()
	}
}
