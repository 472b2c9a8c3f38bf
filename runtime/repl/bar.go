package repl

import (
	"fmt"
	"io"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
)

// A bar is the progress bar on standard error. The console's mutex guards it.
type bar struct {
	enabled bool
	task    *limits.Task // the one on show
	drawn   time.Time
}

// Show implements limits.Meter. A task appears once it has run for a second.
func (c *Console) Show(t *limits.Task, done int) {
	const delay, refresh, width = time.Second, 100 * time.Millisecond, 24
	if !c.bar.enabled || time.Since(t.Began) < delay {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if b := &c.bar; len(c.tail) > 0 || time.Since(b.drawn) < refresh || b.task != nil && b.task.Began.Before(t.Began) {
		return
	}
	c.bar.task, c.bar.drawn = t, time.Now()
	text := fmt.Sprintf("%d %s", done, t.Label)
	if t.Total > 0 {
		share := min(1, float64(done)/float64(t.Total))
		filled := int(share * width)
		text = fmt.Sprintf("%s %s%s %3.0f%%", t.Label, strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*share)
	}
	fmt.Fprintf(c.errOut, "\r%s  %ds  (Ctrl-C stops)\x1b[K", text, int(time.Since(t.Began).Seconds()))
}

// Hide implements limits.Meter.
func (c *Console) Hide(t *limits.Task) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar.task == t {
		c.eraseBar()
	}
}

func (c *Console) eraseBar() {
	if c.bar.task != nil {
		_, _ = io.WriteString(c.errOut, "\r\x1b[K") // a lost bar is no loss
		c.bar.task = nil
	}
}
