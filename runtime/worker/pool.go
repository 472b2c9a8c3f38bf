package worker

import (
	"slices"
	"sync"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/runtime/loader"
)

// Pool lends workers to scripts for as long as they are loaded. So there are as many processes
// as scripts at play, however many have entered. Its zero value is ready for use.
type Pool struct {
	// Disturbed, if not nil, is told when a worker is killed from outside.
	Disturbed func(error)

	mutex sync.Mutex
	idle  []*process
}

// Entrant enters a script in a tournament, a verification or a grading. limit is its time
// for loading and for each move, and access is the most that it may ask.
func (p *Pool) Entrant(file *loader.File, limit time.Duration, access limits.Access) arena.Entrant {
	e := file.Entrant(access)
	e.Apart, e.Close = true, p.Close
	e.Load = func(job *limits.Job, seed uint64, referee sync.Locker) (arena.Instance, error) {
		r := &remotePlayer{pool: p, file: file, limit: limit, access: max(access, job.Access)}
		return r, r.load(job, seed, referee)
	}
	return e
}

// Close ends the workers that are not in use. The pool can still start others.
func (p *Pool) Close() {
	p.mutex.Lock()
	idle := p.idle
	p.idle = nil
	p.mutex.Unlock()
	var stopping sync.WaitGroup
	for _, worker := range idle {
		stopping.Go(worker.stop)
	}
	stopping.Wait()
}

// borrow returns a worker: for choice one that has compiled this file already, and else the one that has been idle longest.
func (p *Pool) borrow(job *limits.Job, file *loader.File, referee sync.Locker) (*process, error) {
	p.mutex.Lock()
	if len(p.idle) == 0 {
		p.mutex.Unlock()
		return spawn(job, referee)
	}
	defer p.mutex.Unlock()
	i := max(0, slices.IndexFunc(p.idle, func(worker *process) bool { return worker.file == file }))
	worker := p.idle[i]
	p.idle, worker.referee = slices.Delete(p.idle, i, i+1), referee
	return worker, nil
}

// takeBack keeps a worker for the next script, unless the last one has left it large.
func (p *Pool) takeBack(worker *process) {
	if worker.large {
		worker.stop()
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, worker)
}
