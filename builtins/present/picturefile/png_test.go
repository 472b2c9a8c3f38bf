//go:build !js

package picturefile

import (
	"bytes"
	"image/png"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/present/plot"
)

func TestARisingLineRisesWhetherItIsShapesOrAnImage(t *testing.T) {
	for _, count := range []int{100, 2 * mostShapes} {
		points := plot.Points{YLabel: "upwards"}
		for i := range count { // a band ten points thick, from the lower left corner to the upper right
			points.X, points.Y = append(points.X, float64(i/10)), append(points.Y, float64(i/10+i%10*count/200))
		}
		picture, err := plot.Scatter(points)
		testkit.Check(t, err)
		var file bytes.Buffer
		testkit.Check(t, Write(&file, "line.png", picture.Chart()))
		pixels, err := png.Decode(&file)
		testkit.Check(t, err)
		s := layOut(picture.Chart())
		isInked := func(x, y int) (inked bool) { // somewhere in the square that has this corner
			for i := range 60 * 60 {
				inked = inked || s.Inks.Index(pixels.At(x+i%60, y+i/60)) != 0
			}
			return inked
		}
		left, right, top, bottom := s.area.Min.X, s.area.Max.X-60, s.area.Min.Y, s.area.Max.Y-60
		if !isInked(left, bottom) || !isInked(right, top) || isInked(left, top) || isInked(right, bottom) {
			t.Errorf("%d points are not drawn from the lower left to the upper right", count)
		}
	}
}
