package worker

import (
	"errors"
	"sync"
	"syscall"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
)

// loaded starts a worker, with the referee held as its player expects.
func loaded(t *testing.T, job *limits.Job, source string, limit time.Duration) *remotePlayer {
	t.Helper()
	r, referee := &remotePlayer{pool: new(Pool), file: script(source), limit: limit}, new(sync.Mutex)
	t.Cleanup(r.pool.Close)
	t.Cleanup(r.Unload)
	referee.Lock()
	testkit.Check(t, r.load(job, 1, referee))
	return r
}

func TestWorkerKilledFromOutsideIsNotToBlame(t *testing.T) {
	job, exam := limits.NewJob(t.Context()), examOf(t, "return {}")
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGSEGV} {
		r := loaded(t, job, "return function() while true do end end", time.Minute)
		testkit.Check(t, r.process.command.Process.Signal(signal))
		_, err := r.Choose(job, exam.Analyzer, exam.Start)
		if _, disturbed := errors.AsType[*arena.Disturbance](err); !disturbed {
			t.Errorf("%v: got %v, want a disturbance", signal, err)
		}
	}
}

// A worker that is stopped in the middle of a move stands for one that waits for a busy machine.
func TestWaitingForTheCPUCostsNoTime(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	const limit = 200 * time.Millisecond
	job, exam := limits.NewJob(t.Context()), examOf(t, "return {}")
	r := loaded(t, job, "return function() while nim.time_left() > 0.1 do end return 1 end", limit)
	worker := r.process.command.Process
	time.AfterFunc(limit/4, func() {
		_ = worker.Signal(syscall.SIGSTOP)
		time.Sleep(5 * limit)
		_ = worker.Signal(syscall.SIGCONT)
	})
	if move, err := r.Choose(job, exam.Analyzer, exam.Start); err != nil || move.Count != 1 {
		t.Errorf("got %+v, %v", move, err)
	}
}

func TestWorkerThatSleepsMeetsTheBackstop(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	r := loaded(t, limits.NewJob(t.Context()), "return print", time.Minute)
	p := r.process
	r.process = nil
	if _, err := p.exchange(nil, time.Millisecond); err == nil { // with no order, it never answers
		t.Fatal("it answered")
	}
	err := p.causeOfExit("", r.limit)
	if fault, ok := errors.AsType[*arena.Fault](err); !ok || fault.Cause != arena.TimeLimit {
		t.Errorf("got %v, want the time limit", err)
	}
}
