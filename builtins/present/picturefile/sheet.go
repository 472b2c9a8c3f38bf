package picturefile

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"nimlab/builtins/present/plot"
)

// mostShapes is the most marks drawn one by one. More become an image, so that an SVG or a PDF stays small.
const mostShapes = 3000

// A sheet is a chart with room around it for its title, axes and legend. Lengths are in
// points, a point is a pixel, and y runs upwards.
type sheet struct {
	*plot.Chart
	extension string
	size      image.Point
	area      image.Rectangle // where the marks go
}

func layOut(chart *plot.Chart, extension string) sheet {
	const besideNumbers, below, above, legendWidth = 62, 76, 58, 170
	widest := 0
	for _, tick := range chart.Y.Ticks {
		widest = max(widest, int(tickFont().Width(tick.Label)))
	}
	corner, right := image.Pt(besideNumbers+widest, below), legendWidth
	if chart.Legend == nil {
		right = 48
	}
	area := image.Rectangle{Min: corner, Max: corner.Add(chart.Size)}
	return sheet{chart, extension, area.Max.Add(image.Pt(right, above)), area}
}

func tickFont() *font.Face { return new(sans(15)) }

func (s sheet) paint(c vg.Canvas) {
	fill(c, color.White, image.Rectangle{Max: s.size})
	s.paintMarks(c)
	s.paintAxes(c)
	middle := s.area.Min.Add(s.Size.Div(2))
	s.centred(c, s.Title, 22, s.Size.X, image.Pt(middle.X, s.area.Max.Y+20))
	s.centred(c, s.X.Label, 18, max(s.Size.X, 120), image.Pt(middle.X, 18))
	c.Push()
	c.Rotate(math.Pi / 2)
	s.centred(c, s.Y.Label, 18, max(s.Size.Y, 120), image.Pt(middle.Y, -30))
	c.Pop()
	for i, key := range s.Legend {
		corner := s.area.Max.Add(image.Pt(20, -18-26*i))
		fill(c, s.Inks[key.Ink], image.Rectangle{Min: corner, Max: corner.Add(image.Pt(18, 18))})
		c.SetColor(color.Black)
		c.FillString(sans(16), point(corner.Add(image.Pt(24, 3))), key.Label)
	}
}

func (s sheet) paintMarks(c vg.Canvas) {
	if s.Marks > mostShapes {
		c.DrawImage(rectangle(s.area), s.Image())
		return
	}
	s.EachMark(func(mark image.Rectangle, ink uint8) { fill(c, s.Inks[ink], mark.Add(s.area.Min)) })
}

func (s sheet) paintAxes(c vg.Canvas) {
	const gap, tickLength = 6, 7
	left, bottom := s.area.Min.X-gap, s.area.Min.Y-gap
	fill(c, color.Black, image.Rect(s.area.Min.X, bottom-1, s.area.Max.X, bottom))
	fill(c, color.Black, image.Rect(left-1, s.area.Min.Y, left, s.area.Max.Y))
	for _, tick := range s.X.Ticks {
		x := s.area.Min.X + tick.At
		fill(c, color.Black, image.Rect(x, bottom-tickLength, x+1, bottom))
		s.centred(c, tick.Label, 15, s.size.X, image.Pt(x, bottom-tickLength-16))
	}
	for _, tick := range s.Y.Ticks {
		y := s.area.Min.Y + tick.At
		fill(c, color.Black, image.Rect(left-tickLength, y, left, y+1))
		c.FillString(*tickFont(), point(image.Pt(left-tickLength-4-int(tickFont().Width(tick.Label)), y-5)), tick.Label)
	}
}

// centred writes a line about a point of its baseline, in smaller letters if it would be wider than room.
func (s sheet) centred(c vg.Canvas, line string, size vg.Length, room int, at image.Point) {
	line = drawable(s.extension, line)
	face := sans(size)
	face.Font.Size *= min(1, vg.Length(room)/max(1, face.Width(line)))
	c.SetColor(color.Black)
	c.FillString(face, point(at).Sub(vg.Point{X: face.Width(line) / 2}), line)
}

func fill(c vg.Canvas, ink color.Color, r image.Rectangle) {
	c.SetColor(ink)
	c.Fill(rectangle(r).Path())
}

func point(p image.Point) vg.Point { return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)} }

func rectangle(r image.Rectangle) vg.Rectangle {
	return vg.Rectangle{Min: point(r.Min), Max: point(r.Max)}
}
