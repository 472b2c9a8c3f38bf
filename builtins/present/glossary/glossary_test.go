package glossary

import (
	"strings"
	"testing"

	"nimlab/docs"
)

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	for _, entry := range Entries() {
		for _, name := range entry.names {
			if Find(name) != entry {
				t.Errorf("%q does not find %q", name, entry.Term)
			}
		}
	}
}

// A slip in the layout of the page must not lose a part of it.
func TestAllOfThePageIsRead(t *testing.T) {
	_, body, _ := strings.Cut(docs.Glossary, "\n## ")
	read, chapter := "", ""
	for _, entry := range Entries() {
		if entry.chapter != chapter {
			read, chapter = read+entry.chapter, entry.chapter
		}
		read += entry.Term
		if len(entry.names) > 1 {
			read += "also" + strings.Join(entry.names[1:], "")
		}
		read += entry.Meaning
		if entry.Try != "" {
			read += "Try" + entry.Try
		}
	}
	if lettersOf(read) != lettersOf(body) {
		t.Errorf("the entries have %d letters, and the page %d", len(lettersOf(read)), len(lettersOf(body)))
	}
}

func TestFindForgivesSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"NIM SUM": "nim-sum", "nimsum": "nim-sum", "nim–sum": "nim-sum", "p-positions": "P-position", "grundy_values": "Grundy value",
		"misere": "misère", "MISÈRE": "misère", "mise\u0300re": "misère", "Bouton’s rule": "Bouton's rule", "partisan": "partizan",
	} {
		if got := Find(typed); got == nil || got.Term != want {
			t.Errorf("%q: got %v, want %q", typed, got, want)
		}
	}
	for _, typed := range []string{"", "-", "s", "nimsun"} {
		if got := Find(typed); got != nil {
			t.Errorf("%q: got %q, want nothing", typed, got.Term)
		}
	}
}
