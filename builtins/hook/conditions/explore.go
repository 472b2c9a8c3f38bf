package conditions

import (
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
)

// A run is one way through some code.
type run struct {
	// forks is the choices of this run. The run repeats those that it inherited, and
	// passed counts how many it has come to.
	forks  []fork
	passed int
	// choices counts the calls of choose, whether they forked or not.
	choices int
	// assumed is what this run's choices, and those of the runs around it, say about the unknowns in linear terms.
	assumed linear.Family
	// nesting counts the explorations that it is in.
	nesting int
}

// A fork is a point at which a run could go several ways, of which exactly one is true.
// A fork with a single way defines some fresh unknowns.
type fork struct {
	ways    []logic.Formula
	defined []int
	// If choose made the fork, choice says which of its calls that was, and atoms has the index of each way among its atoms.
	choice int
	atoms  []int
	// results has, for each way that is finished, where the code then gives true. The next way is being taken.
	results []logic.Formula
}

// explore calls code once for each way through it. It may be called from such code. Each run
// starts from the same locals and assumptions, and afterwards these are as they were.
func (r *reader) explore(code func()) {
	r.formulaOf(func() bool { code(); return false })
}

// formulaOf is explore for code with a result. It returns a formula that is true where
// the result is, wherever the runs around it can get.
func (r *reader) formulaOf(code func() bool) logic.Formula {
	outer := *r
	restore := func() {
		steps, unknowns := r.steps, r.unknowns
		*r = outer
		r.steps, r.unknowns = steps, unknowns
	}
	defer restore()
	var forks []fork
	for range maxRuns {
		r.run, r.locals = run{forks: forks, assumed: outer.assumed, nesting: outer.nesting + 1}, slices.Clone(outer.locals)
		result := logic.False
		if r.attempt(code) {
			result = logic.True
		}
		for forks = r.forks; len(forks) > 0; forks = forks[:len(forks)-1] {
			last := &forks[len(forks)-1]
			if last.results = append(last.results, result); len(last.results) < len(last.ways) {
				break
			}
			result = last.formula()
		}
		if len(forks) == 0 {
			return result
		}
		restore()
	}
	r.check(linear.ErrTooManyCases)
	return nil
}

// attempt makes one run. A line that is out of reach does no harm in a run that no numbers can take.
func (r *reader) attempt(code func() bool) bool {
	defer func() {
		switch failure := recover().(type) {
		case nil, abandoned:
		case refusal:
			if r.steps > maxSteps || r.canOccur() {
				panic(failure)
			}
		default:
			panic(failure)
		}
	}()
	return code()
}

// abandon ends the current run, as if its result were false.
func (r *reader) abandon() { panic(abandoned{}) }

// formula joins the results of all the ways. Ways with the same result are merged, so a choice that does not matter leaves no trace.
func (f *fork) formula() logic.Formula {
	if f.defined != nil {
		if !slices.ContainsFunc(logic.Free(f.results[0]), func(v int) bool { return slices.Contains(f.defined, v) }) {
			return f.results[0]
		}
		return logic.Exists{Variables: f.defined, Body: logic.AllOf(f.ways[0], f.results[0])}
	}
	var keys []string
	groups := map[string][]int{}
	for way, result := range f.results {
		key := logic.Key(result)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], way)
	}
	if len(keys) == 1 {
		return f.results[0]
	}
	var cases logic.Or
	for _, key := range keys {
		guard, result := f.guard(groups[key]), f.results[groups[key][0]]
		switch {
		case key == logic.Key(logic.False):
		case len(keys) == 2 && key != logic.Key(logic.True) && groups[logic.Key(logic.True)] != nil:
			cases = append(cases, result) // where its guard is false, the other case is true
		default:
			cases = append(cases, logic.AllOf(guard, result))
		}
	}
	if len(cases) == 1 {
		return cases[0]
	}
	return cases
}

// guard says that one of some ways is taken.
func (f *fork) guard(ways []int) logic.Formula {
	var taken, others []logic.Formula
	for way, formula := range f.ways {
		if slices.Contains(ways, way) {
			taken = append(taken, formula)
		} else {
			others = append(others, formula)
		}
	}
	if len(others) < len(taken) {
		return logic.Negation(logic.AnyOf(others...))
	}
	return logic.AnyOf(taken...)
}

// take comes to a fork, which is made if this is the first run to get there, and returns the way to go.
func (r *reader) take(newFork func() fork) int {
	if r.passed == len(r.forks) {
		r.forks = append(r.forks, newFork())
	}
	if r.passed++; r.passed > maxForks {
		r.refuse("how often this line runs depends on the heaps")
	}
	return len(r.forks[r.passed-1].results)
}

// choose assumes one of some atoms, of which exactly one is always true, and returns its index.
func (r *reader) choose(atoms []linear.Atom) int {
	r.choices++
	var open []int
	if r.passed < len(r.forks) && r.forks[r.passed].choice == r.choices {
		open = r.forks[r.passed].atoms
	} else {
		for i, atom := range atoms {
			if _, possible := r.assumed.With(atom); possible {
				open = append(open, i)
			}
		}
		r.steps += len(atoms)
	}
	if len(open) == 0 { // what was assumed is impossible
		r.abandon()
	}
	if len(open) == 1 { // it follows from what was assumed
		return open[0]
	}
	chosen := open[r.take(func() fork {
		f := fork{choice: r.choices, atoms: open}
		for _, i := range open {
			f.ways = append(f.ways, logic.Atom(atoms[i]))
		}
		return f
	})]
	r.assumed, _ = r.assumed.With(atoms[chosen])
	return chosen
}

// holds decides an atom for this run.
func (r *reader) holds(atom linear.Atom) bool {
	ways := append(atom.Opposites(), atom)
	isOpen := func(a linear.Atom) bool { _, possible := r.assumed.With(a); return possible }
	if r.sets == nil || atom.Relation != linear.Equal || !isOpen(ways[0]) || !isOpen(ways[1]) || !isOpen(atom) {
		return r.choose(ways) == len(ways)-1
	}
	// A formula can say "not equal", which spares a run for each of "less" and "more".
	equal := r.decide(logic.Atom(atom))
	if equal {
		r.assumed, _ = r.assumed.With(atom)
	}
	return equal
}

// decide is holds for any formula. Only formulaOf's result shows the choice: assumed does not.
func (r *reader) decide(f logic.Formula) bool {
	switch logic.Key(f) {
	case logic.Key(logic.True):
		return true
	case logic.Key(logic.False):
		return false
	}
	return r.take(func() fork { return fork{ways: []logic.Formula{f, logic.Negation(f)}} }) == 0
}

// define returns a fresh unknown that has the one value for which some terms, and then it, are in a set.
func (r *reader) define(function *logic.Set, arguments ...logic.Term) value {
	unknown := r.fresh()
	r.take(func() fork {
		return fork{ways: []logic.Formula{function.Has(append(arguments, logic.Variable(unknown))...)}, defined: []int{unknown}}
	})
	return r.variable(unknown)
}
