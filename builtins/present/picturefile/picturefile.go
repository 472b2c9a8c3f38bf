// Package picturefile writes a plot.Chart as SVG, PNG or PDF. Only a host imports it, since PNG
// and PDF bring a font and encoders. The build for browsers leaves those out: a browser has its own.
//
// It uses no charting library, as those parse their fonts whenever a program starts, whether or not
// anything is drawn. A chart needs only rectangles, an image and lines of text.
package picturefile

import (
	"io"
	"path/filepath"
	"strings"

	"nimlab/builtins/present/plot"
)

// Write encodes a chart as its file's name says. That must have passed plot.CheckName.
func Write(out io.Writer, name string, chart *plot.Chart) error {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".svg":
		return writeSVG(out, layOut(chart))
	case ".png":
		return writePNG(out, layOut(chart))
	}
	return writePDF(out, layOut(chart))
}
