package worker

import (
	"cmp"
	"encoding/gob"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/solve"
	"nimlab/runtime/loader"
)

// startTime is how long a new worker may take to come up.
const startTime = time.Minute

// A process is the parent's end of a worker.
type process struct {
	*child
	referee sync.Locker
	in      *gob.Decoder
	out     *gob.Encoder

	// What the worker holds.
	file        *loader.File
	analyzer    *solve.Analyzer // of its rules
	fingerprint uint64          // of those rules, when they were sent
	games       sentGames
	large       bool

	// waits counts the beginnings and ends of waits for a note, so it is odd during one.
	waits    atomic.Int64
	patience atomic.Int64 // the time.Duration that one wait may last
	asleep   atomic.Bool  // it was killed for a wait that lasted longer
	ended    chan struct{}
}

// spawn starts a worker, and waits until it is up. It dies with job.
func spawn(job *limits.Job, referee sync.Locker) (*process, error) {
	c, err := startChild(job)
	if err != nil {
		return nil, cmp.Or(job.Stopped(), fmt.Errorf("cannot start a worker process: %w", err))
	}
	p := &process{child: c, referee: referee, in: gob.NewDecoder(c.stdout), out: gob.NewEncoder(c.stdin), ended: make(chan struct{})}
	go p.watch()
	if _, err := p.exchange(nil, startTime); err != nil {
		p.stop()
		why := fmt.Errorf("a worker process did not start (%v) %s", p.ending(), p.lastWords())
		return nil, cmp.Or(job.Stopped(), error(&arena.Disturbance{Err: why}))
	}
	return p, nil
}

// watch kills a worker that is waited for too long. A worker that runs keeps its own
// time, so this is for one that sleeps. It counts ticks and does not read the clock:
// however long nimlab is stopped by Ctrl-Z, that is one tick.
func (p *process) watch() {
	const tick = 500 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var waited time.Duration
	for seen := int64(0); waited <= time.Duration(p.patience.Load()); {
		select {
		case <-p.ended:
			return
		case <-ticker.C:
		}
		now := p.waits.Load()
		if now == seen && now%2 == 1 {
			waited += tick
		} else {
			seen, waited = now, 0
		}
	}
	p.asleep.Store(true)
	p.kill()
}

// exchange sends an order, if there is one, and waits for the worker's next note.
// Other games go on meanwhile. An error means that the worker has died.
func (p *process) exchange(o *order, patience time.Duration) (n *note, err error) {
	p.referee.Unlock()
	defer p.referee.Lock()
	p.patience.Store(int64(patience))
	p.waits.Add(1)
	defer p.waits.Add(1)
	if o != nil {
		err = p.out.Encode(o)
	}
	n = new(note)
	if err == nil {
		err = p.in.Decode(n)
	}
	return n, err
}

// stop ends the worker. It must be called once.
func (p *process) stop() {
	close(p.ended)
	p.kill()
	p.wait()
}

// causeOfExit says why a worker that stopped answering did so. It goes by how the process
// ended, and never by what it wrote. place starts the message.
func (p *process) causeOfExit(place string, limit time.Duration) error {
	p.stop()
	switch {
	case p.asleep.Load():
		why := fmt.Errorf("%sgave no answer in %v, far past the time limit of %v", place, limits.Backstop(limit), limit)
		return &arena.Fault{Cause: arena.TimeLimit, Err: why}
	case p.ranOutOfMemory():
		why := fmt.Errorf("%sout of memory: the limit is %v for each opponent here", place, memoryLimit)
		return &arena.Fault{Cause: arena.MemoryLimit, Err: why}
	default:
		return &arena.Disturbance{Err: fmt.Errorf("%sits process was killed from outside (%v), which is not the script's fault", place, p.ending())}
	}
}
