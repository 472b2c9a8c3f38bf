package logic

import (
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
)

// A factor is one part of a conjunction: membership in a set, or else a compound formula, or else a comparison.
type factor struct {
	// variables is those that it speaks of, in order.
	variables []int

	set     *automaton.Set
	entries []int // the variable on each track of the set
	negated bool

	// compound is an Or, or the Not of an And or an Or.
	compound   Formula
	comparison automaton.Comparison
}

func (t table) factor() factor {
	return factor{variables: union(t.variables, nil), set: t.set, entries: t.variables}
}

func variablesOf(factors []factor) (variables []int) {
	for _, f := range factors {
		variables = union(variables, f.variables)
	}
	return variables
}

// conjuncts returns formulas that are all true just if f is. None is an And or a double negation.
func conjuncts(f Formula) (parts []Formula) {
	switch f := f.(type) {
	case And:
		for _, part := range f {
			parts = append(parts, conjuncts(part)...)
		}
		return parts
	case Or:
		if len(f) == 1 {
			return conjuncts(f[0])
		}
	case Not:
		if twice, ok := f.Body.(Not); ok {
			return conjuncts(twice.Body)
		}
	}
	return []Formula{f}
}

// isCompound reports whether a conjunct needs more than one automaton.
func isCompound(f Formula) bool {
	if not, ok := f.(Not); ok {
		f = not.Body
	}
	switch f := f.(type) {
	case And:
		return true
	case Or:
		return !isOneCongruence(f)
	}
	return false
}

// isOneCongruence reports whether some choices differ only in the remainder that they ask of one sum.
func isOneCongruence(choices Or) bool {
	return len(choices) > 0 && !slices.ContainsFunc(choices, func(choice Formula) bool {
		first, _ := choices[0].(Atom)
		atom, _ := choice.(Atom)
		return atom.Relation != linear.Congruent || atom.Modulus != first.Modulus || !slices.Equal(atom.Weights, first.Weights)
	})
}

// factors turns conjuncts into factors. They may speak of extra variables, for which some values must exist.
func (c *compiler) factors(parts []Formula) (factors []factor, extra []int) {
	for _, part := range parts {
		in, ok := part.(In)
		if !ok {
			factors = append(factors, c.factor(part))
			continue
		}
		t := table{set: c.automatonOf(in.Set)}
		for _, entry := range in.Entries {
			variable, plain := entry.asVariable()
			if !plain {
				variable, extra, c.unused = c.unused, append(extra, c.unused), c.unused+1
				factors = append(factors, comparisonFactor(Equal(Variable(variable).Times(max(entry.Divisor, 1)), entry), false))
			}
			t.variables = append(t.variables, variable)
		}
		factors = append(factors, t.factor())
	}
	return factors, extra
}

func (c *compiler) automatonOf(s *Set) *automaton.Set {
	if !c.work.Failed() {
		set, err := s.In(c.work.Job, c.system)
		if c.work.Fail(err); err == nil {
			return set
		}
	}
	return automaton.None(c.system, s.Arity)
}

// asVariable returns the variable that a term consists of, if it is no more than that.
func (t Term) asVariable() (variable int, ok bool) {
	variables := linear.Weighted(t.Weights)
	if len(variables) != 1 || t.Constant != 0 {
		return 0, false
	}
	return variables[0], t.Weights[variables[0]] == max(t.Divisor, 1)
}

// factor is factors for one conjunct that is not an In.
func (c *compiler) factor(part Formula) factor {
	if isCompound(part) {
		return factor{variables: Free(part), compound: part}
	}
	not, negated := part.(Not)
	if negated {
		part = not.Body
	}
	switch part := part.(type) {
	case Atom:
		return comparisonFactor(part, negated)
	case Or:
		f := comparisonFactor(part[0].(Atom), negated)
		for _, choice := range part[1:] {
			f.comparison.MoreRemainders = append(f.comparison.MoreRemainders, choice.(Atom).Constant)
		}
		return f
	}
	f := c.compile(part).factor()
	f.negated = negated
	return f
}

func comparisonFactor(atom Atom, negated bool) factor {
	comparison := automaton.Comparison{Atom: linear.Atom(atom), Negated: negated}
	if negated && atom.Relation == linear.AtMost { // the opposite inequality rejects sooner
		comparison = automaton.Comparison{Atom: comparison.Opposites()[0]}
	}
	return factor{variables: linear.Weighted(atom.Weights), comparison: comparison}
}
