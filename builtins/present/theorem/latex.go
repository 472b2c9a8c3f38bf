package theorem

import (
	"fmt"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
)

// document returns the theorem as a LaTeX document, from which its body can be lifted into a paper.
func (s *Statement) document(job *limits.Job) (string, error) {
	sentences, err := s.sentences(job)
	if err != nil {
		return "", err
	}
	var body strings.Builder
	body.WriteString("\\begin{theorem}\n")
	opening := text.Sentence(s.subject())
	if s.Proof != nil {
		fmt.Fprintln(&body, report.LaTeXText(describe.Rules(s.Proof.Rules, s.Set.Tracks)))
		opening = fmt.Sprintf("For %s of any size, %s", text.Count(s.Set.Tracks, "heap"), s.subject())
	}
	opening = report.LaTeXText(strings.TrimSuffix(opening, "."))
	size, system := text.Count(s.Set.States(), "state"), fmt.Sprintf("%s, whose place values are $%s, \\ldots$", s.Set.System.Name, places(s.Set.System))
	if !s.isDefinedInWords() {
		fmt.Fprintf(&body, "%s are just those that an automaton of %s accepts, when they are written in %s.\n", opening, size, system)
		opening = "They"
	}
	for _, sentence := range sentences {
		fmt.Fprintf(&body, "%s are %s.\n", opening, latex.Replace(sentence))
		opening = "Equivalently, they"
	}
	body.WriteString("\\end{theorem}\n")
	if !s.isDefinedInWords() && s.Set.States() <= mostTableStates {
		body.WriteString("The automaton starts in state 0, and reads the digits a column at a time, most significant first.\n" +
			"A column that is not listed rejects.\n\\begin{longtable}{rl>{\\raggedright\\arraybackslash}p{0.7\\textwidth}}\n" +
			"state & accepts & columns, and the state that they lead to \\\\\n\\hline\n")
		for _, row := range s.rows(`~$\to$~`) {
			body.WriteString(strings.Join(row, " & ") + " \\\\\n")
		}
		body.WriteString("\\end{longtable}\n")
	}
	if s.Proof != nil && s.isDefinedInWords() {
		fmt.Fprintf(&body, "\\begin{proof}\nBy machine. nimlab proved that an automaton of %s accepts just these positions,\n"+
			"when they are written in %s,\nand decided that it agrees with the statement.\n\\end{proof}\n", size, system)
	}
	preamble := "\\documentclass{article}\n\\usepackage{amsthm,array,longtable}\n\\newtheorem{theorem}{Theorem}\n\\sloppy\n"
	if strings.Contains(body.String(), `\orLatin`) {
		preamble += report.DefineOrLatin
	}
	return preamble + "\\begin{document}\n" + body.String() + "\\end{document}\n", nil
}
