package plot

import (
	"fmt"
	"strings"
)

// Size of the drawing in a terminal, in characters.
const textColumns, textRows = 66, 28

// shades are the symbols of a heat map without colour, from the least value up.
const shades = ".:-=+*#%@"

// A textGrid gathers a picture's cells into characters.
type textGrid struct {
	*Picture
	colour       bool
	stepX, stepY int // cells to a dot
	dotsX, dotsY int // dots to a character
}

// Text draws the picture for a terminal.
func (p *Picture) Text(colour bool) string {
	g := textGrid{Picture: p, colour: colour, dotsX: 2, dotsY: 4} // braille
	width := 1
	isSmall := p.x.cells() <= textColumns && p.y.cells() <= textRows+4
	if isSmall || p.heat {
		g.dotsX, g.dotsY = 1, 1
		if p.x.cells() <= textColumns/2 || p.heat {
			width = 2
		}
	} else if p.y.cells() <= textRows/2 {
		g.dotsY = 1
	}
	g.stepX = (p.x.cells()-1)/(textColumns/width*g.dotsX) + 1
	g.stepY = (p.y.cells()-1)/((textRows+4)*g.dotsY) + 1
	columns, rows := (p.x.cells()-1)/(g.stepX*g.dotsX)+1, (p.y.cells()-1)/(g.stepY*g.dotsY)+1
	margin := p.y.widestName()

	var out strings.Builder
	if p.title != "" {
		fmt.Fprintf(&out, "%s\n\n", p.title)
	}
	fmt.Fprintln(&out, p.y.label)
	for row := rows - 1; row >= 0; row-- {
		label, edge := "", "│"
		if row%4 == 0 || rows <= 12 {
			label, edge = p.y.name(row*g.dotsY*g.stepY*p.y.step), "┤"
		}
		line := fmt.Sprintf("%*s %s", margin, label, edge)
		for column := range columns {
			line += g.character(column, row, width)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	ruler, labels := "", ""
	for column, every := 0, (p.x.widestName()+6)/5*5; column < columns; column++ {
		if column%every != 0 {
			ruler += strings.Repeat("─", width)
			continue
		}
		ruler += "┬" + strings.Repeat("─", width-1)
		labels += fmt.Sprintf("%-*s", every*width, p.x.name(column*g.dotsX*g.stepX*p.x.step))
	}
	fmt.Fprintf(&out, "%*s └%s %s\n%*s  %s\n%s\n", margin, "", ruler, p.x.label, margin, "", strings.TrimSpace(labels), g.legendLine())
	return out.String()
}

// dot returns the ink of one dot.
func (g textGrid) dot(x, y int) (ink uint8) {
	for cy := y * g.stepY; cy < min((y+1)*g.stepY, g.y.cells()); cy++ {
		for cx := x * g.stepX; cx < min((x+1)*g.stepX, g.x.cells()); cx++ {
			ink = max(ink, g.cells[cy*g.x.cells()+cx])
			if g.heat {
				return ink
			}
		}
	}
	return ink
}

// character draws one place of the terminal: a symbol, or up to eight dots of braille.
func (g textGrid) character(column, row, width int) string {
	if g.dotsX == 1 {
		symbol := g.symbol(g.dot(column, row))
		if g.inside != nil && !g.inside[row*g.x.cells()+column] { // a map this small has a character for each cell
			symbol = " "
		}
		if g.heat {
			return strings.Repeat(symbol, width)
		}
		return symbol + strings.Repeat(" ", width-1)
	}
	var pattern rune
	var top uint8
	for y, pair := range [][2]rune{{0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}}[:g.dotsY] {
		for x, bit := range pair {
			if ink := g.dot(2*column+x, g.dotsY*row+y); g.showsInBraille(ink) {
				pattern, top = pattern|bit, max(top, ink)
			}
		}
	}
	if pattern == 0 {
		return " "
	}
	return g.paint(top, string(0x2800+pattern))
}

// showsInBraille reports whether an ink gets a dot. Without colour, a map's other inks would pass for its main one.
func (g textGrid) showsInBraille(ink uint8) bool {
	return ink > 0 && (g.scatter || g.colour || int(ink) == len(g.inks)-1)
}

func (g textGrid) symbol(ink uint8) string {
	switch {
	case ink == 0 && (g.scatter || g.heat):
		return " "
	case g.heat && g.colour:
		return g.paint(ink, "█")
	case g.heat:
		return string(shades[int(ink-1)*(len(shades)-1)/max(1, len(g.inks)-2)])
	case ink == 0:
		return "·"
	}
	for _, k := range g.legend {
		if k.Ink == ink {
			return g.paint(ink, k.symbol)
		}
	}
	return g.paint(ink, "●")
}

// paint uses the 256 colours for heat, and else the terminal's own, which suit its background.
func (g textGrid) paint(ink uint8, text string) string {
	switch {
	case !g.colour:
		return text
	case g.heat:
		red, green, blue, _ := g.inks[ink].RGBA()
		return fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", 16+36*(red*6>>16)+6*(green*6>>16)+blue*6>>16, text)
	case g.inks[ink] == grey:
		return "\x1b[2m" + text + "\x1b[0m"
	case int(ink) < len(g.inks)-1:
		return "\x1b[36m" + text + "\x1b[0m"
	}
	return "\x1b[33m" + text + "\x1b[0m"
}

func (g textGrid) legendLine() string {
	var keys []string
	for i, k := range g.legend {
		switch {
		case g.heat && len(g.legend) > 5 && i%2 == 1:
		case g.dotsX == 1:
			keys = append(keys, g.symbol(k.Ink)+" "+k.Label)
		case g.colour || !g.scatter && g.showsInBraille(k.Ink):
			keys = append(keys, g.paint(k.Ink, "⠶")+" "+k.Label)
		}
	}
	if x, y := g.stepX*g.x.step, g.stepY*g.y.step; max(x, y) > 1 && g.x.exponent == 0 && g.y.exponent == 0 {
		keys = append(keys, fmt.Sprintf("(a dot stands for %d by %d)", x, y))
	}
	return strings.Join(keys, "   ")
}
