// Package limits keeps long work within bounds. Its Job is the one value that
// every slow function takes: it says how much memory and time may be used, what
// is permitted, where progress goes, and whether the work must stop now.
//
// It knows neither Lua nor games, and prints nothing.
package limits

import (
	"context"
	"errors"

	"nimlab/builtins/base/profile"
)

// ErrInterrupted is why a job stops when the user presses Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// Job is one piece of work, such as a command or an opponent's move.
//
// Set its fields before the work starts. To change one for a part of the work,
// change it in a Child. A Job is also a context.Context, since gopher-lua and
// os/exec stop on one.
type Job struct {
	context.Context

	// Memory is the limit that Reserve checks and Guard enforces.
	Memory Memory
	// Meter, if not nil, shows the progress of long tasks.
	Meter Meter
	// Access says what scripts may ask. Lower it with Restricted.
	Access Access
	// Stuck, if not nil, is called on a goroutine of its own when the work of the
	// outermost Timed runs on well past its limit, in a step that cannot be stopped.
	Stuck func()
	// Profile, if not nil, measures the scripts that are compiled and run in this job.
	Profile *profile.Profile
	// ReadScript, if not nil, is told the name of each file of Lua that is compiled.
	ReadScript func(file string)

	done      <-chan struct{} // Context.Done(), which every long loop asks for
	clock     *clock          // nil unless the job runs under Timed
	guard     *guard          // nil unless the job runs under Guard
	goroutine *goroutine
}

// NewJob returns a job with the default limits, which stops when ctx ends.
func NewJob(ctx context.Context) *Job {
	return &Job{Context: ctx, Memory: Adjustable(DefaultMemory), done: ctx.Done(), goroutine: new(goroutine)}
}

// Child returns a copy of the job, whose fields can be changed for a part of the work.
func (j *Job) Child() *Job {
	child := *j
	return &child
}

// Cancellable returns a child that also stops when cancel is called. The caller
// must call cancel once the child's work is over.
func (j *Job) Cancellable() (child *Job, cancel context.CancelCauseFunc) {
	child = j.Child()
	child.Context, cancel = context.WithCancelCause(j.Context)
	child.done = child.Context.Done()
	return child, cancel
}

// Done implements context.Context, without a walk up the chain of contexts.
func (j *Job) Done() <-chan struct{} { return j.done }

// Stopped returns why the job must stop, or nil if it may go on. Every long loop must
// call it, since in a browser nothing else lets the job be stopped.
func (j *Job) Stopped() error {
	giveWay()
	select {
	case <-j.done:
		return context.Cause(j.Context)
	default:
		return nil
	}
}

// LimitError reports that a limit on time or memory was reached.
type LimitError struct {
	Message string
	Time    bool // the limit was on time, and not on memory
}

func (e *LimitError) Error() string { return e.Message }

// Refused reports whether err is a limit that only a part of the job met, so
// that the job can carry on without that part's result.
func (j *Job) Refused(err error) bool {
	_, isLimit := errors.AsType[*LimitError](err)
	return isLimit && j.Stopped() == nil
}

// Detach runs a computation that cannot look at the job, and abandons it if the
// job stops first. compute must share nothing with its caller.
func Detach[T any](job *Job, compute func() T) (T, error) {
	result := make(chan T, 1)
	go func() { result <- compute() }()
	select {
	case r := <-result:
		return r, nil
	case <-job.Done():
		var none T
		return none, job.Stopped()
	}
}
