package theorem

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// CheckName refuses a file name that Save has no format for.
func CheckName(file string) error {
	if extension := strings.ToLower(filepath.Ext(file)); extension != ".txt" && extension != ".dot" {
		return fmt.Errorf("cannot tell what to write to %q: end its name in .txt for Walnut, or .dot for Graphviz", file)
	}
	return nil
}

// WriteFile stores one file, whole or not at all.
type WriteFile func(name string, write func(io.Writer) error) error

// Save writes the automaton to a .txt file for Walnut, or a .dot file for Graphviz. For a
// numeration that Walnut lacks it also writes, in the same folder, the two files that
// define one. It returns their names.
func Save(job *limits.Job, p *proof.Proof, file string, writeFile WriteFile) (extras []string, err error) {
	if err := CheckName(file); err != nil {
		return nil, err
	}
	store := func(name, content string) error {
		return writeFile(name, func(out io.Writer) error {
			_, err := io.WriteString(out, content)
			return err
		})
	}
	if strings.EqualFold(filepath.Ext(file), ".dot") {
		return nil, store(file, graphviz(p))
	}
	name, builtIn := walnutName(p.Set.System)
	if !builtIn {
		numbers, sums, err := definition(job, p.Set.System)
		if err != nil {
			return nil, err
		}
		extras = []string{filepath.Join(filepath.Dir(file), name+".txt"), filepath.Join(filepath.Dir(file), name+"_addition.txt")}
		for i, content := range []string{numbers, sums} {
			if extras[i] == filepath.Clean(file) {
				return nil, fmt.Errorf("the name %s is needed for the numeration; choose another", file)
			}
			if err := store(extras[i], content); err != nil {
				return nil, err
			}
		}
	}
	return extras, store(file, walnut(p.Set, name))
}

// walnutName returns Walnut's name for a system, and whether Walnut comes with it.
func walnutName(system *numeration.System) (name string, builtIn bool) {
	switch recurrence := system.Recurrence; {
	case system.Name == numeration.Zeckendorf().Name:
		return "msd_fib", true
	case system.Name == numeration.Tribonacci().Name:
		return "msd_trib", true
	case len(recurrence) == 1:
		return fmt.Sprint("msd_", system.Digits), true
	case recurrence[1] < 0:
		return fmt.Sprintf("msd_q%dm%d", recurrence[0], -recurrence[1]), false
	default:
		return fmt.Sprintf("msd_q%dp%d", recurrence[0], recurrence[1]), false
	}
}

// definition returns what Walnut needs to know of a system: its valid strings, and x + y = z.
func definition(job *limits.Job, system *numeration.System) (numbers, sums string, err error) {
	singles, err := automaton.All(job, system, 1)
	if err != nil {
		return "", "", err
	}
	triples, err := automaton.All(job, system, 3)
	if err != nil {
		return "", "", err
	}
	adder, err := triples.Where(job, linear.Condition{{{Weights: []int{1, 1, -1}, Relation: linear.Equal}}})
	if err != nil {
		return "", "", err
	}
	digits := make([]int, system.Digits)
	for i := range digits {
		digits[i] = i
	}
	alphabet := "{" + strings.Join(text.Numbers(digits), ", ") + "}"
	return walnut(singles, alphabet), walnut(adder, alphabet), nil
}

// walnut writes a line with each track's alphabet, and then each state with its output and its edges.
func walnut(set *automaton.Set, alphabet string) string {
	var out strings.Builder
	fmt.Fprintln(&out, strings.TrimSpace(strings.Repeat(alphabet+" ", set.Tracks)))
	for state := range int32(set.States()) {
		output := 0
		if set.Accepts(state) {
			output = 1
		}
		fmt.Fprintf(&out, "\n%d %d\n", state, output)
		for _, edge := range set.Edges(state) {
			fmt.Fprintf(&out, "%s -> %d\n", strings.Join(text.Numbers(set.Digits(edge.Symbol)), " "), edge.To)
		}
	}
	return out.String()
}

// dotEscapes keeps a name as text in a Graphviz label, where & would start an entity.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// graphviz draws one arrow for all the columns that lead from one state to another.
func graphviz(p *proof.Proof) string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph proof {\n  label=\"%s\";\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n", dotEscapes.Replace(Summary(p)))
	for state := range int32(p.Set.States()) {
		shape := "circle"
		if p.Set.Accepts(state) {
			shape = "doublecircle"
		}
		fmt.Fprintf(&out, "  %d [shape=%s];\n", state, shape)
		var targets []int32
		columns := map[int32][]string{}
		for _, edge := range p.Set.Edges(state) {
			if columns[edge.To] == nil {
				targets = append(targets, edge.To)
			}
			columns[edge.To] = append(columns[edge.To], strings.Join(text.Numbers(p.Set.Digits(edge.Symbol)), ","))
		}
		for _, to := range targets {
			fmt.Fprintf(&out, "  %d -> %d [label=\"%s\"];\n", state, to, strings.Join(columns[to], `\n`))
		}
	}
	out.WriteString("}\n")
	return out.String()
}
