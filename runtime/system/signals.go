package system

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"

	"nimlab/builtins/base/limits"
)

// hangUp is SIGHUP, for which WebAssembly has no name.
const hangUp = syscall.Signal(1)

// interrupts decides what Ctrl-C does: it stops the job that is running, or else ends nimlab.
type interrupts struct {
	mu       sync.Mutex
	stopJob  context.CancelCauseFunc // nil between jobs
	asked    bool                    // that job has been asked to stop
	atPrompt bool                    // a person has the prompt open
}

// during calls run, and handles signals meanwhile. If one of them should end
// nimlab, it returns that signal without waiting for run.
func (i *interrupts) during(run func() error) (fatal syscall.Signal, err error) {
	if runtime.GOOS == "js" { // which has no signals
		return 0, run()
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(hangUp) { // listening for it would undo nohup
		signal.Notify(signals, hangUp)
	}
	defer signal.Stop(signals)
	done := make(chan error, 1)
	go func() { done <- run() }()
	for {
		select {
		case received := <-signals:
			if received != os.Interrupt || !i.absorb() {
				return received.(syscall.Signal), nil
			}
		case err := <-done:
			// A signal reaches the workers too, and their death may have been noticed first.
			signal.Stop(signals)
			if err != nil && len(signals) > 0 {
				return (<-signals).(syscall.Signal), nil
			}
			return 0, err
		}
	}
}

// absorb deals with one Ctrl-C. It returns false if nimlab should end instead:
// the job has not heeded an earlier one, or there is neither a job nor a prompt.
func (i *interrupts) absorb() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	switch {
	case i.stopJob == nil:
		return i.atPrompt
	case i.asked:
		return false
	}
	i.stopJob(limits.ErrInterrupted)
	i.asked = true
	return true
}

// AimInterrupts implements session.Host.
func (i *interrupts) AimInterrupts(stopJob context.CancelCauseFunc) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.stopJob, i.asked = stopJob, false
}

// OpenPrompt implements session.Host.
func (i *interrupts) OpenPrompt() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.atPrompt = true
}
