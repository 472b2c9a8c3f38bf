package pattern

import (
	"cmp"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
)

// Cases is the tuples that are in any of its cases.
type Cases []Case

// Case is the tuples that satisfy all of its clauses.
type Case []Clause

// Clause is a linear atom that may have a choice of constants, in rising order. An inequality has one.
type Clause struct {
	Weights  []int
	Relation linear.Relation
	Values   []int
	Modulus  int
}

// Limits on a description by cases.
const (
	mostPieces   = 32 // before those that are alike are merged
	mostClauses  = 30
	mostConstant = 1 << 20
)

func (c Case) meaning() logic.Formula {
	var all logic.And
	for _, clause := range c {
		var either logic.Or
		for _, value := range clause.Values {
			either = append(either, logic.Atom{Weights: clause.Weights, Relation: clause.Relation, Constant: value, Modulus: clause.Modulus})
		}
		all = append(all, either)
	}
	return all
}

// cases covers the set piece by piece. A far member that is not yet covered lies deep inside some piece,
// so its neighbours show the piece's equations and congruences. Inequalities then cut off what is not in the set.
func (f *finder) cases() *Description {
	var forward, backward Cases // the same pieces, as lattice.through states them each way
	for left := f.set; ; {
		if _, done := f.few(left, mostExceptions); done {
			break
		}
		members := left.Samples(f.random, far, 1)
		if members == nil || len(forward) == mostPieces {
			return nil
		}
		steps := f.latticeAt(members[0])
		equations := steps.through(members[0], false)
		piece, covered := f.pieceAt(members[0], slices.Clone(equations))
		if covered == nil {
			return nil
		}
		left = left.Minus(f.work, covered)
		cuts := slices.SortedFunc(slices.Values(piece[len(equations):]), compareCuts)
		forward, backward = append(forward, slices.Concat(equations, cuts)), append(backward, slices.Concat(steps.through(members[0], true), cuts))
	}
	pieces := slices.MinFunc([]Cases{merged(forward), merged(backward)}, func(a, b Cases) int { return a.clauses() - b.clauses() })
	if pieces == nil || pieces.clauses() > mostClauses {
		return nil
	}
	var either logic.Or
	for _, piece := range pieces {
		either = append(either, piece.meaning())
	}
	return f.decide(pieces, either, mostExceptions)
}

func (c Cases) clauses() int { return len(slices.Concat(c...)) }

// pieceAt adds inequalities to a case around a member, until it is within the set but for
// a few tuples. It returns the case's automaton too, which is nil if that fails.
func (f *finder) pieceAt(member []int, piece Case) (Case, *automaton.Set) {
	const mostRounds = 24
	if slices.ContainsFunc(piece, func(c Clause) bool { return norm(c.Values) > mostConstant }) {
		return nil, nil
	}
	fixed := len(piece)
	for range mostRounds {
		set, strays := f.strays(piece)
		if strays == nil {
			return f.loosened(piece, set, fixed)
		}
		inside := set.And(f.work, f.set)
		cut, found := bestCut(member, slices.Concat(inside.Samples(f.random, far, 100), inside.Samples(f.random, near, 100)), strays)
		if !found {
			break
		}
		piece = append(slices.DeleteFunc(piece, func(c Clause) bool { return c.Relation == linear.AtMost && slices.Equal(c.Weights, cut.Weights) }), cut)
	}
	return nil, nil
}

// strays returns a case's automaton, and some of its tuples that are not in the set. Those are nil if there are few enough to be exceptions.
func (f *finder) strays(piece Case) (set *automaton.Set, strays [][]int) {
	const fewEnough = 4
	set = f.compile(piece.meaning())
	outside := set.Minus(f.work, f.set)
	if _, ok := f.few(outside, fewEnough); ok {
		return set, nil
	}
	return set, append([][]int{}, outside.Samples(f.random, far, 64)...)
}

