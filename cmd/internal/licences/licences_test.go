package licences

import (
	"strings"
	"testing"
	"unicode/utf8"

	"nimlab/builtins/base/testkit"
)

func TestNimlabShipsItsLibrariesAndFonts(t *testing.T) {
	testkit.Slow(t)
	libraries, err := OfProgram("nimlab/cmd/nimlab", "linux/amd64", "windows/amd64")
	testkit.Check(t, err)
	notices := string(testkit.Must(Notices(libraries))(t))
	for _, want := range []string{"The Go Authors", "gopher-lua v1.1.2", "Yusuke Inuzuka", "mousetrap", "SIL OPEN FONT LICENSE"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if !utf8.ValidString(notices) {
		t.Error("the notices are not UTF-8")
	}
	if strings.Contains(notices, "chromedp") {
		t.Error("the notices have a library that only the tests use")
	}
	if _, err := Notices([]Library{{"bare", []string{t.TempDir()}}}); err == nil {
		t.Error("a library without a licence was let through")
	}
}
