package limits

import (
	"errors"
	"testing"
	"time"

	"nimlab/builtins/base/testkit"
)

func isOvertime(err error) bool {
	limit, ok := errors.AsType[*LimitError](err)
	return ok && limit.Time
}

// spin uses the CPU until the job stops.
func spin(job *Job) error {
	for {
		if err := job.Stopped(); err != nil {
			return err
		}
	}
}

func TestOnlyRunningCostsTime(t *testing.T) {
	const limit = 50 * time.Millisecond
	job := NewJob(t.Context())
	err := job.Timed(limit, func(*Job) error {
		time.Sleep(3 * limit)
		return nil
	})
	if err != nil {
		t.Errorf("waiting was charged: %v", err)
	}
	before := processTime()
	err = job.Timed(limit, spin)
	if used := processTime() - before; !isOvertime(err) || used < limit {
		t.Errorf("a loop ended with %v after %v of CPU time, want the time limit of %v", err, used, limit)
	}
	if job.Stopped() != nil {
		t.Error("the limit stopped the outer job too")
	}
}

func TestPauseChargesWhatItIsTold(t *testing.T) {
	job := NewJob(t.Context())
	if _, timed := job.TimeLeft(); timed {
		t.Error("a new job has a clock")
	}
	err := job.Timed(time.Hour, func(job *Job) error {
		job.Pause(func() time.Duration { return 40 * time.Minute })
		err := job.Timed(time.Hour, func(inner *Job) error {
			left, _ := inner.TimeLeft()
			if left > 20*time.Minute || left < 19*time.Minute {
				t.Errorf("%v is left, want the outer clock's 20 minutes", left)
			}
			return nil
		})
		job.Pause(func() time.Duration { return 21 * time.Minute })
		return err
	})
	if !isOvertime(err) {
		t.Errorf("got %v, want the time limit", err)
	}
}

func TestSleepEndsAtTheBackstop(t *testing.T) {
	testkit.Slow(t)
	err := NewJob(t.Context()).Timed(time.Hour, func(job *Job) error {
		job.clock.mu.Lock()
		job.clock.waited = Backstop(time.Hour)
		job.clock.mu.Unlock()
		<-job.Done()
		return job.Stopped()
	})
	if !isOvertime(err) {
		t.Errorf("got %v, want the time limit", err)
	}
}

func TestWorkThatIgnoresItsLimitIsReportedStuck(t *testing.T) {
	testkit.Slow(t)
	job := NewJob(t.Context())
	reported, report := job.Cancellable()
	stopwatch := StartStopwatch()
	job.Stuck = func() { report(errors.New("stuck")) }
	_ = job.Timed(time.Millisecond, func(*Job) error { return spin(reported) })
	if used := stopwatch.Elapsed(); used < grace {
		t.Errorf("it was reported after %v, want %v or more", used, grace)
	}
}

func TestAccessIsNeverRegained(t *testing.T) {
	job := NewJob(t.Context()).Restricted(Graded).Restricted(FullAccess).Fork()
	if job.CheckSolver() == nil || job.CheckBundledOpponents() == nil {
		t.Error("a child job opened what its parent had closed")
	}
	if NewJob(t.Context()).Restricted(NoSolver).CheckBundledOpponents() == nil {
		t.Error("with the solver closed, a script can still wrap a bundled opponent")
	}
}
