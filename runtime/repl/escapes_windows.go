package repl

import (
	"os"

	"golang.org/x/sys/windows"
)

// obeysEscapeCodes asks a console to take the codes for colour and erasing, and
// reports whether it will. The console that a double click opens does not until it is asked.
func obeysEscapeCodes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
