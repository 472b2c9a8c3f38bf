// Package verify decides whether a monoid gives the right misère outcome for every
// sum of some heaps, however many. Every answer by a quotient rests on this
// package, which knows nothing of how a candidate was guessed.
//
// By induction a candidate is right if the identity is won, heaps with no move are
// the identity, and two conditions hold. Call z a winning context of a heap if one
// of the heap's moves leaves an element e for which ez is lost.
//
// A: no move leads from a lost element to a lost one. That is, no winning context
// of a heap makes a lost product with the heap's own element.
//
// B: every other sum with a move has one to a lost element. A sum breaks this just
// if its product is not lost and, for each of its heaps, the product of the others
// is no winning context. Read such a sum heap by heap, and keep only two elements:
// the product of the heaps read, and that of the heaps to come. It is then a path
// from (1, z), with z not lost, to a pair whose second element is 1. So B is a
// search through at most order² pairs.
package verify

import (
	"errors"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/misere/monoid"
)

// Budget is told of work as it is done, and stops it by returning an error.
type Budget interface {
	// Spend counts steps, each about one look into a table.
	Spend(steps int) error
	// Reserve is called before memory is taken.
	Reserve(need limits.Bytes) error
}

// Options returns the elements that the moves of a heap leave, or none if it has
// no move. The list need only be valid until the next call.
type Options func(heap int) ([]monoid.Element, error)

// ErrMalformed refuses a candidate whose table is no commutative monoid, or in
// which a position with no move is anything but a won identity.
var ErrMalformed = errors.New("a candidate for the misère quotient is malformed")

// A state is a pair in the search for condition B. Its position is that of the
// state numbered from, with one more heap.
type state struct {
	read, toCome monoid.Element
	from, heap   int32
}

const stateBytes = 12

// Verifier has verified a monoid for the heaps up to some size, and can go on to the next.
type Verifier struct {
	*monoid.Monoid
	lostBeside []set   // lostBeside[x] holds each z for which xz is lost; made when needed
	seen       []set   // seen[read] holds toCome, for each state
	states     []state // in the order of their positions
}

// Check tests a candidate, in which classes[h] is the element of heap h. If it is
// right for every sum of those heaps, Check returns its verifier. Otherwise it
// returns the least position that the candidate gets wrong.
func Check(budget Budget, m *monoid.Monoid, classes []monoid.Element, options Options) (*Verifier, []int, error) {
	if m.Lost[monoid.Identity] || classes[0] != monoid.Identity {
		return nil, nil, ErrMalformed
	}
	v := newVerifier(m)
	var least []int
	for heap := 1; heap < len(classes) && (least == nil || heap <= least[0]); heap++ {
		left, err := options(heap)
		if err != nil {
			return nil, nil, err
		}
		failure, err := v.checkHeap(budget, heap, classes[heap], left)
		if err != nil {
			return nil, nil, err
		}
		least = earlier(least, failure)
	}
	if least != nil {
		return nil, least, nil
	}
	if !obeysLaws(m) {
		return nil, nil, ErrMalformed
	}
	return v, nil, budget.Spend(m.Order() * m.Order())
}

// earlier returns the earlier of two positions, of which either may be missing.
func earlier(a, b []int) []int {
	if a == nil || b != nil && slices.Compare(b, a) < 0 {
		return b
	}
	return a
}

func newVerifier(m *monoid.Monoid) *Verifier {
	order := m.Order()
	v := &Verifier{Monoid: m, lostBeside: make([]set, order), seen: make([]set, order)}
	words := len(newSet(order))
	all := make(set, order*words)
	for x, lost := range m.Lost {
		v.seen[x] = all[x*words:][:words]
		if !lost {
			v.seen[monoid.Identity].add(monoid.Element(x))
			v.states = append(v.states, state{toCome: monoid.Element(x), from: -1})
		}
	}
	return v
}

// checkHeap returns the least failure that it finds once sums may hold one more heap.
func (v *Verifier) checkHeap(budget Budget, heap int, class monoid.Element, options []monoid.Element) (failure []int, err error) {
	if len(options) == 0 {
		if class != monoid.Identity {
			return nil, ErrMalformed
		}
		return nil, nil
	}
	winning := v.winningContexts(options)
	if err := budget.Spend(len(options) * len(winning)); err != nil {
		return nil, err
	}
	stuck, err := v.extend(budget, heap, class, winning, nil)
	return earlier(stuck, v.lostToLost(heap, class, winning)), err
}

// lostToLost returns the least position in which a move of a heap breaks condition A, or nil.
func (v *Verifier) lostToLost(heap int, class monoid.Element, winning set) []int {
	context := v.losing(class).firstShared(winning)
	if context < 0 {
		return nil
	}
	position := append(v.Least(context), heap)
	slices.SortFunc(position, func(a, b int) int { return b - a })
	return position
}

