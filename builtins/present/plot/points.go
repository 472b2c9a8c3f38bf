package plot

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"nimlab/builtins/base/text"
)

// Points is a list of points to draw: point i is (X[i], Y[i]).
type Points struct {
	X, Y                  []float64
	Title, XLabel, YLabel string
}

// Scatter returns the picture of some points, with axes that fit them.
func Scatter(points Points) (*Picture, error) {
	if len(points.X) == 0 {
		return nil, errors.New("the list is empty, so there is nothing to draw")
	}
	for i, x := range points.X {
		if sum := x/2 + points.Y[i]/2; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, fmt.Errorf("the point (%v, %v) cannot be drawn: every number must be finite", x, points.Y[i])
		}
	}
	p := &Picture{title: text.Line(points.Title, 100), scatter: true, inks: color.Palette{background, blue}}
	p.frame(fittedAxis(text.Line(points.XLabel, 60), points.X), fittedAxis(text.Line(points.YLabel, 60), points.Y))
	for i, x := range points.X {
		p.mark(p.x.place(x), p.y.place(points.Y[i]), 1)
	}
	return p, nil
}
