//go:build js

package main

import (
	"bufio"
	"context"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/picturefile"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/plot"
	"nimlab/runtime/session"
)

// A console is the page. Text goes through the usual console to the standard streams, which
// the worker passes on. Lines, progress, boards, pictures and reports go as messages.
//
// It needs no lock: WebAssembly has one thread, and changes goroutines only where one waits.
type console struct {
	session.Console
	columns int

	typed     []string      // lines that nothing has read yet
	command   string        // a line for the prompt, which waits for all else to end
	changed   chan struct{} // wakes a read
	cancelled bool          // Stop was pressed during a read
	reading   bool
	linesRead int
	complete  session.Completer // nil unless the prompt is reading
	stopJob   context.CancelCauseFunc

	scriptInput *bufio.Reader
	scriptJob   *limits.Job // the one that reads it
	inLesson    bool
	askedToQuit bool // a game or a lesson has been told to quit, for the sake of command

	task      *limits.Task // the one whose progress is shown
	taskShown time.Time
}

func newConsole(streams session.Console) *console {
	c := &console{Console: streams, changed: make(chan struct{}, 1)}
	c.scriptInput = bufio.NewReader(text.Stream(c.readForScript))
	return c
}

func (*console) Terminal() bool           { return true }
func (*console) Clear()                   { send(message{Type: "clear"}) }
func (*console) Watched() bool            { return true }
func (c *console) Columns() int           { return c.columns }
func (c *console) LinesRead() int         { return c.linesRead }
func (c *console) Editor() session.Editor { return c }
func (*console) Remember(typed string)    { send(message{Type: "remember", Text: typed}) }

// Show implements limits.Meter. Of tasks inside one another, the outermost is shown.
func (c *console) Show(t *limits.Task, done int) {
	const refresh = 100 * time.Millisecond
	if outerIsShown := c.task != nil && c.task.Began.Before(t.Began); outerIsShown || time.Since(c.taskShown) < refresh {
		return
	}
	c.task, c.taskShown = t, time.Now()
	send(message{Type: "progress", Text: t.Label, Done: done, Total: t.Total})
}

// Hide implements limits.Meter.
func (c *console) Hide(t *limits.Task) {
	if c.task == t {
		c.task = nil
		send(message{Type: "progress"})
	}
}

// ShowBoard implements play.BoardViewer.
func (c *console) ShowBoard(board play.Board) {
	send(message{Type: "board", Board: &board})
}

// ShowChart implements plot.Viewer.
func (*console) ShowChart(chart *plot.Chart) {
	send(message{Type: "picture", Title: chart.Title, Text: svgOf(chart)})
}

func svgOf(chart *plot.Chart) string {
	var svg strings.Builder
	_ = picturefile.Write(&svg, "chart.svg", chart) // it writes to memory
	return svg.String()
}

// ShowPage implements session.PageViewer.
func (*console) ShowPage(html string) { send(message{Type: "report", Text: html}) }
