//go:build !js

package repl

import (
	"strings"
	"testing"
)

func TestCursorIsPlacedByColumns(t *testing.T) {
	// In 10 columns the rows are "> a漢字漢", "字😀，e\u0301", with a column spare in the first.
	const line = "a漢字漢字😀，e\u0301"
	for cursor, want := range map[int]struct{ drawn, erased string }{
		0: {"\x1b[1A\r\x1b[2C", "\r\x1b[J"},
		3: {"\x1b[1A\r\x1b[7C", "\r\x1b[J"},
		4: {"\r", "\x1b[1A\r\x1b[J"},
		7: {"\r\x1b[6C", "\x1b[1A\r\x1b[J"},
		9: {"", "\x1b[1A\r\x1b[J"},
	} {
		var out strings.Builder
		d := display{out: &out, columns: func() int { return 10 }, prompt: "> "}
		d.Paint([]rune(line), cursor)
		_, _ = d.Write([]byte("readline's own drawing"))
		_, _ = d.Write([]byte("\x1b[J\x1b[2K\r"))
		if want := "> " + line + want.drawn + want.erased; out.String() != want {
			t.Errorf("cursor %d: got %q, want %q", cursor, out.String(), want)
		}
	}
}
