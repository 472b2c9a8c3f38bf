package page

import (
	"flag"
	"os"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"

	"github.com/evanw/esbuild/pkg/api"
)

var update = flag.Bool("update", false, "compile viewer.js afresh")

// viewer.js is kept compiled, so that nimlab is built by Go alone and carries no compiler.
func TestTheViewerIsCompiledFromItsSource(t *testing.T) {
	t.Parallel()
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"viewer/main.ts"}, Bundle: true, Format: api.FormatIIFE, Target: api.ES2019, TsconfigRaw: `{"compilerOptions": {"strict": true}}`,
		Banner: map[string]string{"js": "// Code generated from viewer/*.ts by go generate. DO NOT EDIT."},
	})
	if len(built.Errors)+len(built.Warnings) > 0 {
		t.Fatal(api.FormatMessages(append(built.Errors, built.Warnings...), api.FormatMessagesOptions{}))
	}
	compiled := built.OutputFiles[0].Contents
	if *update {
		testkit.Check(t, os.WriteFile("viewer.js", compiled, 0o666))
	} else if string(compiled) != strings.ReplaceAll(viewer, "\r\n", "\n") {
		t.Error("viewer.js is out of date; run go generate ./builtins/present/page")
	}
}
