//go:build !linux && !js

package worker

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return nil }

func launch(command *exec.Cmd) error { return command.Start() }

// confine leaves Ctrl-C to the parent. There is no hard cap on memory here.
func confine() error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return nil
}
