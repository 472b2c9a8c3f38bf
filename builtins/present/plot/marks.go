package plot

import (
	"image"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostShapes is the most marks drawn one by one. More become an image, so that an SVG or a PDF stays small.
const mostShapes = 3000

// marks draws the cells of a picture.
type marks struct {
	*Picture
	cell, dot, size image.Point // in pixels
	count           int
}

// marks chooses the size of a cell, and of the dot in it, so that the picture is about a thousand pixels wide.
func (p *Picture) marks() marks {
	const leastDot, mostDot, fewMarks = 3, 9, 300
	m := marks{Picture: p}
	for _, ink := range p.cells {
		m.count += int(min(ink, 1))
	}
	m.cell = image.Pt(mostCells/p.x.cells(), mostCells/p.y.cells())
	switch longer, shorter := max(p.x.cells(), p.y.cells()), min(p.x.cells(), p.y.cells()); {
	case p.scatter:
		m.cell.Y = max(1, min(60, 560/p.y.cells()))
	case longer <= 2*shorter: // square cells
		side := max(1, 900/longer)
		m.cell = image.Pt(side, side)
	default:
		m.cell.Y = max(1, min(m.cell.Y, 600/p.y.cells()))
	}
	m.size, m.dot = image.Pt(m.cell.X*p.x.cells(), m.cell.Y*p.y.cells()), m.cell
	if p.scatter {
		side := max(2, min(m.cell.X, m.cell.Y, mostDot))
		if m.count <= fewMarks {
			side = max(side, 2*leastDot)
		}
		m.dot = image.Pt(side, side)
	}
	if !p.heat && (m.count*leastDot*leastDot*4 < m.size.X*m.size.Y) { // sparse marks can afford to be seen
		m.dot = image.Pt(max(m.dot.X, leastDot), max(m.dot.Y, leastDot))
	}
	return m
}

// each visits the marks, with y upwards.
func (m marks) each(visit func(image.Rectangle, uint8)) {
	for i, ink := range m.cells {
		if ink > 0 {
			corner := image.Pt(i%m.x.cells()*m.cell.X, i/m.x.cells()*m.cell.Y).Add(m.cell.Sub(m.dot).Div(2))
			visit(image.Rectangle{corner, corner.Add(m.dot)}, ink)
		}
	}
}

// Plot implements plot.Plotter.
func (m marks) Plot(c draw.Canvas, _ *plot.Plot) {
	left, bottom := math.Round(float64(c.Min.X)), math.Round(float64(c.Min.Y))
	place := func(r image.Rectangle) vg.Rectangle {
		point := func(p image.Point) vg.Point {
			return vg.Point{X: vg.Length(left + float64(p.X)), Y: vg.Length(bottom + float64(p.Y))}
		}
		return vg.Rectangle{Min: point(r.Min), Max: point(r.Max)}
	}
	if m.count <= mostShapes {
		m.each(func(r image.Rectangle, ink uint8) {
			c.SetColor(m.inks[ink])
			c.Fill(place(r).Path())
		})
		return
	}
	pixels := image.NewPaletted(image.Rectangle{Max: m.size}, m.inks)
	m.each(func(r image.Rectangle, ink uint8) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				pixels.SetColorIndex(x, m.size.Y-1-y, max(ink, pixels.ColorIndexAt(x, m.size.Y-1-y)))
			}
		}
	})
	c.DrawImage(place(pixels.Rect), pixels)
}
