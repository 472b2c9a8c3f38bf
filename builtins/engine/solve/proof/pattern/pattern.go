// Package pattern finds a short description of a set that is given as an automaton.
//
// Each template guesses a description from a few members, and then decides whether
// it is right for all sizes. So a wrong guess costs only time. The package has no
// words: it returns a Description for package theorem to write.
package pattern

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Description is proved to be exactly some set.
type Description struct {
	Arity int
	// Divisor is 1, or else all that follows is about the entries divided by it and rounded down.
	Divisor int
	// Shape is a Cases, an Xor, a Beatty, a Recurrence, a ShiftedDigits, a PlaceValues or a Period.
	// It is nil for a finite set, which is just Added.
	Shape any
	// Added is the few members that the shape leaves out, and Removed the few tuples that it wrongly has.
	Added, Removed [][]*big.Int
}

// HasExceptions reports whether the set differs from its shape.
func (d *Description) HasExceptions() bool { return d.Added != nil || d.Removed != nil }

// What is short enough for a paper.
const (
	mostExceptions = 12
	mostListed     = 30 // the members of a finite set, remainders, or the first pairs of a recurrence
	mostDivisor    = 4
)

// far is the size of the members that templates guess from. It is beyond the exceptions, and its sums fit an int.
// near is the size at which small constants still matter.
const far, near = 1 << 40, 100

// A finder looks for the descriptions of one set.
type finder struct {
	// work is that of the template in hand.
	work *automaton.Work
	set  *automaton.Set
	// known is the same set, for formulas, and valid is as for Find.
	known *logic.Set
	valid linear.Condition

	random  *rand.Rand
	samples [][]int
	tester  func([]int) bool
}

// A template returns a proved description, or nil.
type template func(*finder) *Description

// Find returns the descriptions that it can prove, the plainest first. valid is nil, or the
// tuples that can occur at all. If the job stops, it returns those that it has, and why.
func Find(job *limits.Job, set *automaton.Set, valid linear.Condition) (found []*Description, err error) {
	f := newFinder(set, valid)
	// The templates in one group say different things about the same kind of set, so each gets its turn.
	for _, group := range [][]template{
		{(*finder).finite}, {(*finder).remainders}, {(*finder).placeValues}, {(*finder).plainXor},
		{(*finder).beatty, (*finder).recurrence, (*finder).shiftedDigits},
		{(*finder).cases}, {(*finder).shiftedXorOfTwo}, {(*finder).divided}, {(*finder).period},
	} {
		for _, propose := range group {
			d, err := automaton.Run(job, func(w *automaton.Work) *Description {
				f.work = w
				return propose(f)
			})
			if err != nil && !job.Refused(err) {
				return found, err
			}
			if d != nil {
				found = append(found, d)
			}
		}
		if found != nil {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b *Description) int { return a.length() - b.length() })
	return found, nil
}

// length counts the tuples that a description lists.
func (d *Description) length() int {
	recurrence, _ := d.Shape.(Recurrence)
	return len(d.Added) + len(d.Removed) + 3*len(recurrence.First)
}

func newFinder(set *automaton.Set, valid linear.Condition) *finder {
	f := &finder{set: set, known: logic.Known(set, nil), valid: valid, random: rand.New(rand.NewPCG(1, 1)), tester: set.Tester(64 * far)}
	f.samples = set.Samples(f.random, far, 32)
	return f
}

// has reports whether a tuple, whose entries may be negative, is in the set.
func (f *finder) has(tuple []int) bool { return slices.Min(tuple) >= 0 && f.tester(tuple) }

func (f *finder) compile(formula logic.Formula) *automaton.Set {
	return logic.Build(f.work, f.set.System, formula, f.set.Tracks)
}

// few lists a set, unless it has more than so many members.
func (f *finder) few(set *automaton.Set, most int) (members [][]*big.Int, ok bool) {
	bound := set.Bound()
	if bound == nil {
		return nil, false
	}
	members, ok, err := set.Collect(f.work.Job, automaton.Box{Most: slices.Repeat([]*big.Int{bound}, set.Tracks)}, most)
	f.work.Fail(err)
	return members, ok
}

// exactly returns the description of a shape that is proved to have no exceptions.
func (f *finder) exactly(shape any) *Description {
	return &Description{Arity: f.set.Tracks, Divisor: 1, Shape: shape}
}

// decide describes the set by a shape with some meaning, or returns nil if they differ in more than so many tuples.
func (f *finder) decide(shape any, meaning logic.Formula, most int) *Description {
	exceptions, ok := f.few(f.set.Difference(f.work, f.compile(meaning)), most)
	if !ok {
		return nil
	}
	d := f.exactly(shape)
	for _, tuple := range exceptions {
		if f.set.Has(tuple) {
			d.Added = append(d.Added, tuple)
		} else {
			d.Removed = append(d.Removed, tuple)
		}
	}
	return d
}

func (f *finder) finite() *Description { return f.decide(nil, logic.False, mostListed) }

// PlaceValues is the numbers that are a place value of some system, such as the powers of 2.
type PlaceValues struct{ System *numeration.System }

func (f *finder) placeValues() *Description {
	if f.set.Tracks > 1 {
		return nil
	}
	return f.decide(PlaceValues{f.set.System}, logic.PlaceValues(f.set.System).HasVariables(0), mostExceptions)
}

// divided describes a set in which only each entry's quotient by some number matters.
func (f *finder) divided() *Description {
	for divisor := mostDivisor; divisor > 1; divisor-- {
		if slices.ContainsFunc(f.samples, func(member []int) bool { return !f.fillsBlock(member, divisor) }) {
			continue
		}
		quotients := f.quotients(divisor)
		if quotients == nil {
			continue
		}
		found, err := Find(f.work.Job, quotients, nil)
		if found == nil {
			f.work.Fail(err)
			return nil
		}
		found[0].Divisor *= divisor // dividing twice is dividing by the product
		return found[0]
	}
	return nil
}

// fillsBlock reports whether the two corners of the tuples with a member's quotients are in the set.
func (f *finder) fillsBlock(member []int, divisor int) bool {
	var low, high []int
	for _, n := range member {
		low, high = append(low, n-n%divisor), append(high, n-n%divisor+divisor-1)
	}
	return f.has(low) && f.has(high)
}

// quotients returns the members divided by a number, or nil if the set is not just the tuples with those quotients.
func (f *finder) quotients(divisor int) *automaton.Set {
	arity := f.set.Tracks
	var multiples []logic.Term
	var divides logic.And
	for i := range arity {
		entry, quotient := logic.Variable(i), logic.Variable(arity+i)
		multiples = append(multiples, entry.Times(divisor))
		divides = append(divides, logic.AtMost(quotient.Times(divisor), entry), logic.Less(entry, quotient.Shifted(1).Times(divisor)))
	}
	quotients := f.compile(f.known.Has(multiples...))
	blocks := logic.Exists{Variables: linear.Run(arity, arity), Body: append(divides, logic.Known(quotients, nil).HasVariables(arity))}
	if quotients.Equal(f.set) || !f.compile(blocks).Equal(f.set) || f.work.Failed() {
		return nil
	}
	return quotients
}
