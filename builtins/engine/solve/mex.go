package solve

import "math/bits"

// A mexSet gathers values, to find the least that is not among them.
type mexSet []uint64

func (m *mexSet) add(value int) {
	for value/64 >= len(*m) {
		*m = append(*m, 0)
	}
	(*m)[value/64] |= 1 << (value % 64)
}

func (m mexSet) has(value int) bool { return value/64 < len(m) && m[value/64]>>(value%64)&1 == 1 }

// take returns the mex, and empties the set.
func (m *mexSet) take() (mex int) {
	for _, word := range *m {
		mex += bits.TrailingZeros64(^word)
		if word != ^uint64(0) {
			break
		}
	}
	*m = (*m)[:0]
	return mex
}

// Mex returns the least whole number that is not in a list.
func Mex(list []int) int {
	var seen mexSet
	for _, value := range list {
		if value >= 0 && value < len(list) {
			seen.add(value)
		}
	}
	return seen.take()
}
