package walnut

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// lettered names so many variables. Walnut takes those of a definition in alphabetical order.
func lettered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("%s%c", prefix, 'a'+i))
	}
	return names
}

// nameOf names a variable, which is a bound one if it is past those that have names.
func nameOf(variable int, names []string) string {
	if variable < len(names) && names[variable] != "" {
		return names[variable]
	}
	return fmt.Sprint("v", variable)
}

// define writes a definition, and returns the name that it has from then on.
func (s *script) define(name string, f logic.Formula, variables []string) string {
	var all []string
	for i, variable := range variables {
		if !slices.Contains(logic.Free(f), i) { // which would else be no argument
			all = append(all, variable+">=0")
		}
	}
	if body := s.formula(f, variables); !slices.Contains(all, body) {
		all = append(all, body)
	}
	name = s.name + "_" + name
	fmt.Fprintf(s, "def %s \"?%s %s\";\n", name, systemName(s.system), strings.Join(all, " & "))
	return name
}

// constantly writes true or false. It speaks of a variable, or Walnut would drop all those of the definition.
func constantly(value bool, variables []string) string {
	if value {
		return variables[0] + ">=0"
	}
	return variables[0] + "<0"
}

func (s *script) formula(f logic.Formula, variables []string) string {
	join := func(parts []logic.Formula, connective, empty string) string {
		var words []string
		for _, part := range parts {
			words = append(words, s.formula(part, variables))
		}
		if len(words) > 1 {
			return "(" + strings.Join(words, connective) + ")"
		}
		return cmp.Or(strings.Join(words, ""), empty)
	}
	switch f := f.(type) {
	case logic.And:
		return join(f, " & ", constantly(true, variables))
	case logic.Or:
		return join(f, " | ", constantly(false, variables))
	case logic.Not:
		return "(~(" + s.formula(f.Body, variables) + "))"
	case logic.In:
		return s.membership(f, variables)
	case logic.Exists:
		body := s.formula(f.Body, variables)
		for _, variable := range logic.Free(f.Body) {
			if slices.Contains(f.Variables, variable) {
				body = "(E " + nameOf(variable, variables) + " " + body + ")"
			}
		}
		return body
	}
	return s.atom(linear.Atom(f.(logic.Atom)), variables)
}

// membership gives each entry a variable of its own, since a term may be negative or a fraction.
func (s *script) membership(in logic.In, variables []string) string {
	var helpers, all []string
	for _, entry := range in.Entries {
		s.helpers++
		names := make([]string, len(entry.Weights)+1)
		copy(names, variables)
		names[len(entry.Weights)] = fmt.Sprint("t", s.helpers)
		equation := logic.Equal(logic.Variable(len(entry.Weights)).Times(max(entry.Divisor, 1)), entry)
		helpers, all = append(helpers, names[len(entry.Weights)]), append(all, s.atom(linear.Atom(equation), names))
	}
	return fmt.Sprintf("(E %s %s & %s)", strings.Join(helpers, ","), strings.Join(all, " & "), call(s.set(in.Set), helpers))
}

// set returns the name of a set, which it defines by its formula or, like a bit operation, by its automaton.
func (s *script) set(set *logic.Set) string {
	if s.names[set] != "" {
		return s.names[set]
	}
	name := fmt.Sprint("set", len(s.names))
	s.names[set] = s.name + "_" + name
	if set.Definition != nil {
		return s.define(name, set.Definition, lettered("x", set.Arity))
	}
	if automaton, err := set.In(s.job, s.system); err != nil {
		s.err = err
	} else {
		s.addAutomaton(s.names[set], automaton)
	}
	return s.names[set]
}

// atom writes an atom without a minus sign, since Walnut has no numbers below 0.
func (s *script) atom(atom linear.Atom, variables []string) string {
	if logic.Free(logic.Atom(atom)) == nil {
		return constantly(atom.Holds(make([]int, len(atom.Weights))), variables)
	}
	var sides [2][]string
	add := func(factor int, term string) {
		if factor > 0 {
			sides[0] = append(sides[0], term)
		} else if factor < 0 {
			sides[1] = append(sides[1], term)
		}
	}
	for i, weight := range atom.Weights {
		add(weight, strings.TrimPrefix(fmt.Sprint(max(weight, -weight), "*", nameOf(i, variables)), "1*"))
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
	if s.names[n] == "" {
		s.names[n] = fmt.Sprint(s.name, "_", n)
		digits := text.Numbers(numeration.Write(big.NewInt(int64(n)), s.system.PlacesUpTo(big.NewInt(int64(n)))))
		fmt.Fprintf(s, "reg %s %s \"[0]*[%s]\";\n", s.names[n], systemName(s.system), strings.Join(digits, "]["))
	}
	return s.names[n]
}
