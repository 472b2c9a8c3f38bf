package glossary

import "testing"

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	for _, entry := range Entries() {
		for _, name := range entry.names() {
			if Find(name) != entry {
				t.Errorf("%q does not find %q", name, entry.Term)
			}
		}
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
