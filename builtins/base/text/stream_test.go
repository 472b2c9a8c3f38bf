package text

import (
	"io"
	"testing"
	"testing/iotest"
)

func TestStreamSkipsEmptyPiecesAndGoesOnAfterAnEnd(t *testing.T) {
	pieces := []string{"one ", "", "two", "END", "three", "END"}
	in := Stream(func() (piece string, err error) {
		if piece, pieces = pieces[0], pieces[1:]; piece == "END" {
			err = io.EOF
		}
		return piece, err
	})
	for _, want := range []string{"one two", "three"} {
		if got, err := io.ReadAll(iotest.OneByteReader(in)); string(got) != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
