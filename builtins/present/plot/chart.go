package plot

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Chart is a picture laid out in pixels, with y downwards, for a host to draw.
type Chart struct {
	Title string
	X, Y  ChartAxis
	// Size is that of the area which holds the marks, and Marks is their number.
	Size   image.Point
	Marks  int
	Inks   color.Palette // the first is the background's
	Legend []Key

	picture   *Picture
	cell, dot image.Point
}

// ChartAxis is one side of a chart.
type ChartAxis struct {
	Label string
	Ticks []Tick
}

// Tick is a labelled place, so many pixels along an axis from its left or lower end.
type Tick struct {
	At    int
	Label string
}

// CheckName refuses the name of a file that a chart cannot be written to.
func CheckName(name string) error {
	if !slices.Contains([]string{".png", ".svg", ".pdf"}, strings.ToLower(filepath.Ext(name))) {
		return fmt.Errorf("cannot tell what to write to %q: end its name in .png or .svg, or .pdf for a paper", name)
	}
	return nil
}

// Chart chooses the size of a cell, and of the dot in it, so that the picture is about a thousand pixels wide.
func (p *Picture) Chart() *Chart {
	const leastDot, mostDot, fewMarks = 3, 9, 300
	c := &Chart{Title: p.title, Inks: p.inks, Legend: p.legend, picture: p}
	for _, ink := range p.cells {
		c.Marks += int(min(ink, 1))
	}
	c.cell = image.Pt(mostCells/p.x.cells(), mostCells/p.y.cells())
	switch longer, shorter := max(p.x.cells(), p.y.cells()), min(p.x.cells(), p.y.cells()); {
	case p.scatter:
		c.cell.Y = max(1, min(60, 560/p.y.cells()))
	case longer <= 2*shorter: // square cells
		side := max(1, 900/longer)
		c.cell = image.Pt(side, side)
	default:
		c.cell.Y = max(1, min(c.cell.Y, 600/p.y.cells()))
	}
	c.Size, c.dot = image.Pt(c.cell.X*p.x.cells(), c.cell.Y*p.y.cells()), c.cell
	if p.scatter {
		side := max(2, min(c.cell.X, c.cell.Y, mostDot))
		if c.Marks <= fewMarks {
			side = max(side, 2*leastDot)
		}
		c.dot = image.Pt(side, side)
	}
	if !p.heat && (c.Marks*leastDot*leastDot*4 < c.Size.X*c.Size.Y) { // sparse marks can afford to be seen
		c.dot = image.Pt(max(c.dot.X, leastDot), max(c.dot.Y, leastDot))
	}
	c.X, c.Y = ChartAxis{p.x.label, p.x.ticks(c.cell.X)}, ChartAxis{p.y.label, p.y.ticks(c.cell.Y)}
	return c
}

// EachMark visits the marks, each with its ink.
func (c *Chart) EachMark(visit func(image.Rectangle, uint8)) {
	for i, ink := range c.picture.cells {
		if ink > 0 {
			corner := image.Pt(i%c.picture.x.cells()*c.cell.X, i/c.picture.x.cells()*c.cell.Y).Add(c.cell.Sub(c.dot).Div(2))
			corner.Y = c.Size.Y - corner.Y - c.dot.Y // the cells count from the bottom
			visit(image.Rectangle{corner, corner.Add(c.dot)}, ink)
		}
	}
}

// Image draws the marks.
func (c *Chart) Image() *image.Paletted {
	pixels := image.NewPaletted(image.Rectangle{Max: c.Size}, c.Inks)
	c.EachMark(func(r image.Rectangle, ink uint8) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				pixels.SetColorIndex(x, y, max(ink, pixels.ColorIndexAt(x, y)))
			}
		}
	})
	return pixels
}

// Viewer is a console that can show a chart itself, as a web page can.
type Viewer interface{ ShowChart(*Chart) }

// Show shows a picture on a console: as a chart if that is a Viewer, and otherwise as text.
func (p *Picture) Show(console io.Writer, colour bool) error {
	if viewer, ok := console.(Viewer); ok {
		viewer.ShowChart(p.Chart())
		return nil
	}
	_, err := io.WriteString(console, p.Text(colour))
	return err
}
