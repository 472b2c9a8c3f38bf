package limits

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	// longestTick is the longest that a clock goes without a look at the time.
	longestTick = time.Second
	// grace is how long work may run on after it was told to stop, before it counts as stuck.
	grace = 500 * time.Millisecond
)

// Overtime is the error for a script that ran past its time limit.
func Overtime(limit time.Duration) error {
	return &LimitError{Message: fmt.Sprintf("ran past the time limit of %v; raise it with --move-time", limit), Time: true}
}

// A clock counts down the CPU time of one Timed call.
type clock struct {
	limit  time.Duration
	cancel context.CancelCauseFunc
	stuck  func() // may be nil
	outer  *clock // of the Timed call that this one is inside, or nil
	// outerVictim is the job to stop if memory runs out while the clock is paused.
	outerVictim context.CancelCauseFunc
	// sparesHooks is set by SpareHooks.
	sparesHooks bool

	mu      sync.Mutex
	timer   *time.Timer // nil once the call is over
	stretch Stopwatch   // since the start, or since the last pause
	earlier time.Duration
	paused  bool
	inRules bool       // the stretch is the rules' time, and counts at their rate
	expired *Stopwatch // since a tick stopped the work, or nil
	// waited adds up the ticks that were asked for, and not the time that they took.
	// So an hour under Ctrl-Z counts as one tick.
	waited time.Duration
}

// Timed calls run with a child job that stops after limit, or when memory runs
// out. Either way this job lives on. The time is that of a Stopwatch, so a busy
// machine costs none; work that sleeps is stopped at the limit's Backstop.
func (j *Job) Timed(limit time.Duration, run func(*Job) error) error {
	child, cancel := j.Cancellable()
	defer cancel(nil)
	c := &clock{limit: limit, cancel: cancel, outer: j.clock}
	if c.outer == nil {
		c.stuck = j.Stuck
	}
	child.clock = c
	c.outerVictim = j.guard.setVictim(cancel)
	defer func() { j.guard.setVictim(c.outerVictim) }()
	c.start()
	defer c.stop()
	if err := run(child); err != nil {
		return err
	}
	if c.overran() {
		return Overtime(limit)
	}
	return child.Stopped()
}

// TimeLeft returns how long the job may still run. timed is false outside Timed.
func (j *Job) TimeLeft() (left time.Duration, timed bool) {
	for c := j.clock; c != nil; c = c.outer {
		c.mu.Lock()
		own := max(0, c.limit-c.used())
		c.mu.Unlock()
		if !timed || own < left {
			left, timed = own, true
		}
	}
	return left, timed
}

// Pause calls run with the clock of the nearest Timed stopped, and then charges
// only the time that run returns.
func (j *Job) Pause(run func() (charge time.Duration)) {
	c := j.clock
	if c == nil || !c.pause() {
		run()
		return
	}
	var charge time.Duration
	innerVictim := j.guard.setVictim(c.outerVictim)
	defer func() {
		j.guard.setVictim(innerVictim)
		c.resume(charge)
	}()
	charge = run()
}

// RulesCharge is what a script with some time limit pays for time that the rules' hooks spend on its
// behalf. They may take until its Backstop, so a slow hook forfeits nobody, and yet it cannot call them for ever.
func RulesCharge(spent, limit time.Duration) time.Duration {
	return time.Duration(float64(spent) / float64(Backstop(limit)) * float64(limit))
}

// SpareHooks says, at the start of a Timed call of a script, that any hook which runs in
// this process runs on its behalf. A worker does not say so, as the hooks there may be the script's own.
func (j *Job) SpareHooks() { j.clock.sparesHooks = true }

// SparesHooks reports whether a hook should call BeginRules.
func (j *Job) SparesHooks() bool {
	c := j.clock
	if c == nil || !c.sparesHooks {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.paused
}

// BeginRules has the clock of the nearest Timed count only the RulesCharge, until end is called.
func (j *Job) BeginRules() (end func()) {
	c := j.clock
	if c == nil || !c.setInRules(true) {
		return func() {}
	}
	return func() { c.setInRules(false) }
}

// setInRules returns false if that changes nothing.
func (c *clock) setInRules(inRules bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.inRules == inRules {
		return false
	}
	c.earlier, c.stretch, c.inRules = c.used(), StartStopwatch(), inRules
	return true
}

func (c *clock) start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stretch, c.waited = StartStopwatch(), min(c.limit, longestTick)
	c.timer = time.AfterFunc(c.waited, c.tick)
}

func (c *clock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.timer = nil
}

// used returns the time charged so far. The caller holds the mutex.
func (c *clock) used() time.Duration {
	if c.paused {
		return c.earlier
	}
	if c.inRules {
		return c.earlier + RulesCharge(c.stretch.Elapsed(), c.limit)
	}
	return c.earlier + c.stretch.Elapsed()
}

// overran reports whether the limit has passed. Most calls end long before it on
// the wall, and then the system need not be asked for the CPU time.
func (c *clock) overran() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.earlier+time.Since(c.stretch.began) > c.limit && c.used() > c.limit
}

// tick stops the work if its time is up, and sets the timer for the earliest
// moment at which it could be.
func (c *clock) tick() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer == nil {
		return
	}
	left := c.limit - c.used()
	next := min(longestTick, left+time.Millisecond)
	switch {
	case c.expired != nil && c.expired.Elapsed() > grace:
		go c.stuck()
		return
	case c.expired != nil || left <= 0 || c.waited > Backstop(c.limit):
		c.cancel(Overtime(c.limit))
		if c.stuck == nil {
			return
		}
		c.expired, next = cmp.Or(c.expired, new(StartStopwatch())), grace/4
	case c.paused || c.inRules:
		next = max(next, grace/4)
	default:
		c.waited += next
	}
	c.timer.Reset(next)
}

// pause returns false if the clock is paused already, or its call is over.
func (c *clock) pause() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.paused || c.timer == nil {
		return false
	}
	c.earlier, c.paused = c.used(), true
	return true
}

func (c *clock) resume(charge time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.earlier += charge
	c.stretch, c.paused = StartStopwatch(), false
	if c.earlier >= c.limit {
		c.cancel(Overtime(c.limit))
	}
}
