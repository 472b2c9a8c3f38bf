package plot

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// fitting returns the font of some size, or a smaller one in which a line fits a width.
func fitting(line string, size, width vg.Length) font.Font {
	face := font.DefaultCache.Lookup(sans(size), size)
	return sans(size * min(1, width/max(1, face.Width(line))))
}

// canDraw reports whether a kind of file can show a character. An SVG leaves that to its
// viewer. A PNG has only the bundled font, and a PDF only that font's Western characters.
func canDraw(extension string, r rune) bool {
	switch extension {
	case ".png":
		glyph, err := font.DefaultCache.Lookup(sans(1), 1).Face.GlyphIndex(nil, r)
		return err == nil && glyph != 0
	case ".pdf":
		_, isWestern := charmap.Windows1252.EncodeRune(r)
		return isWestern
	}
	return true
}

// drawable spells each character that a kind of file cannot show by its Unicode number, as in <U+77F3>.
func drawable(extension, line string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(line) { // which joins an accent to its letter
		if canDraw(extension, r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "<%U>", r)
		}
	}
	return out.String()
}
