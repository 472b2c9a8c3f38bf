// Package plot draws values and P-positions, as text or as PNG or SVG. It may not import Lua.
package plot

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// Options choose what a picture shows. By default one heap gets a scatter of its
// values, and two get a map of their P-positions.
type Options struct {
	Value *int // mark the positions with this Grundy value
	Heat  bool // colour every position of two heaps by its value
}

// mostCells is the most cells along a side. Beyond it, neighbouring numbers share a cell.
const mostCells = 1040

// An axis counts from 0 to last, in cells of step numbers.
type axis struct {
	label      string
	last, step int
	names      []string // of its numbers, if they have any
}

func newAxis(label string, last int) axis {
	return axis{label: label, last: last, step: last/mostCells + 1}
}

func (a axis) cells() int { return a.last/a.step + 1 }

func (a axis) name(n int) string {
	if a.names != nil {
		return a.names[n]
	}
	return strconv.Itoa(n)
}

// A key is one line of the legend.
type key struct {
	ink   uint8
	label string
}

// Picture is a grid of cells, each blank (0) or in one of some inks.
type Picture struct {
	title   string
	x, y    axis
	cells   []uint8 // row by row, from the bottom
	inks    color.Palette
	legend  []key
	scatter bool
	heat    bool
}

var (
	paper  = color.White
	blue   = color.RGBA{0x1f, 0x4e, 0x9c, 0xff}
	orange = color.RGBA{0xe6, 0x61, 0x00, 0xff}
)

// Draw computes the picture of every position up to bounds.
func Draw(job *limits.Job, a *solve.Analyzer, bounds game.Heaps, o Options) (*Picture, error) {
	switch {
	case len(bounds) > 2:
		return nil, fmt.Errorf("a picture shows one heap or two, not %d", len(bounds))
	case o.Heat && (o.Value != nil || len(bounds) == 1):
		return nil, errors.New("a heat map shows all values of two heaps: give two bounds, and no single value")
	}
	var t *solve.Table
	var err error
	if o.Value == nil && (o.Heat || len(bounds) == 1) {
		t, err = a.TabulateEither(job, bounds)
	} else {
		t, err = a.Tabulate(job, bounds, solve.TableFor(o.Value))
	}
	if err != nil {
		return nil, err
	}
	p := &Picture{title: text.Line(describe.Title(a.Rules), 60) + ": ", scatter: len(bounds) == 1, heat: o.Heat}
	marked, label := 0, "P-position"
	if o.Value != nil {
		marked, label = *o.Value, fmt.Sprint("value ", *o.Value)
	}
	switch {
	case p.scatter:
		err = p.drawScatter(job, t, marked, label)
	case p.heat:
		err = p.drawHeat(job, t)
	default:
		err = p.drawMap(job, t, marked, label)
	}
	return p, err
}

func (p *Picture) frame(x, y axis) {
	p.x, p.y, p.cells = x, y, make([]uint8, x.cells()*y.cells())
}

// mark inks a position. Where several share a cell, the later ink of the palette wins.
func (p *Picture) mark(x, y int, ink uint8) {
	cell := &p.cells[y/p.y.step*p.x.cells()+x/p.x.step]
	*cell = max(*cell, ink)
}

// survey returns the largest entry of a table, and what the entries are.
func survey(job *limits.Job, t *solve.Table) (largest int, what string, err error) {
	if !t.HasValues() {
		return int(game.Won), "outcome", nil
	}
	err = t.Each(job, func(_ game.Heaps, value int) error {
		largest = max(largest, value)
		return nil
	})
	return largest, "Grundy value", err
}

func (p *Picture) drawScatter(job *limits.Job, t *solve.Table, marked int, label string) error {
	largest, what, err := survey(job, t)
	if err != nil {
		return err
	}
	p.frame(newAxis("heap size", t.Bounds[0]), newAxis(what, largest))
	if !t.HasValues() {
		p.y.names = game.OutcomeNames
	}
	p.title += what + "s"
	p.inks, p.legend = color.Palette{paper, blue, orange}, []key{{2, label}, {1, "other heaps"}}
	return t.Each(job, func(heaps game.Heaps, value int) error {
		p.mark(heaps[0], value, 1)
		if value == marked {
			p.mark(heaps[0], value, 2)
		}
		return nil
	})
}

func (p *Picture) drawMap(job *limits.Job, t *solve.Table, marked int, label string) error {
	p.frame(newAxis("heap A", t.Bounds[0]), newAxis("heap B", t.Bounds[1]))
	if t.HasValues() {
		p.title += "positions of " + label
	} else {
		p.title += "P-positions"
	}
	p.inks, p.legend = color.Palette{paper, blue}, []key{{1, label}}
	return t.EachWith(job, marked, false, func(heaps game.Heaps) error {
		p.mark(heaps[0], heaps[1], 1)
		return nil
	})
}

func (p *Picture) drawHeat(job *limits.Job, t *solve.Table) error {
	const mostShades, mostKeys = 64, 9
	largest, what, err := survey(job, t)
	if err != nil {
		return err
	}
	p.frame(newAxis("heap A", t.Bounds[0]), newAxis("heap B", t.Bounds[1]))
	p.title += what + "s"
	top := min(largest, mostShades-1)
	ink := func(value int) uint8 { return uint8(1 + value*top/max(1, largest)) }
	p.inks = color.Palette{paper}
	for shade := range top + 1 {
		p.inks = append(p.inks, heatColour(float64(shade)/float64(max(1, top))))
	}
	for i, keys := 0, min(largest, mostKeys-1); i <= keys; i++ {
		value := i * largest / max(1, keys)
		p.legend = append(p.legend, key{ink(value), fmt.Sprint("value ", value)})
		if !t.HasValues() {
			p.legend[i].label = game.OutcomeNames[value]
		}
	}
	slices.Reverse(p.legend)
	return t.Each(job, func(heaps game.Heaps, value int) error {
		if heaps[0]%p.x.step == 0 && heaps[1]%p.y.step == 0 { // a cell shows its first position
			p.mark(heaps[0], heaps[1], ink(value))
		}
		return nil
	})
}

// heatColour runs from dark blue at 0 to yellow at 1, and grows lighter all the way.
func heatColour(at float64) color.Color {
	stops := [][3]float64{{20, 14, 84}, {104, 36, 140}, {200, 62, 104}, {246, 140, 54}, {250, 236, 100}}
	at *= float64(len(stops) - 1)
	i := min(int(at), len(stops)-2)
	blend := func(c int) uint8 { return uint8(stops[i][c] + (at-float64(i))*(stops[i+1][c]-stops[i][c])) }
	return color.RGBA{blend(0), blend(1), blend(2), 0xff}
}
