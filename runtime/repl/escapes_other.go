//go:build !windows

package repl

import "os"

// obeysEscapeCodes reports whether a terminal takes the codes for colour and erasing. Outside Windows all do.
func obeysEscapeCodes(*os.File) bool { return true }
