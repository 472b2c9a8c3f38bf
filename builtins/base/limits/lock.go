package limits

import (
	"sync"
	"sync/atomic"
)

// A thread stands for one goroutine. A job and its children share one. It is not
// empty, because empty values need not have addresses of their own.
type thread struct{ _ byte }

// Fork returns a child for use on another goroutine, so that a Lock can tell the two apart.
func (j *Job) Fork() *Job {
	child := j.Child()
	child.thread = new(thread)
	return child
}

// Lock is a mutex that knows which job holds it. Scripts can call back into the
// code that called them, and a plain mutex would then wait for itself for ever.
type Lock struct {
	mutex  sync.Mutex
	holder atomic.Pointer[thread]
}

// Acquire waits for the lock. It returns false at once, and must not be followed
// by Release, if the job or one of its ancestors on this goroutine holds it already.
func (l *Lock) Acquire(job *Job) bool {
	if l.holder.Load() == job.thread {
		return false
	}
	l.mutex.Lock()
	l.holder.Store(job.thread)
	return true
}

// Release gives up the lock.
func (l *Lock) Release() {
	l.holder.Store(nil)
	l.mutex.Unlock()
}
