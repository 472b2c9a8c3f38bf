//go:build js

package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/present/plot"
	"nimlab/runtime/session"
	"nimlab/runtime/system"
)

// A host is the usual one, on the worker's disk in memory, with the page as its console.
type host struct {
	*system.Host
	console *console
}

func newHost() *host {
	usual := system.NewHost(strings.NewReader(""), os.Stdout, os.Stderr)
	return &host{usual, newConsole(usual.Console())}
}

func (h *host) Console() session.Console { return h.console }

func (h *host) AimInterrupts(stop context.CancelCauseFunc) { h.console.stopJob = stop }

// StateFolder is one whose files the page saves.
func (*host) StateFolder() string { return ".state" }

// LaunchEditor implements session.Host.
func (*host) LaunchEditor(file string) error {
	send(message{Type: "edit", Name: filepath.Clean(file)})
	return nil
}

// AwaitChange implements session.Host. To look at a disk in memory costs next to nothing.
func (*host) AwaitChange(job *limits.Job, _ []string, changed func() bool) error {
	const pauseInTyping = 700 * time.Millisecond
	for !changed() {
		select {
		case <-time.After(pauseInTyping):
		case <-job.Done():
			return job.Stopped()
		}
	}
	return nil
}

// WritePicture shows the picture too, since its file cannot be opened from here.
func (h *host) WritePicture(name string, chart *plot.Chart) error {
	h.console.ShowChart(chart)
	if !strings.EqualFold(filepath.Ext(name), ".png") {
		return h.Host.WritePicture(name, chart)
	}
	return h.WriteFile(name, func(out io.Writer) error {
		png, err := rasterize(svgOf(chart))
		if err == nil {
			_, err = out.Write(png)
		}
		return err
	})
}
