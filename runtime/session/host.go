package session

import (
	"bufio"
	"context"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/present/lesson"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/plot"
)

// Host is what a session needs from the place where it runs: an operating system, or a web page.
type Host interface {
	Console() Console
	// AimInterrupts names what the next Ctrl-C stops, or nil between jobs.
	AimInterrupts(stop context.CancelCauseFunc)
	// OpenPrompt says that a person is at the prompt, so that Ctrl-C between jobs must not end the session.
	OpenPrompt()

	// WriteFile writes a file whole, or not at all. CheckWritable fails before any work if it could not.
	WriteFile(name string, write func(io.Writer) error) error
	CheckWritable(name string) error
	// StateFolder is where to keep what is remembered of the user, or "" if there is no such place.
	StateFolder() string
	// WritePicture writes a chart as the end of the file's name says.
	WritePicture(name string, chart *plot.Chart) error

	// AwaitChange returns once changed does. It asks at once, and again whenever one of the files may have been saved.
	AwaitChange(job *limits.Job, files []string, changed func() bool) error
	// LaunchEditor opens a file in the user's editor.
	LaunchEditor(file string) error
}

// Console is where a person types and reads.
type Console interface {
	play.Console
	limits.Meter
	// Columns is the width at which prose wraps, or 0 if it should not.
	Columns() int
	// Stdin is the input of a script, and Stderr takes notes and errors.
	Stdin(job *limits.Job) *bufio.Reader
	Stderr() io.Writer
	// Clear clears the screen, if there is one.
	Clear()
	// Complain shows an error, unless it is nil or ErrReported.
	Complain(err error)
	// Watched reports whether a person sees the output, wherever the input comes from.
	Watched() bool
	// LinesRead counts the lines of input so far.
	LinesRead() int
	// Editor returns nil if lines cannot be edited.
	Editor() Editor
}

// PageViewer is a Console that can show a report as a web page, beside its text.
type PageViewer interface{ ShowPage(html string) }

// Editor reads the lines of the prompt and of lessons.
type Editor = lesson.Editor

// Completer returns the word that ends a line, and the names that could stand there.
type Completer = func(line string) (word string, candidates []string)
