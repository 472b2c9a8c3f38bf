package text

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode undoes what editors add when they save text: it drops a byte order
// mark, and turns UTF-16 that starts with one into UTF-8. Other bytes stay as they are.
func Decode(saved string) string {
	decoded, _, _ := transform.String(unicode.BOMOverride(transform.Nop), saved) // neither decoder can fail
	return decoded
}

// NewDecoder is Decode for a stream. It hands on each line as soon as that arrives,
// so it can read from a program that waits for an answer to each.
func NewDecoder(saved io.Reader) io.Reader {
	return transform.NewReader(saved, &impatient{Transformer: unicode.BOMOverride(transform.Nop)})
}

// impatient keeps BOMOverride from waiting for a third byte after a first line
// as short as "1\n". No byte order mark holds a newline, so there is none to wait for.
type impatient struct {
	transform.Transformer
	begun bool
}

func (t *impatient) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	shortLine := !t.begun && len(src) < 3 && bytes.ContainsAny(src, "\r\n")
	written, read, err = t.Transformer.Transform(dst, src, atEOF || shortLine)
	t.begun = t.begun || read > 0
	return written, read, err
}
