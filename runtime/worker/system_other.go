//go:build !linux

package worker

import (
	"os"
	"os/signal"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return nil }

// confine leaves Ctrl-C to the parent. There is no hard cap on memory here.
func confine() error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return nil
}
