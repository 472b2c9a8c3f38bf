package work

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
	ceiling Bytes
	victim  context.CancelCauseFunc
	stopped bool
}

type guardKey struct{}

// Guard returns a context that is cancelled, with a *LimitError as its cause,
// if the process outgrows m before stop is called.
func Guard(ctx context.Context, m Memory) (guarded context.Context, stop func()) {
	g := &guard{Memory: m}
	ctx, cancel := cancellable(context.WithValue(WithMemory(ctx, m), guardKey{}, g))
	g.victim = cancel
	before := debug.SetMemoryLimit(-1)
	if InUse() > m.Limit {
		runtime.GC()
	}
	g.allow(live())
	g.arm()
	return ctx, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.stopped = true
		debug.SetMemoryLimit(before)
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

func (g *guard) arm() {
	runtime.AddCleanup(new(*guard), func(g *guard) { go g.inspect() }, g)
}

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
	if used := live(); !g.stopped && used > g.ceiling {
		g.victim(&LimitError{Message: fmt.Sprintf("out of memory: the limit is %v%s", g.Limit, g.Remedy)})
		g.allow(used)
	} else if !g.stopped && used < g.Limit/2 {
		g.allow(used)
	}
	g.arm()
}

// blame names the job to stop when memory runs out, and returns the previous one.
func blame(ctx context.Context, victim context.CancelCauseFunc) context.CancelCauseFunc {
	g, ok := ctx.Value(guardKey{}).(*guard)
	if !ok {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	previous := g.victim
	g.victim = victim
	return previous
}

// direct answers Done without walking up a chain of contexts: the Lua VM asks
// before every instruction.
type direct struct {
	context.Context
	done <-chan struct{}
}

func (d *direct) Done() <-chan struct{} { return d.done }

func cancellable(parent context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	return &direct{ctx, ctx.Done()}, cancel
}
