//go:build !js

package picturefile

import (
	"image"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// A pdfCanvas mends two faults of the library's: it does not encode text as its
// embedded fonts expect, and it draws an image upside down.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	encoded, _ := charmap.Windows1252.NewEncoder().String(line) // drawable has left nothing that can fail
	c.Canvas.FillString(face, at, encoded)
}

func (c pdfCanvas) DrawImage(place vg.Rectangle, pixels image.Image) {
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{Y: place.Min.Y + place.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(place, pixels)
}
