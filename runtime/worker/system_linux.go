package worker

import "syscall"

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
