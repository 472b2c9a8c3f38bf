package game

import "slices"

// testedMoves offers the vectors that pass the test.
func (w *walk) testedMoves() {
	if list := w.listedTest(); list != nil {
		w.offerListed(list)
		return
	}
	v, bounds := make([]int, len(w.p.Heaps)), w.p.Heaps
	if w.heap != 0 {
		bounds = make(Heaps, len(v))
		bounds[w.heap-1] = w.p.Heaps[w.heap-1]
	}
	try := func() bool {
		allowed, err := w.AllowsVector.Allows(w.job, v)
		w.fail(err)
		if allowed {
			return w.take(v, 1, len(w.Vectors))
		}
		return w.step()
	}
	if w.count != AnyCount {
		eachWithSum(v, bounds, 0, w.count, try)
		return
	}
	for Next(v, bounds) {
		if !try() {
			return
		}
	}
}

// A vectorList is the vectors within some bounds that pass a test. A search keeps
// one, since it would else ask about the same vectors from every position.
type vectorList struct {
	bounds Heaps
	// rows has, for each prefix in lexicographic order, the last amounts that may follow it, ascending.
	rows [][]int32
}

// listedTest returns a list that reaches up to the walk's heaps, or nil if the walk keeps none or they are too large.
func (w *walk) listedTest() *vectorList {
	const most = 1 << 20
	heaps, list := w.p.Heaps, w.lists[w.AllowsVector]
	if w.lists == nil || heaps.Positions() > most {
		return nil
	}
	bounds := slices.Clone(heaps)
	if list != nil && len(list.bounds) == len(heaps) {
		for i, bound := range list.bounds {
			bounds[i] = max(bound, heaps[i])
		}
		if slices.Equal(bounds, list.bounds) {
			return list
		}
	}
	if bounds.Positions() > min(most, 4*heaps.Positions()+4096) { // listing would cost far more than this walk
		return nil
	}
	list = &vectorList{bounds: bounds}
	last := len(bounds) - 1
	for prefix, more := make([]int, last), true; more; more = Next(prefix, bounds) {
		set, err := w.AllowsVector.Row(w.job, prefix, bounds[last])
		if err != nil {
			return nil // the plain walk meets the error again, if it is about a vector that can be taken
		}
		var row []int32
		for amount := range bounds[last] + 1 {
			if set[amount/64]>>(amount%64)&1 == 1 {
				row = append(row, int32(amount))
			}
		}
		list.rows = append(list.rows, row)
	}
	w.lists[w.AllowsVector] = list
	return list
}

// offerListed offers the listed vectors that fit in the heaps. The walk must have no filter, and allow repeats.
func (w *walk) offerListed(list *vectorList) {
	heaps, m := w.p.Heaps, &w.move
	last := len(heaps) - 1
	w.scratch = append(w.scratch[:0], heaps...)
	to := w.scratch
	for prefix, more := make([]int, last), true; more && w.step(); more = Next(prefix, heaps) {
		row := 0
		for i, amount := range prefix {
			row, to[i] = row*(list.bounds[i]+1)+amount, heaps[i]-amount
		}
		// Within a row, a move's count and heap follow from those of its prefix.
		to[last] = heaps[last]
		m.setTo(heaps, to, w.p.State)
		count := m.Count
		for _, amount := range list.rows[row] {
			if int(amount) > heaps[last] {
				break
			}
			to[last] = heaps[last] - int(amount)
			if w.ignores != nil && w.ignores(to) {
				continue
			}
			m.Count = count + int(amount)
			if amount > 0 && count > 0 {
				m.Heap = 0
			} else if amount > 0 {
				m.Heap = last + 1
			}
			if !w.visit(m) {
				w.done = true
				return
			}
		}
		w.steps |= 1023 // so that the next step looks whether the job has stopped
	}
}
