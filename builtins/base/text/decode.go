package text

import (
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

// NewDecoder is Decode for a stream.
func NewDecoder(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}
