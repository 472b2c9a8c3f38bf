package verify

import (
	"math/bits"

	"nimlab/builtins/engine/solve/misere/monoid"
)

// A set has one bit for each element of a monoid.
type set []uint64

func newSet(order int) set { return make(set, (order+63)/64) }

func (s set) has(x monoid.Element) bool { return s[x>>6]>>(x&63)&1 != 0 }
func (s set) add(x monoid.Element)      { s[x>>6] |= 1 << (x & 63) }
func (s set) remove(x monoid.Element)   { s[x>>6] &^= 1 << (x & 63) }

func (s set) addAll(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

// firstShared returns the least member of both sets, or -1.
func (s set) firstShared(other set) int {
	for i, word := range s {
		if shared := word & other[i]; shared != 0 {
			return i*64 + bits.TrailingZeros64(shared)
		}
	}
	return -1
}

func (s set) hasAll(other set) bool {
	for i, word := range other {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}
