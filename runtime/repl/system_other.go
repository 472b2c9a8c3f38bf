//go:build !windows && !js

package repl

import (
	"io"
	"os"
	"syscall"
	"time"
)

// While a line is read, the terminal is asked to mark what is pasted.
const markPastes, stopMarkingPastes = "\x1b[?2004h", "\x1b[?2004l"

// obeysEscapeCodes reports whether a terminal takes the codes for colour and erasing. Outside Windows all do.
func obeysEscapeCodes(*os.File) bool { return true }

// typedKeys returns what is typed at the terminal.
func typedKeys() io.Reader { return os.Stdin }

// stopUntilResumed does what Ctrl-Z does on a terminal that is not raw. Where no
// shell could resume the process, the system ignores the signal.
func stopUntilResumed() {
	_ = syscall.Kill(0, syscall.SIGTSTP) // a process may always signal its own group
	time.Sleep(100 * time.Millisecond)   // another thread may be the one to take it
}
