package main

import (
	"path/filepath"
	"testing"

	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

func TestGeneratedMethodsPageIsFresh(t *testing.T) {
	name, want := filepath.Join(top, "docs", "methods.md"), describe.MethodsPage(solve.Methods)
	if *update {
		write(t, name, want)
	}
	if read(t, name) != want {
		t.Errorf("%s is stale; run this test with -update", name)
	}
}
