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
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Lengths are in points, and a point is a pixel.
const (
	margin      = 16
	legendWidth = 170
)

// CheckName reports whether a file's extension is one that Write knows.
func CheckName(name string) error {
	if !slices.Contains([]string{".png", ".svg", ".pdf"}, strings.ToLower(filepath.Ext(name))) {
		return fmt.Errorf("cannot tell what to write to %q: end its name in .png or .svg, or .pdf for a paper", name)
	}
	return nil
}

// Write encodes the picture as its file's name says.
func (p *Picture) Write(out io.Writer, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	m, extension := p.marks(), strings.ToLower(filepath.Ext(name))
	chart, legend := p.chart(m, extension)
	right := vg.Length(legendWidth)
	if p.legend == nil {
		right = 2 * margin
	}
	inner := func(c draw.Canvas) draw.Canvas { return draw.Crop(c, margin, -right, margin, -margin) }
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
	switch extension {
	case ".png":
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
		paint(canvas)
		return png.Encode(out, p.indexed(canvas.Image()))
	case ".pdf":
		canvas := pdfCanvas{vgpdf.New(width, height)}
		paint(canvas)
		_, err := canvas.WriteTo(out)
		return err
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

// chart sets up the title, the axes and the legend, in the characters that a kind of file can show.
func (p *Picture) chart(m marks, extension string) (*plot.Plot, plot.Legend) {
	chart := plot.New()
	chart.Title.Text, chart.Title.Padding = drawable(extension, p.title), 12
	chart.Title.TextStyle.Font = fitting(chart.Title.Text, 22, vg.Length(m.size.X))
	setAxis := func(drawn *plot.Axis, a axis, length int) {
		drawn.Label.Text, drawn.Label.Padding = drawable(extension, a.label), 6
		drawn.Label.TextStyle.Font = fitting(drawn.Label.Text, 18, vg.Length(max(length, 120)))
		drawn.Tick.Label.Font, drawn.Tick.Marker, drawn.Padding = sans(15), a, 6
		drawn.Min, drawn.Max = -0.5, float64(a.cells()*a.step)-0.5
	}
	setAxis(&chart.X, p.x, m.size.X)
	setAxis(&chart.Y, p.y, m.size.Y)
	chart.Add(m)
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.TextStyle.Font, legend.Padding, legend.ThumbnailWidth = true, true, sans(16), 8, 18
	for _, k := range p.legend {
		legend.Add(k.label, swatch{p.inks[k.ink]})
	}
	return chart, legend
}

// A swatch is the patch of colour beside a line of the legend.
type swatch struct{ color.Color }

func (s swatch) Thumbnail(c *draw.Canvas) {
	c.SetColor(s.Color)
	c.Fill(c.Path())
}
