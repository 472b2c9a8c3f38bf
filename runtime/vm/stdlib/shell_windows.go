package stdlib

import (
	"os/exec"
	"syscall"
)

// shellCommand is a line for the system's shell. cmd does not read quotes as Go
// would escape them: with /s it drops the outer pair, and runs the rest as it stands.
func shellCommand(line string) *exec.Cmd {
	command := exec.Command("cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /s /c "` + line + `"`}
	return command
}
