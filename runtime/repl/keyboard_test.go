//go:build !js

package repl

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestKeysAreTranslatedEvenIfTheyArriveInPieces(t *testing.T) {
	const typed, want = "a\x1b[1~é\x1b[1;5D\x1b[A\x1bOc\x1b[3~\x1bb", "a" + lineStart + "é" + wordLeft + "\x1b[A" + wordRight + string(deleteKey) + "\x1bb"
	for _, in := range []io.Reader{strings.NewReader(typed), iotest.OneByteReader(strings.NewReader(typed))} {
		if got, _ := io.ReadAll(&keyboard{in: in}); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyATypedTabAsksForACompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"pla\t sm\t\r": "pla\t sm\t\r",
		"a\t" + pasteStart + "b\tc" + pasteEnd + "\t": "a\tb→c\t",
		"x = 'a\tb' .. [[\t]] .. ni\t":                "x = 'a→b' .. [[→]] .. ni\t",
		"do\r\tf()\rend":                              "do\r→f()\rend",
	} {
		got, _ := io.ReadAll(&keyboard{in: strings.NewReader(typed)})
		if shown := strings.ReplaceAll(string(got), string(pastedTab), "→"); shown != want {
			t.Errorf("%q: got %q, want %q", typed, shown, want)
		}
	}
}
