package plot

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Lengths are in points, and a point is a pixel.
const (
	margin      = 16
	legendWidth = 170
	// mostShapes is the most marks drawn one by one. More become an image, so that an SVG stays small.
	mostShapes = 3000
)

// CheckName reports whether a file's extension is one that Write knows.
func CheckName(name string) error {
	if kind := strings.ToLower(filepath.Ext(name)); kind != ".png" && kind != ".svg" {
		return fmt.Errorf("cannot tell what to write to %q: end its name in .png or .svg", name)
	}
	return nil
}

// Write encodes the picture as its file's name says.
func (p *Picture) Write(out io.Writer, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	m := p.marks()
	chart, legend := p.chart(m)
	inner := func(c draw.Canvas) draw.Canvas { return draw.Crop(c, margin, -legendWidth, margin, -margin) }
	// Lay it out once to learn what the axes take, so that every cell gets whole pixels.
	const trial = 1000
	area := chart.DataCanvas(inner(draw.New(vgsvg.New(trial, trial)))).Size()
	width := vg.Length(math.Ceil(float64(trial-area.X)) + float64(m.size.X))
	height := vg.Length(math.Ceil(float64(trial-area.Y)) + float64(m.size.Y))

	paint := func(canvas vg.CanvasSizer) {
		whole := draw.New(canvas)
		whole.SetColor(paper)
		whole.Fill(whole.Path())
		chart.Draw(inner(whole))
		legend.Draw(draw.Crop(whole, width-legendWidth+margin, 0, 0, -3*margin))
	}
	if strings.EqualFold(filepath.Ext(name), ".png") {
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
		paint(canvas)
		return png.Encode(out, p.indexed(canvas.Image()))
	}
	canvas, text := vgsvg.New(width, height), new(strings.Builder)
	paint(canvas)
	if _, err := canvas.WriteTo(text); err != nil {
		return err
	}
	// The library calls the PNG that it embeds a JPEG, and some viewers believe it.
	_, err := io.WriteString(out, strings.Replace(text.String(), `="data:image/jpg;`, `="data:image/png;`, 1))
	return err
}

// indexed redraws an image in the picture's inks and some greys for the text, which halves the file.
func (p *Picture) indexed(full image.Image) *image.Paletted {
	palette := slices.Clone(p.inks)
	for grey := 0; grey < 255; grey += 8 {
		palette = append(palette, color.Gray{Y: uint8(grey)})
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

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func (p *Picture) chart(m marks) (*plot.Plot, plot.Legend) {
	chart := plot.New()
	chart.Title.Text, chart.Title.TextStyle.Font, chart.Title.Padding = p.title, sans(22), 12
	for drawn, a := range map[*plot.Axis]axis{&chart.X: p.x, &chart.Y: p.y} {
		drawn.Label.Text, drawn.Label.TextStyle.Font, drawn.Label.Padding = a.label, sans(18), 6
		drawn.Tick.Label.Font, drawn.Tick.Marker, drawn.Padding = sans(15), a, 6
		drawn.Min, drawn.Max = -0.5, float64(a.cells()*a.step)-0.5
	}
	chart.Add(m)
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.TextStyle.Font, legend.Padding, legend.ThumbnailWidth = true, true, sans(16), 8, 18
	for _, k := range p.legend {
		legend.Add(k.label, swatch{p.inks[k.ink]})
	}
	return chart, legend
}

// Ticks puts round whole numbers on an axis.
func (a axis) Ticks(_, _ float64) (ticks []plot.Tick) {
	every := 1
	for i := 0; a.last/every > 10 || a.last/every > 5 && len(strconv.Itoa(a.last)) > 5; i++ {
		every = every * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20, ...
	}
	for n := 0; n <= a.last; n += every {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: a.name(n)})
	}
	return ticks
}

type swatch struct{ color.Color }

func (s swatch) Thumbnail(c *draw.Canvas) {
	c.SetColor(s.Color)
	c.Fill(c.Path())
}

// marks draws the cells of a picture.
type marks struct {
	*Picture
	cell, dot, size image.Point // in pixels
	count           int
}

func (p *Picture) marks() marks {
	const leastDot, mostDot = 3, 9
	m := marks{Picture: p}
	for _, ink := range p.cells {
		m.count += int(min(ink, 1))
	}
	m.cell = image.Pt(mostCells/p.x.cells(), mostCells/p.y.cells())
	if p.scatter {
		m.cell.Y = max(1, min(60, 560/p.y.cells()))
	} else if side := min(m.cell.X, m.cell.Y); max(p.x.cells(), p.y.cells()) <= 2*min(p.x.cells(), p.y.cells()) {
		side = max(1, min(side, 900/max(p.x.cells(), p.y.cells())))
		m.cell = image.Pt(side, side)
	} else {
		m.cell.Y = max(1, min(m.cell.Y, 600/p.y.cells()))
	}
	m.size, m.dot = image.Pt(m.cell.X*p.x.cells(), m.cell.Y*p.y.cells()), m.cell
	if p.scatter {
		side := max(2, min(m.cell.X, m.cell.Y, mostDot))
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
