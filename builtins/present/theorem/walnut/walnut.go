// Package walnut writes files for Walnut, a prover for statements about automata, so that it can give a second opinion.
package walnut

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// File is one file to write.
type File struct{ Name, Content string }

// Export is some files, and what to do with them, unless that is plain.
type Export struct {
	Files  []File
	Advice string
}

// stemOf returns the name that Walnut knows a file by.
func stemOf(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

var unfit = regexp.MustCompile(`\W`)

// mended returns the nearest name that Walnut can parse. It takes a capital A, E or I at the start for a quantifier.
func mended(name string) string {
	name = unfit.ReplaceAllString(name, "_")
	switch {
	case name == "" || name[0] <= '9' || name[0] == '_':
		return "set" + name
	case strings.Contains("AEI", name[:1]):
		return strings.ToLower(name[:1]) + name[1:]
	}
	return name
}

// CheckName refuses a file whose name Walnut could not use for an automaton.
func CheckName(file string) error {
	if name := stemOf(file); name != mended(name) {
		return fmt.Errorf("%q is not a name that Walnut can parse: it takes letters, digits and _, and first a letter other than A, E or I; try %s",
			name, mended(name)+filepath.Ext(file))
	}
	return nil
}

// OfSet returns a set's automaton as a file of some name, and the files of its numeration if Walnut lacks that.
func OfSet(job *limits.Job, set *automaton.Set, file string) (e Export, err error) {
	bases, err := e.define(job, set.System, file)
	if err != nil {
		return e, err
	}
	e.Files = append(e.Files, File{file, table(set, systemName(set.System))})
	var advice []string
	if name := stemOf(file); name != mended(name) {
		advice = append(advice, fmt.Sprintf("Walnut cannot parse the name %q, so put this file in its folder Automata Library as %s.txt.", name, mended(name)))
	}
	if bases != nil {
		advice = append(advice, fmt.Sprintf("Walnut does not come with %s. To read %s, it needs %s in its folder Custom Bases.", set.System.Name, file, text.And(bases)))
	}
	e.Advice = strings.Join(advice, " ")
	return e, nil
}

// systemName returns Walnut's name for a system. Those that it lacks start with msd_q.
func systemName(system *numeration.System) string {
	switch recurrence := system.Recurrence; {
	case system.Name == numeration.Zeckendorf().Name:
		return "msd_fib"
	case system.Name == numeration.Tribonacci().Name:
		return "msd_trib"
	case len(recurrence) == 1:
		return fmt.Sprint("msd_", system.Digits)
	case recurrence[1] < 0:
		return fmt.Sprintf("msd_q%dm%d", recurrence[0], -recurrence[1])
	default:
		return fmt.Sprintf("msd_q%dp%d", recurrence[0], recurrence[1])
	}
}

// define adds, beside a file, what Walnut needs to know of a system that it lacks: the
// valid strings, and x + y = z. It returns the names of those files.
func (e *Export) define(job *limits.Job, system *numeration.System, file string) (names []string, err error) {
	name := systemName(system)
	if !strings.HasPrefix(name, "msd_q") {
		return nil, nil
	}
	if strings.HasPrefix(stemOf(file), name) {
		return nil, fmt.Errorf("the name %s is needed for the numeration; choose another", file)
	}
	alphabet := "{" + strings.Join(text.Numbers(linear.Run(0, system.Digits)), ", ") + "}"
	for _, part := range []struct {
		suffix  string
		formula logic.Formula
		tracks  int
	}{{".txt", logic.True, 1}, {"_addition.txt", logic.Equal(logic.Variable(0).Plus(1, logic.Variable(1)), logic.Variable(2)), 3}} {
		set, err := logic.Compile(job, system, part.formula, part.tracks)
		if err != nil {
			return nil, err
		}
		names = append(names, filepath.Join(filepath.Dir(file), name+part.suffix))
		e.Files = append(e.Files, File{names[len(names)-1], table(set, alphabet)})
	}
	return names, nil
}

// table writes a line with each track's alphabet, and then each state with its output and its edges.
func table(set *automaton.Set, alphabet string) string {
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
