// Package picturefile writes a plot.Chart as SVG, PNG or PDF. Only a host imports it, since PNG
// and PDF bring a font and encoders that are half as large as the rest of nimlab. The build for
// browsers leaves those out: a browser has its own.
//
// They use the canvases of gonum/plot, but not its charts: that package parses a dozen fonts
// whenever a program starts, whether or not anything is drawn.
package picturefile

import (
	"io"
	"path/filepath"
	"strings"

	"nimlab/builtins/present/plot"
)

// Write encodes a chart as its file's name says. That must have passed plot.CheckName.
func Write(out io.Writer, name string, chart *plot.Chart) error {
	extension := strings.ToLower(filepath.Ext(name))
	if extension == ".svg" {
		return writeSVG(out, layOut(chart))
	}
	return writeWithFont(out, layOut(chart), extension)
}
