package describe

import (
	"fmt"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/solve/method"
)

// pageWidth is the columns of the manual's source.
const pageWidth = 120

// MethodsPage is the manual's page on some methods, in Markdown.
func MethodsPage(kinds []*method.Kind) string {
	var page strings.Builder
	page.WriteString(`# Methods

<!-- Generated from the list in builtins/engine/solve/methods.go. To renew it: go test ./cmd/nimlab -run Generated -update -->

nimlab never recognises a game by its name, so a bundled game gets no speed that yours would not. It uses the first of
these methods that suits the rules and the position, and ` + "`--explain`" + ` says which that was. The reach is an order of
size, for seconds of work within the default memory. [Benchmarks](benchmarks.md) has the timings.
`)
	for _, kind := range kinds {
		fmt.Fprintf(&page, "\n## %s%s\n\n", strings.ToUpper(kind.Name[:1]), kind.Name[1:])
		for _, point := range []string{"Suits: " + kind.Suits, "How: " + kind.How, "Reach: " + kind.Reach} {
			page.WriteString("- " + strings.TrimLeft(text.Paragraph(point+".", "  ", pageWidth), " "))
		}
	}
	return page.String()
}