// Admit looks for an element as which the next heap passes both conditions. If
// there is none, or after an error, the verifier is as it was.
func (v *Verifier) Admit(budget Budget, heap int, options []monoid.Element) (class monoid.Element, ok bool, err error) {
	if len(options) == 0 {
		return monoid.Identity, true, nil
	}
	winning := v.winningContexts(options)
	if err := budget.Spend(len(options)*len(winning) + 4*v.Order()); err != nil {
		return 0, false, err
	}
	var possible []monoid.Element
	for x := range monoid.Element(v.Order()) {
		if v.Lost[x] == winning.has(monoid.Identity) || v.losing(x).firstShared(winning) >= 0 {
			continue
		}
		if v.addsNothing(x, winning) {
			return x, true, nil
		}
		possible = append(possible, x)
	}
	for _, x := range possible {
		failure, err := v.extend(budget, heap, x, winning, nil)
		if err != nil || failure == nil {
			return x, err == nil, err
		}
	}
	return 0, false, nil
}

// losing returns the elements whose product with x is lost.
func (v *Verifier) losing(x monoid.Element) set {
	if v.lostBeside[x] == nil {
		beside := newSet(v.Order())
		for z, product := range v.Times[x] {
			if v.Lost[product] {
				beside.add(monoid.Element(z))
			}
		}
		v.lostBeside[x] = beside
	}
	return v.lostBeside[x]
}

func (v *Verifier) winningContexts(options []monoid.Element) set {
	winning := newSet(v.Order())
	for _, option := range options {
		winning.addAll(v.losing(option))
	}
	return winning
}

// addsNothing reports whether a heap, read first, leads only to known states. Then
// smaller heaps can stand in for it in any sum that breaks B, so it needs no search.
func (v *Verifier) addsNothing(class monoid.Element, winning set) bool {
	known, losing := 0, v.losing(class)
	for i, word := range winning {
		known += bits.OnesCount64(word | losing[i] | v.seen[class][i])
	}
	return known == v.Order() && (winning.has(monoid.Identity) || v.Lost[class])
}

// extend goes on with the search for condition B, now that sums may hold a heap.
// Heaps come in rising order and share one queue, so the first failure is the
// least. After a failure or an error the states are as they were. If only is not
// nil, it holds all that may be still to come.
func (v *Verifier) extend(budget Budget, heap int, class monoid.Element, winning, only set) (failure []int, err error) {
	if v.addsNothing(class, winning) {
		return nil, nil
	}
	const batch, stepsPerState = 1024, 8
	before, times := len(v.states), v.Times[class]
	factors := newFactors(times, only)
	for next := 0; next < len(v.states) && failure == nil && err == nil; {
		end := min(next+batch, len(v.states))
		err = budget.Spend(stepsPerState * (end - next))
		for ; next < end && failure == nil && err == nil; next++ {
			from := v.states[next]
			rests := factors.of(from.toCome)
			if len(rests) == 0 {
				continue
			}
			if len(v.states)+len(rests) > cap(v.states) {
				err = v.makeRoom(budget, len(rests))
			}
			if err == nil && v.follow(next, heap, times[from.read], rests, winning) {
				failure = v.position(heap, from)
			}
		}
	}
	if failure != nil || err != nil {
		for _, s := range v.states[before:] {
			v.seen[s.read].remove(s.toCome)
		}
		v.states = v.states[:before]
	}
	return failure, err
}

func (v *Verifier) makeRoom(budget Budget, more int) error {
	room := 2 * (len(v.states) + more)
	if err := budget.Reserve(limits.Bytes(room * stateBytes)); err != nil {
		return err
	}
	v.states = append(make([]state, 0, room), v.states...)
	return nil
}

// follow adds the states that come of reading a heap in state number from. It
// reports whether the sum can end there, and so breaks B.
func (v *Verifier) follow(from, heap int, read monoid.Element, rests []monoid.Element, winning set) bool {
	seen, timesRead := v.seen[read], v.Times[v.states[from].read]
	for _, rest := range rests {
		if rest != monoid.Identity && seen.has(rest) || winning.has(timesRead[rest]) {
			continue
		}
		if rest == monoid.Identity {
			return true
		}
		seen.add(rest)
		v.states = append(v.states, state{read: read, toCome: rest, from: int32(from), heap: int32(heap)})
	}
	return false
}

// position returns the heaps that lead to a state, after one more heap.
func (v *Verifier) position(heap int, s state) []int {
	heaps := []int{heap}
	for ; s.from >= 0; s = v.states[s.from] {
		heaps = append(heaps, int(s.heap))
	}
	return heaps
}

// factors undoes the multiplication by one element.
type factors struct {
	starts []int32
	sorted []monoid.Element // by their products
}

// newFactors takes the row of that element. If only is not nil, it leaves out the factors that are not in it.
func newFactors(products []monoid.Element, only set) factors {
	wanted := func(x int) bool { return only == nil || only.has(monoid.Element(x)) }
	f := factors{starts: make([]int32, len(products)+1), sorted: make([]monoid.Element, len(products))}
	for x, product := range products {
		if wanted(x) {
			f.starts[product]++
		}
	}
	for product := range products {
		f.starts[product+1] += f.starts[product]
	}
	for x, product := range slices.Backward(products) {
		if wanted(x) {
			f.starts[product]--
			f.sorted[f.starts[product]] = monoid.Element(x)
		}
	}
	return f
}

// of returns, in rising order, the elements that give a product.
func (f factors) of(product monoid.Element) []monoid.Element {
	return f.sorted[f.starts[product]:f.starts[product+1]]
}
