package limits

import (
	"sync"
	"sync/atomic"
)

// A goroutine stands for the one that a job runs on. A job and its children share it.
// It is not empty, because empty values need not have addresses of their own.
type goroutine struct{ _ byte }

// Fork returns a child for use on another goroutine, so that a Lock can tell the two apart.
func (j *Job) Fork() *Job {
	child := j.Child()
	child.goroutine = new(goroutine)
	return child
}

// Lock is a mutex that knows which job holds it. Scripts can call back into the
// code that called them, and a plain mutex would then wait for itself for ever.
type Lock struct {
	mutex  sync.Mutex
	holder atomic.Pointer[goroutine]
}

// Acquire waits for the lock. It returns false at once, and must not be followed
// by Release, if the job or one of its ancestors on this goroutine holds it already.
func (l *Lock) Acquire(job *Job) bool {
	if l.holder.Load() == job.goroutine {
		return false
	}
	l.mutex.Lock()
	l.holder.Store(job.goroutine)
	return true
}

// Release gives up the lock.
func (l *Lock) Release() {
	l.holder.Store(nil)
	l.mutex.Unlock()
}