// bestCut returns a short inequality that keeps one member, and nearly all of some others, but cuts off
// many strays. Its constant is 0, unless a stray needs it to be a little lower.
func bestCut(member []int, others, strays [][]int) (best Clause, found bool) {
	const mostForms, reach = 600, 1000
	forms, bestWorth := smallVectors(len(member)), 0.0
	for _, form := range forms[:min(mostForms, len(forms))] {
		for _, weights := range [][]int{form, linear.Negated(form)} {
			own, bound, cut, lost := linear.Dot(weights, member), 0, 0, 0
			for _, stray := range strays {
				if sum := linear.Dot(weights, stray); sum > max(own, -reach) {
					bound, cut = min(bound, sum-1), cut+1
				}
			}
			for _, other := range others {
				if linear.Dot(weights, other) > bound {
					lost++
				}
			}
			if worth := float64(cut) / float64((norm(form)+2)*(lost+1)); own <= bound && worth > bestWorth {
				best, bestWorth, found = Clause{Weights: weights, Values: []int{bound}}, worth, true
			}
		}
	}
	return best, found
}

// loosened drops or weakens, as far as it can, the inequalities of a piece, which follow so many other clauses.
func (f *finder) loosened(piece Case, set *automaton.Set, fixed int) (Case, *automaton.Set) {
	for i := len(piece) - 1; i >= fixed; i-- {
		shorter := slices.Delete(slices.Clone(piece), i, i+1)
		if wider, strays := f.strays(shorter); strays == nil {
			piece, set = shorter, wider
		} else {
			set = f.raise(piece, &piece[i].Values[0], set)
		}
	}
	return piece, set
}

// raise makes one of a piece's bounds as high as it can while the piece gains only members, and returns its new automaton.
func (f *finder) raise(piece Case, bound *int, set *automaton.Set) *automaton.Set {
	for step, rising := 1, true; step > 0 && step <= mostConstant; {
		*bound += step
		if wider := f.compile(piece.meaning()); wider.Minus(f.work, set).Minus(f.work, f.set).IsEmpty() {
			set = wider
		} else {
			*bound, rising = *bound-step, false
		}
		if rising {
			step *= 2
		} else {
			step /= 2
		}
	}
	return set
}

// compareForms orders clauses by all but their values.
func compareForms(a, b Clause) int {
	return cmp.Or(norm(a.Weights)-norm(b.Weights), slices.Compare(b.Weights, a.Weights), int(a.Relation-b.Relation), a.Modulus-b.Modulus)
}

// compareCuts puts the inequalities on earlier entries first.
func compareCuts(a, b Clause) int {
	return cmp.Or(slices.IndexFunc(a.Weights, isNonzero)-slices.IndexFunc(b.Weights, isNonzero), compareForms(a, b))
}

func compareClauses(a, b Clause) int {
	return cmp.Or(compareForms(a, b), slices.Compare(a.Values, b.Values))
}

// merged joins the cases that differ only in the values of one equation or congruence, and sorts them.
func merged(cases Cases) Cases {
	for i := 0; i < len(cases); i++ {
		for j := range i {
			if both := joined(cases[j], cases[i]); both != nil {
				cases[j] = both
				cases, i = slices.Delete(cases, i, i+1), 0
				break
			}
		}
	}
	slices.SortFunc(cases, func(a, b Case) int { return slices.CompareFunc(a, b, compareClauses) })
	return cases
}

// joined returns two cases as one, or nil if they are too unlike.
func joined(a, b Case) (both Case) {
	if slices.CompareFunc(a, b, compareForms) != 0 {
		return nil
	}
	for i := range a {
		if slices.Equal(a[i].Values, b[i].Values) {
			continue
		}
		if both != nil || a[i].Relation == linear.AtMost {
			return nil
		}
		both = slices.Clone(a)
		both[i].Values = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a[i].Values, b[i].Values))))
	}
	return both
}

// ClauseOf returns an atom as a clause.
func ClauseOf(atom linear.Atom) Clause {
	if atom.Relation == linear.Congruent {
		atom.Constant = linear.Mod(atom.Constant, atom.Modulus)
	}
	return Clause{atom.Weights, atom.Relation, []int{atom.Constant}, atom.Modulus}
}
