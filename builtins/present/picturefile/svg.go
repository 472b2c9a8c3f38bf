package picturefile

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"io"

	"nimlab/builtins/base/text"
)

// An svgCanvas needs no font, as the viewer sets the text.
type svgCanvas struct{ bytes.Buffer }

func writeSVG(out io.Writer, s sheet) error {
	c := new(svgCanvas)
	fmt.Fprintf(c, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"
 font-family="Liberation Sans, Arial, Helvetica, sans-serif">
`, s.size.X, s.size.Y)
	s.paint(c)
	c.WriteString("</svg>\n")
	_, err := c.WriteTo(out)
	return err
}

func svgPlace(r image.Rectangle) string {
	return fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d"`, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

func (c *svgCanvas) fill(ink color.Color, r image.Rectangle) {
	red, green, blue, _ := ink.RGBA()
	fmt.Fprintf(c, "<rect %s fill=\"#%02x%02x%02x\"/>\n", svgPlace(r), red>>8, green>>8, blue>>8)
}

func (c *svgCanvas) embed(marks *image.Paletted, r image.Rectangle) {
	fmt.Fprintf(c, "<image %s xlink:href=\"data:image/png;base64,%s\"/>\n", svgPlace(r), base64.StdEncoding.EncodeToString(encodePNG(marks)))
}

func (c *svgCanvas) write(l label) {
	const widthOfAColumn = 0.55 // of the letters' size, a little above the average in a sans-serif font
	size := l.sizeFor(widthOfAColumn * l.size * float64(text.Width(l.text)))
	turn := 0
	if l.upwards {
		turn = -90
	}
	fmt.Fprintf(c, "<text transform=\"translate(%d %d) rotate(%d)\" font-size=\"%.3g\" text-anchor=\"%s\">%s</text>\n",
		l.at.X, l.at.Y, turn, size, [...]string{"start", "middle", "end"}[l.anchor], html.EscapeString(text.Plain(l.text)))
}
