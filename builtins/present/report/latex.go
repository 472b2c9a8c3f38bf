package report

import (
	"fmt"
	"io"
	"strings"

	"nimlab/builtins/base/text"
)

// latexEscapes spells the characters that LaTeX would obey, or would print as others.
var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, // at the start of a row, these would be arguments of the \\ before it
	`--`, `-{}-{}`, "`", `\textasciigrave{}`, `"`, `\texttt{"}`, // these would form ligatures or quotation marks
	"\n", " ", "\t", " ",
)

// latexText makes anyone's text print as itself in a LaTeX document.
func latexText(s string) string { return latexEscapes.Replace(text.Plain(s)) }

// A latexTable writes a tabular environment, which needs no LaTeX package. It escapes every cell.
type latexTable struct{ out io.Writer }

// beginLaTeX starts a table. The caption goes into a comment above it, and columns
// is the argument of tabular, such as "r|rr".
func beginLaTeX(out io.Writer, caption, columns string, heading ...string) latexTable {
	fmt.Fprintf(out, "%% %s\n\\begin{tabular}{%s}\n", latexText(caption), columns)
	table := latexTable{out}
	table.row(heading...)
	fmt.Fprintln(out, `\hline`)
	return table
}

// row writes one row of plain text.
func (t latexTable) row(cells ...string) {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = latexText(cell)
	}
	fmt.Fprintln(t.out, strings.Join(escaped, " & ")+` \\`)
}

// end closes the table.
func (t latexTable) end() { fmt.Fprintln(t.out, `\end{tabular}`) }
