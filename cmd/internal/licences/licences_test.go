package licences

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"nimlab/builtins/base/testkit"
)

func TestNimlabShipsItsLibrariesAndFonts(t *testing.T) {
	testkit.Slow(t)
	libraries, err := OfProgram("nimlab/cmd/nimlab", "linux/amd64", "windows/amd64")
	var notices strings.Builder
	if err == nil {
		err = Write(&notices, libraries)
	}
	testkit.Check(t, err)
	for _, want := range []string{"The Go Authors", "gopher-lua v1.1.2", "Yusuke Inuzuka", "mousetrap", "SIL OPEN FONT LICENSE"} {
		if !strings.Contains(notices.String(), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if !utf8.ValidString(notices.String()) {
		t.Error("the notices are not UTF-8")
	}
	if strings.Contains(notices.String(), "chromedp") {
		t.Error("the notices have a library that only the tests use")
	}
	if Write(io.Discard, []Library{{"bare", []string{t.TempDir()}}}) == nil {
		t.Error("a library without a licence was let through")
	}
}
