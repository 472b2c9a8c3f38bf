//go:build !windows && !js

package stdlib

import "os/exec"

// shellCommand is a line for the system's shell.
func shellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }
