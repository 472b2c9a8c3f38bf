// Package plot draws tables of a game, and lists of numbers, as text or as a chart
// for a host to put in a file. Draw and Scatter make a Picture, and its Text and Chart show it. It may not import Lua.
package plot

import "image/color"

// Picture is a grid of cells, each blank (0) or in one of some inks.
type Picture struct {
	title  string
	x, y   axis
	cells  []uint8 // row by row, from the bottom
	inks   color.Palette
	legend []Key
	// inside, if not nil, says which cells have a valid position.
	inside []bool

	// A picture is a scatter of numbers, a heat map, or else a map of marked positions.
	scatter, heat bool
}

// Key is one line of the legend, which says what an ink stands for.
type Key struct {
	Ink   uint8
	Label string
	// symbol stands for the ink in a terminal. A heat map uses shades instead.
	symbol string
}

var (
	background = color.White
	grey       = color.Gray{Y: 0xb0}
	blue       = color.RGBA{0x1f, 0x4e, 0x9c, 0xff}
	orange     = color.RGBA{0xe6, 0x61, 0x00, 0xff}
)

// frame sets the axes, and makes all cells blank.
func (p *Picture) frame(x, y axis) {
	p.x, p.y, p.cells = x, y, make([]uint8, x.cells()*y.cells())
}

func (p *Picture) cellAt(x, y int) int { return y/p.y.step*p.x.cells() + x/p.x.step }

// mark inks the cell of two places. Where several marks share a cell, the later ink of the palette wins.
func (p *Picture) mark(x, y int, ink uint8) {
	cell := &p.cells[p.cellAt(x, y)]
	*cell = max(*cell, ink)
}
