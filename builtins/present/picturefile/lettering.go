//go:build !js

package picturefile

import (
	"fmt"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// typeface is parsed when the first picture is drawn.
var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(liberationsansregular.TTF) // it is part of the program
	return parsed
})

func sans(size vg.Length) font.Face {
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Face: typeface()}
}

// canDraw reports whether a kind of file can show a character. A PNG has only the
// bundled font, and a PDF only that font's Western characters.
func canDraw(extension string, r rune) bool {
	if extension == ".pdf" {
		_, isWestern := charmap.Windows1252.EncodeRune(r)
		return isWestern
	}
	glyph, err := typeface().GlyphIndex(nil, r)
	return err == nil && glyph != 0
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
