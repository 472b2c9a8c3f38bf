package plot

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/present/describe"
)

// Options choose what a picture shows. By default one heap gets a scatter of its
// values, and two get a map of their P-positions.
type Options struct {
	Value *int // mark the positions with this Grundy value
	Heat  bool // colour every position of two heaps by its value
}

// TablePicture is the picture of a table. Whoever shows it must then ask for the table's Shortfall.
type TablePicture struct {
	Picture
	Table *solve.Table
}

// Draw computes the picture of every valid position up to bounds.
func Draw(job *limits.Job, a *solve.Analyzer, bounds game.Heaps, o Options) (_ *TablePicture, err error) {
	switch {
	case len(bounds) > 2:
		return nil, fmt.Errorf("a picture shows one heap or two, not %d", len(bounds))
	case o.Heat && (o.Value != nil || len(bounds) == 1):
		return nil, errors.New("a heat map shows all values of two heaps: give two bounds, and no single value")
	}
	p := &TablePicture{Picture: Picture{title: text.Line(describe.Title(a.Rules), 60) + ": ", scatter: len(bounds) == 1, heat: o.Heat}}
	if o.Value == nil && (p.heat || p.scatter) {
		p.Table, err = a.TabulateEither(job, bounds)
	} else {
		p.Table, err = a.Tabulate(job, bounds, solve.TableFor(o.Value))
	}
	if err != nil {
		return nil, err
	}
	marked, label := 0, "P-position"
	if o.Value != nil {
		marked, label = *o.Value, fmt.Sprint("value ", *o.Value)
	}
	if p.scatter {
		return p, p.drawScatter(job, marked, label)
	}
	p.frame(wholeAxis("heap A", 0, p.Table.Bounds[0]), wholeAxis("heap B", 0, p.Table.Bounds[1]))
	if p.heat {
		return p, p.drawHeat(job)
	}
	return p, p.drawMap(job, marked, label)
}

// entryWords has, for each kind of table, the name of one entry and of several, and what goes before one in a legend.
var entryWords = map[method.Quantity]struct{ one, many, inLegend string }{
	method.Values:   {"Grundy value", "Grundy values", "value "},
	method.Outcomes: {"outcome", "outcomes", ""},
	method.Classes:  {"class", "classes", "class "},
	method.Margins:  {"margin", "margins", "margin "},
}

// surveyEntries completes the title, and returns an axis with a place for each entry of the table.
// If some are undecided, its last place is for those.
func (p *TablePicture) surveyEntries(job *limits.Job) (axis, error) {
	t, least, most := p.Table, 0, 0
	p.title += entryWords[t.Of].many
	err := t.Each(job, func(_ game.Heaps, entry int) error {
		if entry != solve.Undecided {
			least, most = min(least, entry), max(most, entry)
		}
		return nil
	})
	names := slices.Clone(t.Names())
	if names == nil {
		return wholeAxis(entryWords[t.Of].one, least, most), err
	}
	if t.Of == method.Classes && most < len(names)-1 { // no class is missing for a draw
		names = names[:len(names)-1]
	}
	if t.Shortfall() != nil {
		names = append(names, "undecided")
	}
	named := wholeAxis(entryWords[t.Of].one, 0, len(names)-1)
	named.names = names
	return named, err
}

// placeOf returns the place of an entry on an axis from surveyEntries.
func placeOf(entries axis, entry int) int {
	if entry == solve.Undecided {
		return entries.last
	}
	return entry - entries.first
}

func (p *TablePicture) drawScatter(job *limits.Job, marked int, label string) error {
	const plainInk, markedInk = 1, 2
	entries, err := p.surveyEntries(job)
	if err != nil {
		return err
	}
	p.frame(wholeAxis("heap size", 0, p.Table.Bounds[0]), entries)
	p.inks, p.legend = color.Palette{background, blue, orange}, []Key{{markedInk, label, "●"}, {plainInk, "other heaps", "○"}}
	return p.Table.Each(job, func(heaps game.Heaps, entry int) error {
		ink, isMargin := uint8(plainInk), p.Table.Of == method.Margins
		if isMargin && entry < 0 || !isMargin && entry == marked {
			ink = markedInk
		}
		p.mark(heaps[0], placeOf(entries, entry), ink)
		return nil
	})
}

func (p *TablePicture) drawMap(job *limits.Job, marked int, label string) error {
	const undecidedInk, drawInk, markedInk = 1, 2, 3
	t := p.Table
	if t.HasValues() {
		p.title += "positions of " + label
	} else {
		p.title += "P-positions"
	}
	p.inks, p.legend = color.Palette{background, grey, orange, blue}, []Key{{markedInk, label, "●"}}
	if t.Rules.UsesOnly(game.PlainKeys) { // there is nothing else to show, and a list is much faster than a look at every position
		return t.EachWith(job, marked, false, func(heaps game.Heaps) error {
			p.mark(heaps[0], heaps[1], markedInk)
			return nil
		})
	}
	inks := map[int]uint8{marked: markedInk, solve.Undecided: undecidedInk}
	if names := t.Names(); names != nil {
		inks[max(slices.Index(names, game.Drawn.String()), slices.Index(names, solve.DrawnClass))] = drawInk
	}
	p.inside = make([]bool, len(p.cells))
	err := t.Each(job, func(heaps game.Heaps, entry int) error {
		p.inside[p.cellAt(heaps[0], heaps[1])] = true
		p.mark(heaps[0], heaps[1], inks[entry])
		return nil
	})
	for _, k := range []Key{{drawInk, "draw", "○"}, {undecidedInk, "undecided", "?"}} {
		if slices.Contains(p.cells, k.Ink) {
			p.legend = append(p.legend, k)
		}
	}
	return err
}

func (p *TablePicture) drawHeat(job *limits.Job) error {
	const mostShades, mostKeys = 64, 9
	entries, err := p.surveyEntries(job)
	if err != nil {
		return err
	}
	top := min(entries.last, mostShades-1)
	inkOf := func(place int) uint8 { return uint8(1 + place*top/max(1, entries.last)) }
	p.inks = color.Palette{background}
	for shade := range top + 1 {
		p.inks = append(p.inks, heatColour(float64(shade)/float64(max(1, top))))
	}
	keys := min(entries.last, mostKeys-1)
	for i := keys; i >= 0; i-- {
		place := i * entries.last / max(1, keys)
		p.legend = append(p.legend, Key{Ink: inkOf(place), Label: entryWords[p.Table.Of].inLegend + entries.name(place)})
	}
	return p.Table.Each(job, func(heaps game.Heaps, entry int) error {
		if p.cells[p.cellAt(heaps[0], heaps[1])] == 0 { // a cell shows its first valid position
			p.mark(heaps[0], heaps[1], inkOf(placeOf(entries, entry)))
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
