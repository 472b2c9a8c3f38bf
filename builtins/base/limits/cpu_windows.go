package limits

import (
	"time"

	"golang.org/x/sys/windows"
)

// processTime returns the CPU time that this process has used.
func processTime() time.Duration {
	var created, ended, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &ended, &kernel, &user) // a process may always ask about itself
	return span(kernel) + span(user)
}

// span converts a length of time, which Windows counts in steps of 100 ns.
func span(t windows.Filetime) time.Duration {
	return time.Duration(uint64(t.HighDateTime)<<32|uint64(t.LowDateTime)) * 100
}
