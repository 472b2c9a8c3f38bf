package plot

import (
	"math"
	"slices"
	"strconv"
)

// mostCells is the most cells along a side. Beyond it, neighbouring places share a cell.
const mostCells = 1040

// An axis has evenly spaced places, from 0 to last, in cells of step places.
// Place n stands for the number (first + n) * 10^exponent.
type axis struct {
	label           string
	last, step      int
	first, exponent int
	names           []string // of its places, if they are not numbers
}

// wholeAxis has a place for each whole number from least to most.
func wholeAxis(label string, least, most int) axis {
	return axis{label: label, first: least, last: most - least, step: (most-least)/mostCells + 1}
}

// fittedAxis returns an axis for some finite numbers. It starts at 0 unless that would
// leave over half of it empty. Fractions get enough places to tell their cells apart.
func fittedAxis(label string, numbers []float64) axis {
	least, most, whole := math.Inf(1), math.Inf(-1), true
	for _, n := range numbers {
		least, most, whole = min(least, n), max(most, n), whole && n == math.Trunc(n)
	}
	if least > 0 && least <= most/2 {
		least = 0
	}
	size, exponent := max(-least, most), 0
	if !whole || size > 1e15 {
		// Below a millionth of a millionth of the numbers' size, a difference is only rounding.
		spread := max(most/2-least/2, size/1e12, 1e-300)
		if most == least {
			spread = max(size, 1e-300)
		}
		exponent = int(math.Floor(math.Log10(spread))) - 3
	}
	scale := axis{exponent: exponent}
	a := wholeAxis(label, scale.place(least), scale.place(most))
	a.exponent = exponent
	return a
}

// place returns the place that is nearest to a number.
func (a axis) place(number float64) int {
	return int(math.Round(number/math.Pow10(a.exponent))) - a.first
}

func (a axis) cells() int { return a.last/a.step + 1 }

// name returns the label of a place.
func (a axis) name(place int) string {
	switch {
	case a.names != nil:
		return a.names[place]
	case a.exponent == 0:
		return strconv.Itoa(a.first + place)
	}
	// Going through decimal text keeps 0.3 from becoming 0.30000000000000004.
	number, _ := strconv.ParseFloat(strconv.Itoa(a.first+place)+"e"+strconv.Itoa(a.exponent), 64)
	if size := math.Abs(number); size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// widestName returns about the most characters in a label of the axis.
func (a axis) widestName() (width int) {
	for _, place := range []int{0, min(1, a.last), max(0, a.last-1), a.last} {
		width = max(width, len(a.name(place)))
	}
	return width
}

// ticks returns round numbers for an axis whose cells are so many pixels long.
func (a axis) ticks(cell int) (ticks []Tick) {
	// Long labels get fewer ticks, so that they do not run into each other.
	isLong := func(tick Tick) bool { return len(tick.Label) > 5 }
	for i, every := 0, 1; ; i, every = i+1, every*[]int{4, 5, 4}[i%3]/2 { // 1, 2, 5, 10, 20, ...
		if a.last/every > 10 {
			continue
		}
		ticks = nil
		for place := (every - a.first%every) % every; place <= a.last; place += every {
			ticks = append(ticks, Tick{At: (2*place + 1) * cell / (2 * a.step), Label: a.name(place)})
		}
		if a.names != nil || len(ticks) <= 6 || !slices.ContainsFunc(ticks, isLong) {
			return ticks
		}
	}
}
