package theorem

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/present/theorem/walnut"
)

func extensionOf(file string) string { return strings.ToLower(filepath.Ext(file)) }

// CheckName refuses a file name that Save cannot use.
func CheckName(file string) error {
	switch extensionOf(file) {
	case ".tex", ".txt", ".dot":
		return nil
	case ".walnut":
		return walnut.CheckName(file)
	}
	return fmt.Errorf("cannot tell what to write to %q: end its name in .tex for a paper, .walnut for a check by Walnut, "+
		"or for the automaton alone, .txt for Walnut, or .dot for Graphviz", file)
}

// WriteFile stores one file, whole or not at all.
type WriteFile func(name string, write func(io.Writer) error) error

// Save writes a file as the end of its name says, and any others that Walnut needs beside it. The
// advice says what to do with those. claim is what a .walnut file is to check; if it is nil, that is the proof.
func (s *Statement) Save(job *limits.Job, file string, claim *proof.Claim, writeFile WriteFile) (advice string, err error) {
	if err := CheckName(file); err != nil {
		return "", err
	}
	export := walnut.Export{Files: []walnut.File{{Name: file}}}
	switch extensionOf(file) {
	case ".dot":
		export.Files[0].Content = s.graphviz()
	case ".tex":
		export.Files[0].Content, err = s.document(job)
	case ".txt":
		export, err = walnut.OfSet(job, s.Set, file)
	default:
		export, err = s.forWalnut(job, file, claim)
	}
	for i := 0; i < len(export.Files) && err == nil; i++ {
		err = writeFile(export.Files[i].Name, func(out io.Writer) error {
			_, err := io.WriteString(out, export.Files[i].Content)
			return err
		})
	}
	return export.Advice, err
}

func (s *Statement) forWalnut(job *limits.Job, file string, claim *proof.Claim) (_ walnut.Export, err error) {
	switch {
	case claim != nil:
	case s.Proof == nil:
		err = fmt.Errorf("%s would check that the set is a game's P-positions; give the rules too, or write the automaton alone to a .txt file", file)
	default:
		claim, err = s.Proof.Claim(job)
	}
	if err != nil {
		return walnut.Export{}, err
	}
	return walnut.OfClaim(job, claim, file)
}

// dotEscapes keeps a name as text in a Graphviz label, where & would start an entity.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func (s *Statement) graphviz() string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph proof {\n  label=\"%s\";\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n", dotEscapes.Replace(s.Summary()))
	for state := range int32(s.Set.States()) {
		shape := "circle"
		if s.Set.Accepts(state) {
			shape = "doublecircle"
		}
		fmt.Fprintf(&out, "  %d [shape=%s];\n", state, shape)
		for _, a := range arrows(s.Set, state, ",") {
			fmt.Fprintf(&out, "  %d -> %d [label=\"%s\"];\n", state, a.to, strings.Join(a.columns, `\n`))
		}
	}
	out.WriteString("}\n")
	return out.String()
}
