package logic

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Compile returns the values of the variables 0 to tracks-1 that satisfy a formula, which
// must have no other free variables. Its sets must suit the system.
func Compile(job *limits.Job, system *numeration.System, f Formula, tracks int) (*automaton.Set, error) {
	return automaton.Run(job, func(w *automaton.Work) *automaton.Set { return Build(w, system, f, tracks) })
}

// Build is Compile, as one step of some work.
func Build(w *automaton.Work, system *numeration.System, f Formula, tracks int) *automaton.Set {
	c := &compiler{work: w, system: system, tables: map[string]table{}, unused: tracks}
	Walk(f, func(part Formula) {
		if exists, ok := part.(Exists); ok {
			for _, variable := range exists.Variables {
				c.unused = max(c.unused, variable+1)
			}
		}
	})
	return c.join(linear.Run(0, tracks), c.compile(f).factor()).set
}

// A table is a set with the variable of each of its tracks.
type table struct {
	variables []int
	set       *automaton.Set
}

// A compiler keeps each automaton on as few tracks as it can, since its edges grow as a power of them.
type compiler struct {
	work   *automaton.Work
	system *numeration.System
	// tables holds the formulas that are compiled already, by their Key.
	tables map[string]table
	// unused is a number that no variable has, nor any above it.
	unused int
}

// compile returns a table on the formula's free variables, in order.
func (c *compiler) compile(f Formula) table {
	key := Key(f)
	if known, ok := c.tables[key]; ok {
		return known
	}
	if exists, ok := f.(Exists); ok {
		c.tables[key] = c.exists(exists.Variables, exists.Body, mostCases)
	} else {
		c.tables[key] = c.satisfy(Free(f), nil, f)
	}
	return c.tables[key]
}

// mostCases is how many cases a quantifier is taken into, one at a time. The subset
// construction is far cheaper on each of a few cases than on their union.
const mostCases = 64

// exists compiles a quantifier. It may split its body into so many cases.
func (c *compiler) exists(bound []int, body Formula, cases int) table {
	free, parts := without(Free(body), bound), conjuncts(body)
	for i, part := range parts {
		either, ok := part.(Or)
		if !ok || len(parts) > 1 && (len(either) > cases || isOneCongruence(either) || len(without(Free(part), free)) == 0) {
			continue
		}
		return c.union(free, either, func(choice Formula) table {
			return c.exists(bound, And(slices.Replace(slices.Clone(parts), i, i+1, choice)), cases/len(either))
		})
	}
	factors, extra := c.factors(parts)
	return c.eliminate(free, slices.Concat(bound, extra), factors)
}

// satisfy returns the values of some variables that meet some factors and satisfy a formula.
// The factors go along into each case of the formula, since they keep its automata small.
func (c *compiler) satisfy(variables []int, given []factor, f Formula) table {
	parts := conjuncts(f)
	if len(parts) == 1 && isCompound(parts[0]) {
		return c.narrow(variables, given, parts[0])
	}
	factors, extra := c.factors(parts)
	return c.eliminate(variables, extra, slices.Concat(given, factors))
}

// narrow is satisfy for an Or, or the Not of a compound formula.
func (c *compiler) narrow(variables []int, given []factor, f Formula) table {
	if either, ok := f.(Or); ok {
		return c.union(variables, either, func(choice Formula) table { return c.satisfy(variables, given, choice) })
	}
	all, excluded := c.join(variables, given...), c.satisfy(variables, given, f.(Not).Body)
	return table{variables, all.set.Minus(c.work, excluded.set)}
}

// union returns the values of some variables that are in the table of any choice.
func (c *compiler) union(variables []int, choices Or, tableOf func(choice Formula) table) table {
	switch {
	case len(choices) == 0 || c.work.Failed():
		return table{variables, automaton.None(c.system, len(variables))}
	case len(choices) == 1:
		return c.join(variables, tableOf(choices[0]).factor())
	}
	half := len(choices) / 2
	first, second := c.union(variables, choices[:half], tableOf), c.union(variables, choices[half:], tableOf)
	return table{variables, second.set.Or(c.work, first.set)}
}

// eliminate returns the values of the kept variables for which the bound ones can meet some factors.
// It joins only the factors that speak of one bound variable, and drops that before it goes on to the next.
func (c *compiler) eliminate(kept, bound []int, factors []factor) table {
	for {
		tied := smallestTie(bound, factors)
		if tied == nil {
			return c.meet(kept, factors)
		}
		var inside, outside []factor
		for _, f := range factors {
			if len(without(f.variables, tied)) == 0 {
				inside = append(inside, f)
			} else {
				outside = append(outside, f)
			}
		}
		dropped := without(without(tied, without(tied, bound)), variablesOf(outside))
		staying := without(tied, dropped)
		projected := c.meet(slices.Concat(staying, dropped), inside).set.Project(c.work, len(staying))
		factors = append(outside, table{staying, projected}.factor())
	}
}

// smallestTie returns the fewest variables that share a factor with one bound variable, or nil if no factor has one.
func smallestTie(bound []int, factors []factor) (smallest []int) {
	for _, variable := range slices.Backward(bound) {
		tied := variablesOf(slices.DeleteFunc(slices.Clone(factors), func(f factor) bool { return !slices.Contains(f.variables, variable) }))
		if len(tied) > 0 && (smallest == nil || len(tied) < len(smallest)) {
			smallest = tied
		}
	}
	return smallest
}

// meet returns the values of some variables that meet factors of any kind. A compound
// factor on fewer variables is compiled by itself, and the others narrow the join of the rest.
func (c *compiler) meet(variables []int, factors []factor) table {
	var plain []factor
	var compounds []Formula
	for _, f := range factors {
		switch {
		case f.compound == nil:
			plain = append(plain, f)
		case len(f.variables) == len(variables):
			compounds = append(compounds, f.compound)
		default:
			plain = append(plain, c.compile(f.compound).factor())
		}
	}
	t := c.join(variables, plain...)
	for _, compound := range compounds {
		if !t.set.IsEmpty() {
			t = c.narrow(variables, []factor{t.factor()}, compound)
		}
	}
	return t
}

// join is meet for factors that are not compound. The tracks are in the order of the variables.
func (c *compiler) join(variables []int, factors ...factor) table {
	if len(factors) == 1 && factors[0].set != nil && !factors[0].negated && slices.Equal(factors[0].entries, variables) {
		return table{variables, factors[0].set}
	}
	var members []automaton.Member
	var comparisons []automaton.Comparison
	for _, f := range factors {
		if f.set != nil {
			member := automaton.Member{Set: f.set, Negated: f.negated}
			for _, variable := range f.entries {
				member.Tracks = append(member.Tracks, slices.Index(variables, variable))
			}
			members = append(members, member)
			continue
		}
		comparison := f.comparison
		comparison.Weights = make([]int, len(variables))
		for _, variable := range f.variables {
			comparison.Weights[slices.Index(variables, variable)] = f.comparison.Weights[variable]
		}
		comparisons = append(comparisons, comparison)
	}
	return table{variables, automaton.Join(c.work, c.system, len(variables), members, comparisons)}
}
