package picturefile

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"nimlab/builtins/present/plot"
)

// mostShapes is the most marks drawn one by one. More become an image, so that an SVG or a PDF stays small.
const mostShapes = 3000

// A canvas is one kind of file. Lengths are in points, a point is a pixel, and y runs downwards.
type canvas interface {
	fill(ink color.Color, r image.Rectangle)
	embed(marks *image.Paletted, r image.Rectangle)
	write(label)
}

// encodePNG gives an image the form in which an SVG or a PDF embeds it.
func encodePNG(marks *image.Paletted) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, marks) // it writes to memory, and no chart is empty
	return encoded.Bytes()
}

// A label is one line of black text.
type label struct {
	text    string
	size    float64
	room    int         // it gets smaller letters if it would be longer
	at      image.Point // on its baseline
	anchor  anchor
	upwards bool
}

// An anchor says which part of a label is at its point, in halves of its length.
type anchor int

const (
	start anchor = iota
	middle
	end
)

// sizeFor returns the size of the letters, given how long the label would be at its full size.
func (l label) sizeFor(length float64) float64 {
	return l.size * min(1, float64(l.room)/max(1, length))
}

// A sheet is a chart with room around it for its title, axes and legend.
type sheet struct {
	*plot.Chart
	size image.Point
	area image.Rectangle // where the marks go
}

const tickSize, digitWidth, legendWidth = 15, 9, 170

func layOut(chart *plot.Chart) sheet {
	const besideNumbers, below, above = 62, 76, 58
	widest := 0
	for _, tick := range chart.Y.Ticks {
		widest = max(widest, digitWidth*len(tick.Label))
	}
	corner, right := image.Pt(besideNumbers+widest, above), legendWidth
	if chart.Legend == nil {
		right = 48
	}
	area := image.Rectangle{Min: corner, Max: corner.Add(chart.Size)}
	return sheet{chart, area.Max.Add(image.Pt(right, below)), area}
}

func (s sheet) paint(c canvas) {
	c.fill(color.White, image.Rectangle{Max: s.size})
	if s.Marks > mostShapes {
		c.embed(s.Image(), s.area)
	} else {
		s.EachMark(func(mark image.Rectangle, ink uint8) { c.fill(s.Inks[ink], mark.Add(s.area.Min)) })
	}
	s.paintAxes(c)
	centre := image.Pt(s.area.Min.X+s.Size.X/2, s.area.Max.Y-s.Size.Y/2)
	c.write(label{text: s.Title, size: 22, room: s.Size.X, at: image.Pt(centre.X, s.area.Min.Y-20), anchor: middle})
	c.write(label{text: s.X.Label, size: 18, room: max(s.Size.X, 120), at: image.Pt(centre.X, s.size.Y-18), anchor: middle})
	c.write(label{text: s.Y.Label, size: 18, room: max(s.Size.Y, 120), at: image.Pt(30, centre.Y), anchor: middle, upwards: true})
	for i, key := range s.Legend {
		corner := image.Pt(s.area.Max.X+20, s.area.Min.Y+26*i)
		c.fill(s.Inks[key.Ink], image.Rectangle{Min: corner, Max: corner.Add(image.Pt(18, 18))})
		c.write(label{text: key.Label, size: 16, room: legendWidth - 46, at: corner.Add(image.Pt(24, 15)), anchor: start})
	}
}

func (s sheet) paintAxes(c canvas) {
	const gap, tickLength = 6, 7
	left, bottom := s.area.Min.X-gap, s.area.Max.Y+gap
	c.fill(color.Black, image.Rect(s.area.Min.X, bottom, s.area.Max.X, bottom+1))
	c.fill(color.Black, image.Rect(left-1, s.area.Min.Y, left, s.area.Max.Y))
	for _, tick := range s.X.Ticks {
		x := s.area.Min.X + tick.At
		c.fill(color.Black, image.Rect(x, bottom, x+1, bottom+tickLength))
		c.write(label{text: tick.Label, size: tickSize, room: s.size.X, at: image.Pt(x, bottom+tickLength+16), anchor: middle})
	}
	for _, tick := range s.Y.Ticks {
		y := s.area.Max.Y - tick.At
		c.fill(color.Black, image.Rect(left-tickLength, y-1, left, y))
		c.write(label{text: tick.Label, size: tickSize, room: s.size.X, at: image.Pt(left-tickLength-4, y+5), anchor: end})
	}
}
