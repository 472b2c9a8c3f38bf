package report

import "testing"

func TestFeedbackFilesCanBeWrittenOnWindows(t *testing.T) {
	for name, want := range map[string]string{
		"Con": "Con_", "nul .x": "nul_ .x", "COM1": "COM1_", "lpt²": "lpt²_", "CONIN$": "CONIN$_",
		"Conrad": "Conrad", "Con Murphy": "Con Murphy", "a/b\x01": "a_b_",
	} {
		if got := fileStem(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
