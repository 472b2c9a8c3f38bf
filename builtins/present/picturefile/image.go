// Package picturefile writes a plot.Chart as PNG, SVG or PDF. Only a host imports it, since it
// brings fonts and encoders that are larger than the rest of nimlab.
//
// It uses the canvases of gonum/plot, but not its charts: that package parses a dozen fonts
// whenever a program starts, whether or not anything is drawn.
package picturefile

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"nimlab/builtins/present/plot"
)

// Write encodes a chart as its file's name says. That must have passed plot.CheckName.
func Write(out io.Writer, name string, chart *plot.Chart) error {
	sheet := layOut(chart, strings.ToLower(filepath.Ext(name)))
	width, height := vg.Length(sheet.size.X), vg.Length(sheet.size.Y)
	switch sheet.extension {
	case ".png":
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
		sheet.paint(canvas)
		return png.Encode(out, indexed(canvas.Image(), chart.Inks))
	case ".pdf":
		canvas := pdfCanvas{vgpdf.New(width, height)}
		sheet.paint(canvas)
		_, err := canvas.WriteTo(out)
		return err
	}
	canvas, text := vgsvg.New(width, height), new(strings.Builder)
	sheet.paint(canvas)
	if _, err := canvas.WriteTo(text); err != nil {
		return err
	}
	// The library calls the PNG that it embeds a JPEG, and some viewers believe it.
	_, err := io.WriteString(out, strings.Replace(text.String(), `="data:image/jpg;`, `="data:image/png;`, 1))
	return err
}

// indexed redraws an image in some inks and some greys for the text, which halves the file.
func indexed(full image.Image, inks color.Palette) *image.Paletted {
	palette := slices.Clone(inks)
	for level := 0; level < 255; level += 8 {
		palette = append(palette, color.Gray{Y: uint8(level)})
	}
	out, nearest := image.NewPaletted(full.Bounds(), palette), map[color.Color]uint8{}
	for i := range out.Pix {
		c := full.At(i%out.Stride, i/out.Stride)
		index, known := nearest[c]
		if !known {
			index = uint8(palette.Index(c))
			nearest[c] = index
		}
		out.Pix[i] = index
	}
	return out
}
