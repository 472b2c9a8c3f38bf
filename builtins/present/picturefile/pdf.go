//go:build !js

package picturefile

import (
	"bytes"
	"image"
	"image/color"
	"io"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

// A pdfCanvas is a document of one page. It remembers an error until the document is written.
type pdfCanvas struct{ *fpdf.Fpdf }

func writePDF(out io.Writer, s sheet) error {
	c := pdfCanvas{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: float64(s.size.X), Ht: float64(s.size.Y)}})}
	c.AddUTF8FontFromBytes("LiberationSans", "", bytes.Clone(liberationsansregular.TTF)) // fpdf writes into the font that it is given
	c.SetFont("LiberationSans", "", tickSize)
	c.AddPage()
	s.paint(c)
	return c.Output(out)
}

func (c pdfCanvas) fill(ink color.Color, r image.Rectangle) {
	red, green, blue, _ := ink.RGBA()
	c.SetFillColor(int(red>>8), int(green>>8), int(blue>>8))
	c.Rect(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), "F")
}

func (c pdfCanvas) embed(marks *image.Paletted, r image.Rectangle) {
	asPNG := fpdf.ImageOptions{ImageType: "png"}
	c.RegisterImageOptionsReader("marks", asPNG, bytes.NewReader(encodePNG(marks)))
	c.ImageOptions("marks", float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), false, asPNG, 0, "")
}

func (c pdfCanvas) write(l label) {
	line, size, before := l.typeset()
	x, y := float64(l.at.X), float64(l.at.Y)
	c.SetFontSize(size)
	if l.upwards {
		c.TransformBegin()
		defer c.TransformEnd()
		c.TransformRotate(90, x, y)
	}
	c.Text(x-before, y, line)
}
