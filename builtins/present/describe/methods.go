package describe

import (
	"fmt"
	"strings"

	"nimlab/builtins/engine/solve/method"
)

// MethodsPage is the manual's page on some methods, in Markdown.
func MethodsPage(kinds []*method.Kind) string {
	var page strings.Builder
	page.WriteString(`# Methods

<!-- Generated from the list in builtins/engine/solve/methods.go. To renew it: go test ./cmd/nimlab -run Generated -update -->

This page is for someone who wants to know why one game is solved at once and another is not.

nimlab never recognises a game by its name, so a bundled game gets no speed that yours would not. It goes down the
table below, and uses the first method that suits the rules and the position. ` + "`--explain`" + ` says which that was.
The reach is an order of size, for seconds of work within the default memory. [Benchmarks](benchmarks.md) has the timings.

| method | suits | how it works | reach |
| --- | --- | --- | --- |
`)
	for _, kind := range kinds {
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", kind.Name, kind.Suits, kind.How, kind.Reach)
	}
	return page.String()
}
