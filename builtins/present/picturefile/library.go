//go:build !js

package picturefile

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// writeWithFont writes a PNG or a PDF.
func writeWithFont(out io.Writer, s sheet, extension string) error {
	width, height := vg.Length(s.size.X), vg.Length(s.size.Y)
	if extension == ".png" {
		pixels := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
		s.paint(libraryCanvas{pixels, extension})
		return png.Encode(out, indexed(pixels.Image(), s.Inks))
	}
	document := pdfCanvas{vgpdf.New(width, height)}
	s.paint(libraryCanvas{document, extension})
	_, err := document.WriteTo(out)
	return err
}

// A libraryCanvas is one of gonum/plot's, for a file with some extension.
type libraryCanvas struct {
	vg.Canvas
	extension string
}

func (c libraryCanvas) fill(ink color.Color, r image.Rectangle) {
	c.SetColor(ink)
	c.Fill(rectangle(r).Path())
}

func (c libraryCanvas) embed(pixels image.Image, r image.Rectangle) {
	c.DrawImage(rectangle(r), pixels)
}

func (c libraryCanvas) write(l label) {
	line, face := drawable(c.extension, l.text), sans(vg.Length(l.size))
	face.Font.Size = vg.Length(l.sizeFor(float64(face.Width(line))))
	c.Push()
	defer c.Pop()
	c.Translate(point(l.at))
	if l.upwards {
		c.Rotate(math.Pi / 2)
	}
	c.SetColor(color.Black)
	c.FillString(face, vg.Point{X: -face.Width(line) * vg.Length(l.anchor) / 2}, line)
}

func point(p image.Point) vg.Point { return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)} }

func rectangle(r image.Rectangle) vg.Rectangle {
	return vg.Rectangle{Min: point(r.Min), Max: point(r.Max)}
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
