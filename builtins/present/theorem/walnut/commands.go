package walnut

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// A script is Walnut's commands for one claim. It has no comments, which Walnut 6 would refuse.
type script struct {
	*proof.Claim
	name   string
	system *numeration.System
	// before and after are the variables of a position's entries, and of those after a move.
	before, after []string

	strings.Builder
	checks   int
	automata []File
	// names has those of the sets and the large constants that are defined so far.
	names map[any]string
	// helpers counts the variables that stand for a term.
	helpers int
	job     *limits.Job
	err     error
}

func (s *script) addAutomaton(name string, set *automaton.Set) {
	s.automata = append(s.automata, File{name + ".txt", table(set, systemName(s.system))})
}

// OfClaim returns the commands that check a claim from the rules as formulas, in a file of some name, and the automata that they read.
func OfClaim(job *limits.Job, claim *proof.Claim, file string) (e Export, err error) {
	s := &script{Claim: claim, job: job, name: stemOf(file), system: claim.Starts.System, names: map[any]string{}}
	s.before, s.after = lettered("x", claim.Game.Entries()), lettered("y", claim.Game.Entries())
	bases, err := e.define(job, s.system, file)
	if err != nil {
		return e, err
	}
	s.addAutomaton(s.name, claim.Starts)
	for value, set := range claim.Sets {
		if s.setName(value) != s.name {
			s.addAutomaton(s.setName(value), set)
		}
	}
	if s.write(); s.err != nil {
		return e, s.err
	}
	var automata []string
	for _, automaton := range s.automata {
		automata = append(automata, filepath.Join(filepath.Dir(file), automaton.Name))
		e.Files = append(e.Files, File{automata[len(automata)-1], automaton.Content})
	}
	e.Files = append(e.Files, File{file, s.String()})
	e.Advice = fmt.Sprintf("For a second opinion, put %s in Walnut's folder Automata Library", text.And(automata))
	if bases != nil {
		e.Advice += fmt.Sprintf(", and %s in Custom Bases", text.And(bases))
	}
	e.Advice += fmt.Sprintf(". Then run Walnut with %s as its standard input. The theorem holds if it prints TRUE %d times, and never FALSE.", file, s.checks)
	return e, nil
}

// setName names the automaton of all the positions of a value.
func (s *script) setName(value int) string {
	if value == len(s.Sets)-1 && s.Game.Extras == nil {
		return s.name
	}
	return fmt.Sprintf("%s_value%d", s.name, value)
}

func (s *script) write() {
	g, both := s.Game, slices.Concat(s.before, s.after)
	before, after := strings.Join(s.before, ","), strings.Join(s.after, ",")
	valid, move := s.define("valid", logic.OfCondition(g.Valid), s.before), s.define("move", g.MovesFormula(), both)
	legal := fmt.Sprintf("%s & %s", call(move, both), call(valid, s.after))

	falls := fmt.Sprint(strings.Join(s.after[:g.Heaps], "+"), "<", strings.Join(s.before[:g.Heaps], "+"))
	if g.Extras != nil {
		falls += fmt.Sprintf(" | (%s & %s<%s)", strings.Replace(falls, "<", "=", 1), s.after[g.Heaps], s.before[g.Heaps])
	}
	s.check("ends", "A %s,%s (%s & %s) => (%s)", before, after, call(valid, s.before), legal, falls)

	// The positions that can be lost. Each value then takes its own out of them.
	domain := call(valid, s.before)
	if len(g.Won) > 0 {
		domain += " & ~" + call(s.define("won", logic.OfCondition(g.Won), s.before), s.before)
	}
	if goesOn := fmt.Sprintf("(E %s %s)", after, legal); g.Misere && len(g.Lost) > 0 {
		domain += fmt.Sprintf(" & (%s | %s)", call(s.define("lost", logic.OfCondition(g.Lost), s.before), s.before), goesOn)
	} else if g.Misere {
		domain += " & " + goesOn
	}
	for value := range s.Sets {
		set := s.setName(value)
		s.check(fmt.Sprint("check", value), "A %s %s <=> (%s & ~(E %s %s & %s))", before, call(set, s.before), domain, after, call(move, both), call(set, s.after))
		domain += " & ~" + call(set, s.before)
	}
	if heaps := s.before[:g.Heaps:g.Heaps]; g.Extras != nil {
		s.check("starts", "A %s %s <=> %s", strings.Join(heaps, ","), call(s.name, heaps), call(s.setName(len(s.Sets)-1), append(heaps, text.Numbers(g.Start)...)))
	}
	s.WriteString("exit;\n")
}

func call(name string, arguments []string) string {
	return "$" + name + "(" + strings.Join(arguments, ",") + ")"
}

func (s *script) check(name, format string, values ...any) {
	s.checks++
	fmt.Fprintf(s, "eval %s_%s \"?%s %s\";\n", s.name, name, systemName(s.system), fmt.Sprintf(format, values...))
}
