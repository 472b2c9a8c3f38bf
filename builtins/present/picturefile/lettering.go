//go:build !js

package picturefile

import (
	"fmt"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"
)

// typeface is parsed when the first picture is drawn.
var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(liberationsansregular.TTF) // it is part of the program
	return parsed
})

func sans(size float64) font.Face {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	return face
}

// typeset returns a label's text, the size at which that fits, and the length that lies before the label's point.
func (l label) typeset() (line string, size, before float64) {
	line = drawable(l.text)
	length := float64(font.MeasureString(sans(l.size), line)) / 64
	size = l.sizeFor(length)
	return line, size, length * size / l.size * float64(l.anchor) / 2
}

// drawable spells each character that the font lacks by its Unicode number, as in <U+77F3>.
func drawable(line string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(line) { // which joins an accent to its letter
		if glyph, err := typeface().GlyphIndex(nil, r); err == nil && glyph != 0 {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "<%U>", r)
		}
	}
	return out.String()
}
