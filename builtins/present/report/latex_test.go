package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

func TestNamesInLaTeX(t *testing.T) {
	for name, want := range map[string]string{
		"Zoe\u0308": `Zo\"{e}`,
		"Łukasz_Č":  `Łukasz\_\v{C}`,
		"Nguyễn":    `Nguy\orLatin{ễ}{e}n`,
		"Ян":        `\orLatin{Я}{Ia}\orLatin{н}{n}`,
		"李":         `\orLatin{李}{Li }`,
		"😀":         `\orLatin{😀}{\textless{}U+1F600\textgreater{}}`,
	} {
		if got := LaTeXText(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestPdflatexSetsAnyNameAndBreaksLongTables(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("pdflatex"); testing.Short() || err != nil && os.Getenv("NIMLAB_NEED_LATEX") == "" {
		t.Skip("it needs pdflatex")
	}
	var document strings.Builder
	document.WriteString("\\documentclass[12pt]{article}\\begin{document}\n")
	table := beginLaTeX(&document, "李明", "l", "name")
	for _, first := range []rune{0, 0x200, 0x400, 0x1e00, 0x2000, 0x4e00, 0x1f600} {
		for row := first; row < first+0x200; row += 4 {
			table.row(string([]rune{row, row + 1, row + 2, row + 3}))
		}
	}
	table.end()
	document.WriteString("\\end{document}\n")
	command := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-draftmode", "names.tex")
	command.Dir = t.TempDir()
	testkit.Check(t, os.WriteFile(filepath.Join(command.Dir, "names.tex"), []byte(document.String()), 0o600))
	if log, err := command.CombinedOutput(); err != nil || strings.Contains(string(log), `Overfull \vbox`) {
		t.Errorf("%v:\n%s", err, log)
	}
}
