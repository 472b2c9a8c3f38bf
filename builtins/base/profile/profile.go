// Package profile counts the time that scripts spend on each of their lines. The code
// being measured says which line it has reached, so there is no sampling.
package profile

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// Line is one line of a script.
type Line struct {
	File   string
	Number int
	// Function is the line on which the function around it starts, or 0 at the top of the file.
	Function int
	// Runs counts the statements run on this line. Time includes the builtins that they called, but no other Lua.
	Runs int
	Time time.Duration
}

// Move is the time that an opponent took to choose in some position.
type Move struct {
	Player, Position string
	Time             time.Duration
}

// Profile is the measurements of one job.
type Profile struct {
	mu      sync.Mutex
	lines   map[place]*Line
	sources map[string]func(line int) string
	slowest Move

	began   time.Time
	running *Line         // nil outside Lua
	since   time.Duration // when running was last charged
}

type place struct {
	file string
	line int
}

// New returns an empty profile.
func New() *Profile {
	return &Profile{lines: map[place]*Line{}, sources: map[string]func(int) string{}, began: time.Now()}
}

// Declare returns the record of a line that has a statement. source gives the text of any line of its file.
func (p *Profile) Declare(file string, number, function int, source func(line int) string) *Line {
	p.mu.Lock()
	defer p.mu.Unlock()
	at := place{file, number}
	if p.lines[at] == nil {
		p.lines[at] = &Line{File: file, Number: number}
	}
	p.lines[at].Function, p.sources[file] = function, source // of two functions on a line, the inner one comes later
	return p.lines[at]
}

// Reach says that a statement on some line starts now.
func (p *Profile) Reach(line *Line) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchTo(line)
	line.Runs++
}

// BackAt says that a statement is running again, as the function that it called has returned.
func (p *Profile) BackAt(file string, number int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r := p.running; r == nil || r.Number != number || r.File != file {
		p.running = cmp.Or(p.lines[place{file, number}], r)
	}
}

// Enter says that Go is calling Lua. The caller must call leave when that returns.
func (p *Profile) Enter() (leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	outer := p.running
	p.switchTo(outer)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.switchTo(outer)
	}
}

func (p *Profile) switchTo(line *Line) {
	now := time.Since(p.began)
	if p.running != nil {
		p.running.Time += now - p.since
	}
	p.running, p.since = line, now
}

// NoteMove keeps a move, if it is the slowest so far.
func (p *Profile) NoteMove(m Move) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m.Time > p.slowest.Time {
		p.slowest = m
	}
}

// Slowest returns the slowest move. Its Time is 0 if none was made.
func (p *Profile) Slowest() Move { return p.slowest }

// Source returns the text of a line.
func (p *Profile) Source(file string, number int) string { return p.sources[file](number) }

// Function is the lines of one function that have run, the slowest first.
type Function struct {
	Lines []Line
	Time  time.Duration
}

// Functions returns the functions that have run, the slowest first.
func (p *Profile) Functions() (functions []Function) {
	byFunction := map[place][]Line{}
	for _, line := range p.lines {
		if at := (place{line.File, line.Function}); line.Runs > 0 {
			byFunction[at] = append(byFunction[at], *line)
		}
	}
	for _, lines := range byFunction {
		slices.SortFunc(lines, func(a, b Line) int { return cmp.Compare(b.Time, a.Time) })
		f := Function{Lines: lines}
		for _, line := range lines {
			f.Time += line.Time
		}
		functions = append(functions, f)
	}
	slices.SortFunc(functions, func(a, b Function) int { return cmp.Compare(b.Time, a.Time) })
	return functions
}
