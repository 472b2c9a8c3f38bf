package repl

import (
	"fmt"
	"io"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// A bar is the progress bar on standard error. The console's mutex guards it.
type bar struct {
	enabled bool
	task    *limits.Task // the one on show
	drawn   time.Time
}

// Show implements limits.Meter. A task appears once it has run for a second. Of
// tasks inside one another, the outermost is shown.
func (c *Console) Show(t *limits.Task, done int) {
	const delay, refresh = time.Second, 100 * time.Millisecond
	if !c.bar.enabled || time.Since(t.Began) < delay {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	outerIsShown := c.bar.task != nil && c.bar.task.Began.Before(t.Began)
	if outerIsShown || len(c.tail) > 0 || time.Since(c.bar.drawn) < refresh {
		return
	}
	c.bar.task, c.bar.drawn = t, time.Now()
	line := progressLine(t, done)
	if columns := columnsOf(c.errOut); columns > 0 { // a bar that wrapped could not be erased
		line = text.Fit(line, columns-1)
	}
	fmt.Fprintf(c.errOut, "\r%s\x1b[K", line)
}

func progressLine(t *limits.Task, done int) string {
	const width = 24
	progress := fmt.Sprintf("%d %s", done, t.Label)
	if t.Total > 0 {
		share := max(0, min(1, float64(done)/float64(t.Total)))
		filled := int(share * width)
		progress = fmt.Sprintf("%s %s%s %3.0f%%", t.Label, strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*share)
	}
	return fmt.Sprintf("%s  %ds  (Ctrl-C stops)", progress, int(time.Since(t.Began).Seconds()))
}

// Hide implements limits.Meter.
func (c *Console) Hide(t *limits.Task) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar.task == t {
		c.eraseBar()
	}
}

// eraseBar needs the console's mutex to be held.
func (c *Console) eraseBar() {
	if c.bar.task != nil {
		_, _ = io.WriteString(c.errOut, "\r\x1b[K") // a lost bar is no loss
		c.bar.task = nil
	}
}
