// Package logic decides first-order statements about whole numbers from 0.
//
// A formula is made of linear atoms and membership in sets, with "and", "or", "not" and
// "there is". Compile turns it into the automaton of the values that satisfy it, exactly.
// The package knows neither games nor Lua.
package logic

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/engine/linear"
)

// Formula is an Atom, an In, an And, an Or, a Not or an Exists. Its variables are numbered from 0.
type Formula interface {
	// writeKey writes a text that no different formula has.
	writeKey(out *strings.Builder)
}

// Atom is a linear atom. Its weights may stop short: the later variables have the weight 0.
type Atom linear.Atom

// Term is the sum of Weights[i] times variable i, plus Constant, all over Divisor. A Divisor of 0 stands for 1.
type Term struct {
	Weights           []int
	Constant, Divisor int
}

// In says that some terms are a tuple of a set. A term that is negative, or a fraction, is in none.
type In struct {
	Set     *Set
	Entries []Term
}

// And says that all its parts are true. With none, it is true.
type And []Formula

// Or says that one of its parts is true. With none, it is false.
type Or []Formula

// Not says that its body is false.
type Not struct{ Body Formula }

// Exists says that its body is true for some values of its variables, which hide any outer ones of the same numbers.
type Exists struct {
	Variables []int
	Body      Formula
}

// The formulas that say nothing about any variable.
var (
	True  Formula = And{}
	False Formula = Or{}
)

// Variable returns the term that is just one variable.
func Variable(i int) Term { return Term{Weights: append(make([]int, i), 1)} }

// Plus returns t + factor*other, for terms without a divisor.
func (t Term) Plus(factor int, other Term) Term {
	weights := make([]int, max(len(t.Weights), len(other.Weights)))
	copy(weights, t.Weights)
	for i, weight := range other.Weights {
		weights[i] += factor * weight
	}
	return Term{Weights: weights, Constant: t.Constant + factor*other.Constant}
}

// Times returns factor*t, for a term without a divisor.
func (t Term) Times(factor int) Term { return Term{}.Plus(factor, t) }

// Shifted returns t + constant, for a term without a divisor.
func (t Term) Shifted(constant int) Term { return t.Plus(1, Term{Constant: constant}) }

// Equal returns the atom a == b, for terms without a divisor.
func Equal(a, b Term) Atom {
	return Atom{Weights: a.Plus(-1, b).Weights, Relation: linear.Equal, Constant: b.Constant - a.Constant}
}

// AtMost returns the atom a <= b, for terms without a divisor.
func AtMost(a, b Term) Atom {
	return Atom{Weights: a.Plus(-1, b).Weights, Constant: b.Constant - a.Constant}
}

// Less returns the atom a < b, for terms without a divisor.
func Less(a, b Term) Atom { return AtMost(a.Shifted(1), b) }

// OfFamily returns a family of linear atoms as a formula.
func OfFamily(family linear.Family) Formula {
	all := And{}
	for _, atom := range family {
		all = append(all, Atom(atom))
	}
	return all
}

// OfCondition returns a linear condition as a formula.
func OfCondition(condition linear.Condition) Formula {
	either := Or{}
	for _, family := range condition {
		either = append(either, OfFamily(family))
	}
	return either
}

// Differ says that just one of two formulas is true.
func Differ(a, b Formula) Formula { return Or{And{a, Negation(b)}, And{b, Negation(a)}} }

// Negation is Not, without a "not" that is plainly needless.
func Negation(f Formula) Formula {
	if not, ok := f.(Not); ok {
		return not.Body
	}
	if value, constant := constantOf(f); constant && value {
		return False
	} else if constant {
		return True
	}
	return Not{f}
}

// constantOf recognises True and False.
func constantOf(f Formula) (value, constant bool) {
	switch f := f.(type) {
	case And:
		return true, len(f) == 0
	case Or:
		return false, len(f) == 0
	}
	return false, false
}

// AllOf is And, without nesting and without parts that are True or False.
func AllOf(parts ...Formula) Formula { return flattened[And](parts, False) }

// AnyOf is Or, without nesting and without parts that are True or False.
func AnyOf(parts ...Formula) Formula { return flattened[Or](parts, True) }

// flattened joins parts with a connective, whose result is sure once one part is decisive.
func flattened[Connective And | Or](parts []Formula, decisive Formula) Formula {
	var flat []Formula
	for _, part := range parts {
		if same, ok := part.(Connective); ok {
			flat = append(flat, same...)
		} else if _, constant := constantOf(part); constant {
			return decisive
		} else {
			flat = append(flat, part)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return any(Connective(flat)).(Formula)
}

// Walk visits a formula and then all that is in it, but for the definitions of its sets.
func Walk(f Formula, visit func(Formula)) {
	visit(f)
	for _, part := range partsOf(f) {
		Walk(part, visit)
	}
}

func partsOf(f Formula) []Formula {
	switch f := f.(type) {
	case And:
		return f
	case Or:
		return f
	case Not:
		return []Formula{f.Body}
	case Exists:
		return []Formula{f.Body}
	}
	return nil
}

// Free returns, in order, the variables that a formula speaks of and does not bind.
func Free(f Formula) (variables []int) {
	switch f := f.(type) {
	case Atom:
		return linear.Weighted(f.Weights)
	case In:
		for _, entry := range f.Entries {
			variables = union(variables, linear.Weighted(entry.Weights))
		}
	case Exists:
		return without(Free(f.Body), f.Variables)
	}
	for _, part := range partsOf(f) {
		variables = union(variables, Free(part))
	}
	return variables
}

func union(a, b []int) []int {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

func without(variables, dropped []int) []int {
	return slices.DeleteFunc(slices.Clone(variables), func(v int) bool { return slices.Contains(dropped, v) })
}

// Key returns a text that only the same formula has, while its sets exist.
func Key(f Formula) string {
	var out strings.Builder
	f.writeKey(&out)
	return out.String()
}

func (a Atom) writeKey(out *strings.Builder) { fmt.Fprint(out, linear.Atom(a)) }
func (in In) writeKey(out *strings.Builder)  { fmt.Fprintf(out, "in(%p%v)", in.Set, in.Entries) }
func (a And) writeKey(out *strings.Builder)  { writeKeys(out, "and", a...) }
func (o Or) writeKey(out *strings.Builder)   { writeKeys(out, "or", o...) }
func (n Not) writeKey(out *strings.Builder)  { writeKeys(out, "not", n.Body) }
func (e Exists) writeKey(out *strings.Builder) {
	writeKeys(out, fmt.Sprint("exists", e.Variables), e.Body)
}

func writeKeys(out *strings.Builder, head string, parts ...Formula) {
	out.WriteString(head + "(")
	for _, part := range parts {
		part.writeKey(out)
	}
	out.WriteString(")")
}
