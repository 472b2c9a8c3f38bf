// Package mex finds the minimum excludant: the least whole number that a set lacks.
// The Grundy value of a position is the mex of the values one move away.
package mex

import "math/bits"

// Set gathers values, to find the least that is not among them.
type Set []uint64

// Add puts a value, 0 or more, into the set.
func (m *Set) Add(value int) {
	for value/64 >= len(*m) {
		*m = append(*m, 0)
	}
	(*m)[value/64] |= 1 << (value % 64)
}

// Has reports whether a value is in the set.
func (m Set) Has(value int) bool {
	word := uint(value) / 64
	return word < uint(len(m)) && m[word]>>(uint(value)%64)&1 == 1
}

// Take returns the mex, and empties the set.
func (m *Set) Take() (mex int) {
	for _, word := range *m {
		mex += bits.TrailingZeros64(^word)
		if word != ^uint64(0) {
			break
		}
	}
	*m = (*m)[:0]
	return mex
}

// Of returns the least whole number that is not in a list. That is at most the list's
// length, so larger items can be ignored.
func Of(list []int) int {
	var seen Set
	for _, value := range list {
		if value >= 0 && value < len(list) {
			seen.Add(value)
		}
	}
	return seen.Take()
}
