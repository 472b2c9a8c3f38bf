package proof

import (
	"fmt"
	"math/bits"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Description is a simple account of a proved set, which is itself proved.
type Description struct {
	// Words completes the sentence "They are ...". It is "" for a finite set, which is just Added.
	Words string
	// Added is the few members that the words leave out, and Removed the few that they wrongly include.
	Added, Removed []game.Heaps
}

// A candidate makes a set that is easy to describe and might be like p's, given all
// positions. It returns nil if it has none to offer.
type candidate func(p *Proof, job *limits.Job, all *automaton.Set) (set *automaton.Set, words string, err error)

// Describe proves that the set is one of a few simple ones, but for a handful of
// small positions. It returns nil if it finds none such in a few seconds.
func (p *Proof) Describe(job *limits.Job) (found *Description, err error) {
	err = job.Timed(5*time.Second, func(job *limits.Job) error {
		all, err := automaton.All(job, p.Set.System, p.Set.Tracks)
		if err != nil {
			return err
		}
		for _, propose := range []candidate{(*Proof).nimSums, (*Proof).shiftedPairs, (*Proof).residues} {
			set, words, err := propose(p, job, all)
			if err == nil && set != nil {
				found, err = p.compare(job, set, words)
			}
			if err != nil || found != nil {
				return err
			}
		}
		return nil
	})
	if job.Refused(err) {
		err = nil
	}
	return found, err
}

// compare describes p's set by another, or returns nil if they differ in more than a few small positions.
func (p *Proof) compare(job *limits.Job, simple *automaton.Set, words string) (*Description, error) {
	const mostExceptions, small = 12, 200
	difference, err := p.Set.Difference(job, simple)
	if err != nil {
		return nil, err
	}
	large, err := difference.Where(job, linear.Condition{{{Weights: slices.Repeat([]int{-1}, p.Set.Tracks), Constant: -small}}})
	if err != nil || !large.IsEmpty() {
		return nil, err
	}
	d, inSet, count := &Description{Words: words}, p.Set.Tester(small), 0
	difference.Each(small, func(position []int) bool {
		if inSet(position) {
			d.Added = append(d.Added, slices.Clone(position))
		} else {
			d.Removed = append(d.Removed, slices.Clone(position))
		}
		count++
		return count <= mostExceptions
	})
	if count > mostExceptions {
		return nil, nil
	}
	return d, nil
}

// nimSums offers the positions whose heaps have the set's value as their XOR.
func (p *Proof) nimSums(job *limits.Job, all *automaton.Set) (*automaton.Set, string, error) {
	if all.Tracks == 2 && p.value == 0 {
		set, err := all.Where(job, linear.Condition{{{Weights: []int{1, -1}, Relation: linear.Equal}}})
		return set, "the positions whose two heaps are equal, so that their XOR is zero", err
	}
	if all.Tracks == 1 || all.System.Name != numeration.Base(2).Name {
		return nil, "", nil
	}
	states := make([]automaton.State, p.value+1) // by the XOR of the digits so far
	for xor := range states {
		for column := range 1 << all.Tracks {
			if next := 2*xor + bits.OnesCount(uint(column))%2; next <= p.value {
				states[xor].Edges = append(states[xor].Edges, automaton.Edge{Symbol: int32(column), To: int32(next)})
			}
		}
	}
	states[p.value].Accepts = true
	set, err := all.Select(job, states)
	if p.value == 0 {
		return set, "the positions in which the XOR of the heaps is zero", err
	}
	return set, fmt.Sprint("the positions in which the XOR of the heaps is ", p.value), err
}

// shiftedPairs offers the pairs in which one heap's digits end in an even number of zeros,
// and the other's are the same with one more zero. In Zeckendorf's system it is a classical
// theorem that these are Wythoff's pairs.
func (*Proof) shiftedPairs(job *limits.Job, all *automaton.Set) (*automaton.Set, string, error) {
	if all.Tracks != 2 {
		return nil, "", nil
	}
	digits := all.System.Digits
	var halves [2]*automaton.Set
	for half, weights := range [2][2]int{{digits, 1}, {1, digits}} {
		// State 2*d + odd: the larger heap's last digit was d, which must be the smaller's
		// next, and odd says that the smaller's digits end in an odd number of zeros.
		states := make([]automaton.State, 2*digits)
		for state := range states {
			smaller, odd := state/2, 0
			if smaller == 0 {
				odd = 1 - state%2
			}
			for larger := range digits {
				column := smaller*weights[0] + larger*weights[1]
				states[state].Edges = append(states[state].Edges, automaton.Edge{Symbol: int32(column), To: int32(2*larger + odd)})
			}
		}
		states[0].Accepts = true
		set, err := all.Select(job, states)
		if err != nil {
			return nil, "", err
		}
		halves[half] = set
	}
	set, err := halves[0].Or(job, halves[1])
	if all.System.Name == numeration.Zeckendorf().Name {
		return set, "Wythoff's pairs (floor(n*phi), floor(n*phi) + n) and their mirror images", err
	}
	return set, "(0, 0) and the positions in which one heap's digits end in an even number of zeros, " +
		"and the other's are the same with one more zero", err
}

// residues offers the classes modulo the least number that seems to be a period of the set far from 0.
func (p *Proof) residues(job *limits.Job, all *automaton.Set) (*automaton.Set, string, error) {
	heaps := all.Tracks
	for modulus := 1; modulus <= [...]int{1: 300, 2: 8, 3: 3, 5: 0}[heaps]; modulus++ {
		classes, periodic := p.classes(modulus)
		if !periodic {
			continue
		}
		var condition linear.Condition
		var names []string
		for _, class := range classes {
			var family linear.Family
			for heap, remainder := range class {
				weights := make([]int, heaps)
				weights[heap] = 1
				family = append(family, linear.Atom{Weights: weights, Relation: linear.Congruent, Constant: remainder, Modulus: modulus})
			}
			condition, names = append(condition, family), append(names, Phrase(numeration.Bigs(class...)))
		}
		set, err := all.Where(job, condition)
		switch {
		case classes == nil:
			return set, "", err
		case modulus == 1:
			return set, "all positions", err
		case heaps == 1:
			return set, fmt.Sprintf("the heaps that are %s modulo %d", text.Or(names), modulus), err
		}
		return set, fmt.Sprintf("the positions that are %s modulo %d", text.Or(names), modulus), err
	}
	return nil, "", nil
}

// classes returns the remainders of the members in a window far from 0, if they repeat all through it.
func (p *Proof) classes(modulus int) (classes []game.Heaps, periodic bool) {
	heaps := p.Set.Tracks
	corner, width := 1000*modulus, [...]int{1: 900, 2: 24, 3: 9}[heaps]
	inSet := p.Set.Tester(corner + width)
	offsets, window := make([]int, heaps), slices.Repeat([]int{width - 1}, heaps)
	position, reduced := make([]int, heaps), make([]int, heaps)
	for more := true; more; more = game.Next(offsets, window) {
		for i, offset := range offsets {
			position[i], reduced[i] = corner+offset, corner+offset%modulus
		}
		member := inSet(position)
		if member != inSet(reduced) {
			return nil, false
		}
		if member && slices.Max(offsets) < modulus {
			classes = append(classes, slices.Clone(offsets))
		}
	}
	return classes, true
}
