package main

import (
	"path/filepath"
	"testing"

	"nimlab/builtins/present/glossary"
)

func TestGlossaryPageIsFresh(t *testing.T) {
	page := filepath.Join(top, "docs", "glossary.md")
	if *update {
		write(t, page, glossary.Page())
	}
	if read(t, page) != glossary.Page() {
		t.Error("docs/glossary.md is stale; run this test with -update")
	}
}

func TestGlossaryExamplesRun(t *testing.T) {
	for _, entry := range glossary.Entries() {
		if entry.Try == "" {
			continue
		}
		// quit ends a game, if the example starts one, and else the prompt.
		if r := nimlab(t, t.TempDir(), entry.Try+"\nquit\n"); r.status != 0 || r.out == "" {
			t.Errorf("%s: %+v", entry.Try, r)
		}
	}
}
