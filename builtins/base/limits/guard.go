package limits

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// slack is what a job may allocate when it starts with the limit already
// passed, so that the line which frees the memory can still run.
const slack = 24 * MiB

// A guard stops a job whose live memory passes the limit. It does not poll:
// the collector is told to run near the limit, and the guard looks after each run.
type guard struct {
	Memory
	mu      sync.Mutex
	ceiling Bytes                   // Limit, or a little above what is in use if that is more
	victim  context.CancelCauseFunc // stops the job that is to blame
	stopped bool
	pace    pace
}

// Guard returns a child job that stops, with a *LimitError, if the process
// outgrows the job's memory limit before stop is called.
func (j *Job) Guard() (guarded *Job, stop func()) {
	g := &guard{Memory: j.Memory}
	guarded, cancel := j.Cancellable()
	guarded.guard = g
	g.victim = cancel
	before := debug.SetMemoryLimit(-1)
	if InUse() > g.Limit {
		runtime.GC()
	}
	g.allow(live())
	g.arm()
	return guarded, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.stopped = true
		debug.SetMemoryLimit(before)
		g.pace.relax(false)
		cancel(nil)
	}
}

// allow sets the ceiling for a job that starts, or carries on, with used in use.
func (g *guard) allow(used Bytes) {
	g.ceiling = g.Limit
	if used > g.Limit-min(slack, g.Limit/4) {
		g.ceiling = used + slack
	}
	debug.SetMemoryLimit(int64(g.ceiling*1.2 + slack))
}

// arm has inspect called after the next collection, which frees the value made here.
func (g *guard) arm() {
	runtime.AddCleanup(new(*guard), func(g *guard) { go g.inspect() }, g)
}

// inspect stops the victim if the live memory is over the ceiling, and arms the guard again.
func (g *guard) inspect() {
	g.mu.Lock()
	stopped, over := g.stopped, live() > g.ceiling
	g.mu.Unlock()
	if stopped {
		return
	}
	if over {
		runtime.GC() // the first figure counts what died while the collector ran
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopped {
		return
	}
	used := live()
	g.pace.collected(used)
	if used > g.ceiling {
		g.victim(&LimitError{Message: fmt.Sprintf("out of memory: the limit is %v%s", g.Limit, g.Remedy)})
		g.allow(used)
	} else if used < g.Limit/2 {
		g.allow(used)
	}
	g.arm()
}

// setVictim names the job to stop when memory runs out, and returns the previous
// one. Without a guard it does nothing.
func (g *guard) setVictim(victim context.CancelCauseFunc) context.CancelCauseFunc {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	previous := g.victim
	g.victim = victim
	return previous
}
