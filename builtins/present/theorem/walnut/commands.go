package walnut

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof"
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
	checks    int
	constants map[int]string // those that have an automaton of their own
}

// OfClaim returns the commands that check a claim from the rules as formulas, in a file of some name, and the automata that they read.
func OfClaim(job *limits.Job, claim *proof.Claim, file string) (e Export, err error) {
	if claim.Game.Filters != nil {
		return e, errors.New("Walnut has no formula for the bit operations in these moves; a name that ends in .txt gets the automaton alone")
	}
	s := &script{Claim: claim, name: stemOf(file), system: claim.Starts.System, constants: map[int]string{}}
	for entry := range claim.Game.Entries() {
		// Walnut takes a definition's variables in alphabetical order.
		s.before, s.after = append(s.before, fmt.Sprintf("x%c", 'a'+entry)), append(s.after, fmt.Sprintf("y%c", 'a'+entry))
	}
	bases, err := e.define(job, s.system, file)
	if err != nil {
		return e, err
	}
	var automata []string
	add := func(name, content string) {
		automata = append(automata, filepath.Join(filepath.Dir(file), name+".txt"))
		e.Files = append(e.Files, File{automata[len(automata)-1], content})
	}
	add(s.name, table(claim.Starts, systemName(s.system)))
	for value, set := range claim.Sets {
		if s.setName(value) != s.name {
			add(s.setName(value), table(set, systemName(s.system)))
		}
	}
	s.write()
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
	g, both := s.Game, append(s.before[:len(s.before):len(s.before)], s.after...)
	before, after := strings.Join(s.before, ","), strings.Join(s.after, ",")
	valid, move := s.define("valid", g.Valid, s.before), s.define("move", g.Moves, both)
	legal := fmt.Sprintf("%s & %s", call(move, both), call(valid, s.after))

	falls := fmt.Sprint(strings.Join(s.after[:g.Heaps], "+"), "<", strings.Join(s.before[:g.Heaps], "+"))
	if g.Extras != nil {
		falls += fmt.Sprintf(" | (%s & %s<%s)", strings.Replace(falls, "<", "=", 1), s.after[g.Heaps], s.before[g.Heaps])
	}
	s.check("ends", "A %s,%s (%s & %s) => (%s)", before, after, call(valid, s.before), legal, falls)

	// The positions that can be lost. Each value then takes its own out of them.
	domain := call(valid, s.before)
	if g.Won != nil {
		domain += " & ~" + call(s.define("won", g.Won, s.before), s.before)
	}
	if goesOn := fmt.Sprintf("(E %s %s)", after, legal); g.Misere && g.Lost != nil {
		domain += fmt.Sprintf(" & (%s | %s)", call(s.define("lost", g.Lost, s.before), s.before), goesOn)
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

// define writes a condition as a formula, and returns the name that it has from then on.
func (s *script) define(name string, condition linear.Condition, variables []string) string {
	var all, either []string
	for i, variable := range variables {
		if !condition.Mentions(i) { // which would else be no argument
			all = append(all, variable+">=0")
		}
	}
	for _, family := range condition {
		var atoms []string
		for _, atom := range family {
			atoms = append(atoms, s.atom(atom, variables))
		}
		if atoms == nil {
			atoms = []string{variables[0] + ">=0"}
		}
		either = append(either, "("+strings.Join(atoms, " & ")+")")
	}
	if either == nil {
		either = []string{variables[0] + "<0"}
	}
	name = s.name + "_" + name
	fmt.Fprintf(s, "def %s \"?%s %s\";\n", name, systemName(s.system), strings.Join(append(all, "("+strings.Join(either, " | ")+")"), " & "))
	return name
}

// atom writes an atom without a minus sign, since Walnut has no numbers below 0.
func (s *script) atom(atom linear.Atom, variables []string) string {
	var sides [2][]string
	add := func(factor int, term string) {
		if factor > 0 {
			sides[0] = append(sides[0], term)
		} else if factor < 0 {
			sides[1] = append(sides[1], term)
		}
	}
	for i, weight := range atom.Weights {
		add(weight, strings.TrimPrefix(fmt.Sprint(max(weight, -weight), "*", variables[i]), "1*"))
	}
	const largest = 1 << 30 // Walnut reads a number as an int of 32 bits
	size, context := max(atom.Constant, -atom.Constant), "%s"
	if size > largest {
		add(-atom.Constant, "c")
		context = "(E c $" + s.constant(size) + "(c) & %s)"
	} else {
		add(-atom.Constant, fmt.Sprint(size))
	}
	left, right := cmp.Or(strings.Join(sides[0], "+"), "0"), cmp.Or(strings.Join(sides[1], "+"), "0")
	switch atom.Relation {
	case linear.AtMost:
		return fmt.Sprintf(context, left+"<="+right)
	case linear.Equal:
		return fmt.Sprintf(context, left+"="+right)
	}
	return fmt.Sprintf(context, fmt.Sprintf("(E k %s=%s+%d*k | %[2]s=%[1]s+%[3]d*k)", left, right, atom.Modulus))
}

// constant returns the name of an automaton that accepts just one number.
func (s *script) constant(n int) string {
	if s.constants[n] == "" {
		s.constants[n] = fmt.Sprint(s.name, "_", n)
		digits := text.Numbers(numeration.Write(big.NewInt(int64(n)), s.system.PlacesUpTo(big.NewInt(int64(n)))))
		fmt.Fprintf(s, "reg %s %s \"[0]*[%s]\";\n", s.constants[n], systemName(s.system), strings.Join(digits, "]["))
	}
	return s.constants[n]
}
