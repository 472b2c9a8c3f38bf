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
}

// share runs job for the even and for the odd numbers below count, side by side if it can.
func (c *secondCore) share(count int, job func(i int)) {
	var done atomic.Bool
	half := func(first int) {
		for i := first; i < count; i += 2 {
			job(i)
		}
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
	}
	for !done.Load() {
		runtime.Gosched()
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
