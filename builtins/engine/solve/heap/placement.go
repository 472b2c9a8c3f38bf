package heap

import (
	"math"
	"slices"
	"sort"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/period"
)

// A placement is the Grundy values of the first heaps, where any amount but some exceptions may be taken.
//
// Once the values below v are placed, v belongs to each heap without a value that cannot
// move to a smaller heap with v. The first heap without a value is one. Any other must
// differ from each of those before it by an exception. So a step looks no further than
// the largest exception past its first heap, and depends only on which of the heaps
// there have a value already. When that pattern comes again, so do all the steps after
// it: the heaps in between are a period, and the steps in between are its saltus.
type placement struct {
	values []uint32
	firsts []uint32 // for each value, the first heap that has it
	effort float64

	proved   period.Period // all zeros unless the heaps up to provedBy prove it
	provedBy int
}

const unplaced = math.MaxUint32

// placementBytes counts values, firsts, and the summaries of patterns that place keeps.
func placementBytes(heaps int) limits.Bytes { return 12 * limits.Bytes(heaps) }

// placeMore makes ever longer placements, until one reaches heap last, proves a period or takes some effort.
func (s *singleHeaps) placeMore(job *limits.Job, last int, effort float64) error {
	for !s.covers(last) && 2*s.effort < effort {
		length := 2*s.length() + 64
		if length > last {
			length = max(last+1, s.length()*9/8) // so that a run of ever larger questions does not start again for each
		}
		longer, err := place(job, s.Except, length)
		if err != nil {
			return err
		}
		s.placed, s.table = longer, table{wide: longer.values, isWide: true, effort: longer.effort, proved: longer.proved}
	}
	return nil
}

// place computes the values of so many heaps, and looks for a period in them.
func place(job *limits.Job, except []int, length int) (*placement, error) {
	if length >= unplaced {
		return nil, &limits.LimitError{Message: "this table passes the limit of 2^32 heaps"}
	}
	if err := job.Reserve("this table", placementBytes(length)); err != nil {
		return nil, err
	}
	task := job.Begin("heap values", length)
	defer task.End()
	p := &placement{values: slices.Repeat([]uint32{unplaced}, length), firsts: make([]uint32, 0, length)}
	// A summary is the total distance from a step's first heap to the later ones that have
	// a value. It is the same for equal patterns, and cheap to keep up.
	summaries, ahead, summary := make([]uint32, 0, length), 0, 0
	var group []int // the heaps that have the value in hand
	for first, checked := 0, 0.0; first < length; first, summary = first+1, summary-ahead {
		if p.values[first] != unplaced {
			ahead--
			continue
		}
		value := uint32(len(p.firsts))
		p.values[first], p.firsts, summaries = value, append(p.firsts, uint32(first)), append(summaries, uint32(summary))
		group = group[:0]
		for _, distance := range except {
			if first+distance >= length {
				break
			}
			if p.values[first+distance] == unplaced && allDifferBy(except, group, distance) {
				p.values[first+distance], group = value, append(group, distance)
				ahead, summary = ahead+1, summary+distance
			}
			p.effort += float64(8 + 4*len(group))
			if p.effort > checked {
				checked = p.effort + 1e6
				if err := task.Step(first); err != nil {
					return nil, err
				}
			}
		}
	}
	p.findPeriod(summaries, slices.Max(except))
	return p, job.Stopped()
}

// allDifferBy reports whether a number exceeds each of a group by one of some amounts.
func allDifferBy(amounts, group []int, n int) bool {
	for _, member := range group {
		if _, found := slices.BinarySearch(amounts, n-member); !found {
			return false
		}
	}
	return true
}

// samePattern reports whether the steps that placed two values began with the same pattern.
func (p *placement) samePattern(v, w, reach int) bool {
	for distance := 1; distance <= reach; distance++ {
		if (int(p.values[int(p.firsts[v])+distance]) < v) != (int(p.values[int(p.firsts[w])+distance]) < w) {
			return false
		}
	}
	return true
}

// findPeriod compares the last pattern that lies wholly within the table with those
// before it. The nearest that is the same gives the least period.
func (p *placement) findPeriod(summaries []uint32, reach int) {
	last := sort.Search(len(p.firsts), func(v int) bool { return int(p.firsts[v])+reach >= len(p.values) }) - 1
	earlier := last - 1
	for earlier >= 0 && (summaries[earlier] != summaries[last] || !p.samePattern(earlier, last, reach)) {
		earlier--
	}
	if earlier < 0 {
		return
	}
	saltus := last - earlier
	earliest := sort.Search(earlier, func(v int) bool { return p.samePattern(v, v+saltus, reach) })
	length := int(p.firsts[last] - p.firsts[earlier])
	// Heaps more than reach past the earliest step's first have all been placed by the steps that repeat.
	start := int(p.firsts[earliest]) + reach + 1
	for start > 0 && p.values[start-1+length] == p.values[start-1]+uint32(saltus) {
		start--
	}
	p.proved, p.provedBy = period.Period{Length: length, Preperiod: start, Saltus: saltus}, int(p.firsts[earliest+saltus])+reach
}

// firstWith returns the first heap with some value, unless neither the placement nor its period has one.
func (p *placement) firstWith(value int) (heap int, known bool) {
	if value < len(p.firsts) {
		return int(p.firsts[value]), true
	}
	if p.proved.Length == 0 {
		return 0, false
	}
	periods := (value-len(p.firsts))/p.proved.Saltus + 1
	return int(p.firsts[value-periods*p.proved.Saltus]) + periods*p.proved.Length, true
}
