package octal

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A secondCore lends a second core to a run of short jobs. Waking a goroutine takes
// about as long as one of them, so its helper spins between jobs, and leaves
// once none has come for a while.
type secondCore struct {
	job     atomic.Pointer[func()]
	present atomic.Bool
	// alone is the time until which no job is shared, because the helper has held one up. It does so on a busy machine.
	alone time.Time
}

// share runs job for the even and for the odd numbers below count, side by side if it can.
func (c *secondCore) share(count int, job func(i int)) {
	var done atomic.Bool
	half := func(first int) {
		for i := first; i < count; i += 2 {
			job(i)
		}
	}
	began := time.Now()
	if began.Before(c.alone) {
		half(0)
		half(1)
		return
	}
	odd := func() {
		half(1)
		done.Store(true)
	}
	c.job.Store(&odd)
	if runtime.GOMAXPROCS(0) > 1 && !c.present.Swap(true) {
		go c.help()
	}
	half(0)
	if c.job.Swap(nil) != nil { // the helper has not got to it
		odd()
		return
	}
	own := time.Since(began)
	for !done.Load() {
		runtime.Gosched()
	}
	const longWait, penalty = time.Millisecond, 10
	if waited := time.Since(began) - own; waited > longWait+2*own {
		c.alone = time.Now().Add(min(penalty*waited, time.Second))
	}
}

// help runs the jobs that share offers, until none has come for a while.
func (c *secondCore) help() {
	const patience = 2 * time.Millisecond
	defer c.present.Store(false)
	for since := time.Now(); time.Since(since) < patience; {
		if c.job.Load() == nil {
			continue
		}
		if job := c.job.Swap(nil); job != nil {
			(*job)()
			since = time.Now()
		}
	}
}
