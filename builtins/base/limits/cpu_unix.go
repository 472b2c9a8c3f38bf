//go:build unix

package limits

import (
	"time"

	"golang.org/x/sys/unix"
)

// processTime returns the CPU time that this process has used.
func processTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // it fails only for an unknown clock
	return time.Duration(used.Nano())
}
