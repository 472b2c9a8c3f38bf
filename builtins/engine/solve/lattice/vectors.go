package lattice

import (
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A vectorRow is some vectors that differ in their last amount only.
type vectorRow struct {
	prefix []int
	back   int      // how far the prefix alone leads in the box
	lasts  []int    // ascending; or, where they are many,
	dense  []uint64 // a bitset of them
}

// A vectorBox is a box with the vectors that fit in it.
type vectorBox struct {
	box
	solver *solver
	rows   []vectorRow
}

// newVectorBox lists the finite vectors that fit in a box: the listed ones and those that pass the test.
func newVectorBox(job *limits.Job, s *solver, bounds game.Heaps) (b vectorBox, err error) {
	b = vectorBox{box: newBox(bounds), solver: s}
	last := len(bounds) - 1
	for _, v := range s.Vectors {
		if within(v, bounds) {
			b.rows = append(b.rows, vectorRow{prefix: v[:last], back: b.index(v[:last]), lasts: v[last:]})
		}
	}
	if s.AllowsVector == nil {
		return b, nil
	}
	task := job.Begin("vectors", b.size)
	defer task.End()
	for prefix, more := make([]int, last), true; more; more = game.Next(prefix, bounds) {
		if err := task.Step(b.index(prefix)); err != nil {
			return b, err
		}
		set, err := s.allowedAfter(job, prefix, bounds[last])
		if err != nil {
			return b, err
		}
		row := vectorRow{prefix: slices.Clone(prefix), back: b.index(prefix), dense: set}
		count := 0
		for _, word := range set {
			count += bits.OnesCount64(word)
		}
		if count <= len(set) {
			row.each(bounds[last], func(amount int) { row.lasts = append(row.lasts, amount) })
			row.dense = nil
		}
		if count > 0 {
			b.rows = append(b.rows, row)
		}
	}
	return b, nil
}

// allowedAfter returns, as a bitset, the last amounts up to bound that the test allows
// after a prefix. It asks about each only if the test is not linear.
func (s *solver) allowedAfter(job *limits.Job, prefix []int, bound int) ([]uint64, error) {
	test, isLinear := s.linearTest(len(prefix) + 1)
	if !isLinear {
		return s.AllowsVector.Row(job, prefix, bound)
	}
	set := make([]uint64, bound/64+1)
	for _, family := range test {
		amounts := lastAmounts(family, prefix, bound)
		for amount := amounts.first; amount <= amounts.last; amount += amounts.step {
			set[amount/64] |= 1 << (amount % 64)
		}
	}
	return set, nil
}

// each visits the last amounts up to most.
func (r *vectorRow) each(most int, visit func(amount int)) {
	if r.dense == nil {
		for _, amount := range r.lasts {
			if amount > most {
				return
			}
			visit(amount)
		}
		return
	}
	for i, word := range r.dense[:most/64+1] {
		for ; word != 0 && 64*i+bits.TrailingZeros64(word) <= most; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

// testBytes is the most that the answers of a vectors test take for a box: a bit a vector
// in the rows, what each row needs besides, and two bits a vector if the test remembers them.
func (s *solver) testBytes(bounds game.Heaps) limits.Bytes {
	const rowBytes = 250
	if s.AllowsVector == nil {
		return 0
	}
	bitsEach := 3.0
	if _, isLinear := s.linearTest(len(bounds)); isLinear || s.AllowsVector.IsNative() {
		bitsEach = 1
	}
	return limits.Bytes(bounds.Positions()*bitsEach/8 + rowBytes*countRows(bounds))
}
