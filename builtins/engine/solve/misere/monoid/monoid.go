// Package monoid holds the finite commutative monoids that stand for sums of
// heaps in misère play, and writes their elements and relations. It knows no rules.
//
// A position is a list of heaps, largest first. Positions are ordered as in a
// dictionary (slices.Compare), so every move leads to an earlier position.
package monoid

// Element is a class of positions. Elements are numbered in the order of their
// least positions, so the numbering does not depend on how a monoid was found.
type Element = uint16

// Identity is the element of the position with no heap.
const Identity Element = 0

// Words gives each element x its least position: the heap Top[x], followed by
// the least position of Parent[x]. Any part of a least position is least too.
type Words struct{ Parent, Top []int32 }

// Least returns the least position of an element.
func (w Words) Least(x int) (heaps []int) {
	for ; x != 0; x = int(w.Parent[x]) {
		heaps = append(heaps, int(w.Top[x]))
	}
	return heaps
}

// Generators returns the elements whose least position is a single heap.
func (w Words) Generators() (generators []int) {
	for x := 1; x < len(w.Parent); x++ {
		if w.Parent[x] == 0 {
			generators = append(generators, x)
		}
	}
	return generators
}

// Monoid is a multiplication table, with the elements that it calls lost. It
// does not change once it is made.
type Monoid struct {
	// Times[x][y] is the product of x and y.
	Times [][]Element
	// Lost says of each element whether it is in the P-portion.
	Lost []bool
	Words
}

// Trivial returns the monoid of the position with no heap, which is won in misère play.
func Trivial() *Monoid {
	return &Monoid{Times: [][]Element{{Identity}}, Lost: []bool{false}, Words: Words{Parent: []int32{0}, Top: []int32{0}}}
}

// Order returns the number of elements.
func (m *Monoid) Order() int { return len(m.Lost) }

// Product returns the element of a position, given the element of each size of heap.
func (m *Monoid) Product(classes []Element, heaps []int) (product Element) {
	for _, heap := range heaps {
		product = m.Times[classes[heap]][product]
	}
	return product
}
