//go:build !js

package picturefile

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A pngCanvas has only the chart's inks and some greys for the text, which halves the file.
type pngCanvas struct{ *image.Paletted }

func writePNG(out io.Writer, s sheet) error {
	palette := slices.Clone(s.Inks)
	for level := 0; level < 255; level += 8 {
		palette = append(palette, color.Gray{Y: uint8(level)})
	}
	pixels := image.NewPaletted(image.Rectangle{Max: s.size}, palette)
	s.paint(pngCanvas{pixels})
	return png.Encode(out, pixels)
}

func (c pngCanvas) fill(ink color.Color, r image.Rectangle) {
	draw.Draw(c.Paletted, r, image.NewUniform(ink), image.Point{}, draw.Src)
}

func (c pngCanvas) embed(marks *image.Paletted, r image.Rectangle) {
	for y := range r.Dy() { // the inks have the same indexes in both palettes
		copy(c.Pix[c.PixOffset(r.Min.X, r.Min.Y+y):], marks.Pix[y*marks.Stride:][:r.Dx()])
	}
}

func (c pngCanvas) write(l label) {
	line, size, before := l.typeset()
	pen := font.Drawer{Dst: c.Paletted, Src: image.Black, Face: sans(size), Dot: fixed.P(l.at.X, l.at.Y)}
	if l.upwards {
		pen.Dst, pen.Dot = onItsSide{c}, fixed.P(-l.at.Y, l.at.X)
	}
	pen.Dot.X -= fixed.Int26_6(before * 64)
	pen.DrawString(line)
}

// onItsSide is an image turned so that what is written across it runs upwards.
type onItsSide struct{ draw.Image }

func (s onItsSide) At(x, y int) color.Color     { return s.Image.At(y, -x-1) }
func (s onItsSide) Set(x, y int, c color.Color) { s.Image.Set(y, -x-1, c) }

func (s onItsSide) Bounds() image.Rectangle {
	size := s.Image.Bounds().Max
	return image.Rect(-size.Y, 0, 0, size.X)
}
