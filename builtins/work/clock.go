package work

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrInterrupted is the cause of a context that Ctrl-C cancelled.
var ErrInterrupted = errors.New("interrupted")

// Stopped returns why ctx has ended, or nil.
func Stopped(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	default:
		return nil
	}
}

// Detach runs a computation that cannot look at its context, and abandons it
// if the context ends first. compute must share nothing with its caller.
func Detach[T any](ctx context.Context, compute func() T) (T, error) {
	result := make(chan T, 1)
	go func() { result <- compute() }()
	select {
	case r := <-result:
		return r, nil
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}

// Overtime is the error for a script that ran past its time limit.
func Overtime(limit time.Duration) error {
	return &LimitError{Message: fmt.Sprintf("ran past the time limit of %v; raise it with --move-time", limit), Time: true}
}

type clock struct {
	timer    *time.Timer
	deadline time.Time
	expire   func()
	outer    context.CancelCauseFunc // who answers for memory while the clock is stopped
	paused   bool
}

type clockKey struct{}

// Timed runs job with a context that ends after limit, or when memory runs out.
// Either way the caller's context lives on.
func Timed(ctx context.Context, limit time.Duration, job func(context.Context) error) error {
	c := &clock{deadline: time.Now().Add(limit)}
	ctx, cancel := cancellable(context.WithValue(ctx, clockKey{}, c))
	defer cancel(nil)
	c.expire = func() { cancel(Overtime(limit)) }
	c.timer = time.AfterFunc(limit, c.expire)
	defer c.timer.Stop()
	c.outer = blame(ctx, cancel)
	defer func() { blame(ctx, c.outer) }()
	if err := job(ctx); err != nil {
		return err
	}
	if time.Now().After(c.deadline) {
		return Overtime(limit)
	}
	return Stopped(ctx)
}

// Pause runs job with the clock of the nearest Timed stopped, and then charges
// only the time that job returns.
func Pause(ctx context.Context, job func() (charge time.Duration)) {
	c, ok := ctx.Value(clockKey{}).(*clock)
	if !ok || c.paused || !c.timer.Stop() {
		job()
		return
	}
	left, inner := time.Until(c.deadline), blame(ctx, c.outer)
	c.paused = true
	defer func() {
		blame(ctx, inner)
		c.paused, c.deadline = false, time.Now().Add(left)
		if left > 0 {
			c.timer.Reset(left)
		} else {
			c.expire()
		}
	}()
	left -= job()
}
