package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"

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

// latexAccents are the combining accents that pdflatex can set on a letter with no package, and their commands.
var latexAccents = map[rune]string{
	'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u", '\u0307': ".",
	'\u0308': `"`, '\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0323': "d", '\u0327': "c",
}

// latexLetters are the other characters beyond ASCII that it can set.
const latexLetters = "ßæÆœŒøØłŁı±×–—‘’“”"

// DefineOrLatin defines the command that sets any further character: as itself where
// XeTeX or LuaTeX has it in the font, and otherwise in Latin letters.
const DefineOrLatin = "\\providecommand{\\orLatin}[2]{\\ifdefined\\Umathchar\\iffontchar\\font`#1 #1\\else#2\\fi\\else#2\\fi}%\n"

// LaTeXText makes anyone's text print in a LaTeX document.
func LaTeXText(s string) string {
	var out strings.Builder
	for _, character := range latexEscapes.Replace(norm.NFC.String(text.Plain(s))) {
		if character <= unicode.MaxASCII || strings.ContainsRune(latexLetters, character) {
			out.WriteRune(character)
		} else {
			out.WriteString(latexCharacter(character))
		}
	}
	return out.String()
}

func latexCharacter(character rune) string {
	parts := []rune(norm.NFD.String(string(character)))
	if len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && latexAccents[parts[1]] != "" {
		return fmt.Sprintf(`\%s{%c}`, latexAccents[parts[1]], parts[0])
	}
	latin := strings.ReplaceAll(unidecode.Unidecode(string(character)), "[?]", "")
	if unicode.IsLetter(character) || unicode.IsSymbol(character) {
		latin = cmp.Or(latin, fmt.Sprintf("<%U>", character))
	}
	return fmt.Sprintf(`\orLatin{%c}{%s}`, character, latexEscapes.Replace(text.Plain(latin)))
}

// rowsPerTabular is as many rows as fit on a page of the article class at 12 points.
const rowsPerTabular = 34

// A latexTable writes tabular environments, which need no LaTeX package. One cannot
// break over pages, so a long table becomes several, each with the heading. It escapes every cell.
type latexTable struct {
	out     io.Writer
	columns string
	heading string
	rows    []string // not yet written
}

// beginLaTeX starts a table. The caption goes into a comment above it, and columns
// is the argument of tabular, such as "r|rr".
func beginLaTeX(out io.Writer, caption, columns string, heading ...string) *latexTable {
	fmt.Fprintf(out, "%% %s\n", latexEscapes.Replace(text.Plain(caption)))
	return &latexTable{out: out, columns: columns, heading: latexRow(heading)}
}

func latexRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = LaTeXText(cell)
	}
	return strings.Join(escaped, " & ") + " \\\\\n"
}

// row adds one row of plain text.
func (t *latexTable) row(cells ...string) {
	if len(t.rows) == rowsPerTabular {
		t.end()
		fmt.Fprint(t.out, "\n\\medskip\n")
	}
	t.rows = append(t.rows, latexRow(cells))
}

// end writes the rows that are left.
func (t *latexTable) end() {
	body := t.heading + "\\hline\n" + strings.Join(t.rows, "")
	if strings.Contains(body, `\orLatin`) {
		fmt.Fprint(t.out, DefineOrLatin)
	}
	fmt.Fprintf(t.out, "\\begin{tabular}{%s}\n%s\\end{tabular}\n", t.columns, body)
	t.rows = t.rows[:0]
}
