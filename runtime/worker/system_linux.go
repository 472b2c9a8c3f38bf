package worker

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// hardLimit leaves the collector room, and stops what allocates too fast for it to notice.
const hardLimit = uint64(memoryLimit * 9 / 4)

// attributes keep Ctrl-C from the worker, and have the kernel kill it when the parent dies.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// confine caps the worker's memory. RLIMIT_AS would count the address space that Go merely reserves.
func confine() error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	most := min(limit.Max, hardLimit)
	return syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: most, Max: most})
}

// timerSlack is how late a worker's timers may be. Without it, the Go runtime's
// monitor thread wakes several times in each move, and costs as much as the script.
const timerSlack = 4 * time.Millisecond

// launch starts a worker, which inherits the timer slack of this thread.
func launch(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0, 0, 0) == nil {
		defer unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) //nolint:errcheck // 0 restores the default, and cannot fail
	}
	return command.Start()
}
