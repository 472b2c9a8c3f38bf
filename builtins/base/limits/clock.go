package limits

import (
	"context"
	"fmt"
	"time"
)

// Overtime is the error for a script that ran past its time limit.
func Overtime(limit time.Duration) error {
	return &LimitError{Message: fmt.Sprintf("ran past the time limit of %v; raise it with --move-time", limit), Time: true}
}

// A clock counts down the time of one Timed call.
type clock struct {
	timer    *time.Timer
	deadline time.Time
	expire   func()
	// outer is the job to stop if memory runs out while the clock is paused.
	outer  context.CancelCauseFunc
	paused bool
}

// Timed calls run with a child job that stops after limit, or when memory runs
// out. Either way this job lives on.
func (j *Job) Timed(limit time.Duration, run func(*Job) error) error {
	child, cancel := j.Cancellable()
	defer cancel(nil)
	c := &clock{deadline: time.Now().Add(limit), expire: func() { cancel(Overtime(limit)) }}
	child.clock = c
	c.timer = time.AfterFunc(limit, c.expire)
	defer c.timer.Stop()
	c.outer = j.guard.setVictim(cancel)
	defer j.guard.setVictim(c.outer)
	if err := run(child); err != nil {
		return err
	}
	if time.Now().After(c.deadline) {
		return Overtime(limit)
	}
	return child.Stopped()
}

// Pause calls run with the clock of the nearest Timed stopped, and then charges
// only the time that run returns.
func (j *Job) Pause(run func() (charge time.Duration)) {
	c := j.clock
	if c == nil || c.paused || !c.timer.Stop() {
		run()
		return
	}
	left, inner := time.Until(c.deadline), j.guard.setVictim(c.outer)
	c.paused = true
	defer func() {
		j.guard.setVictim(inner)
		c.paused, c.deadline = false, time.Now().Add(left)
		if left > 0 {
			c.timer.Reset(left)
		} else {
			c.expire()
		}
	}()
	left -= run()
}
