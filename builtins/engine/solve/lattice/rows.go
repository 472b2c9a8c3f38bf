package lattice

import (
	"slices"
	"sort"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// lostRows lists, for each row of a box, the last heaps of its P-positions in ascending order.
type lostRows struct {
	prefixes box
	// Row r is lasts[ends[r]:ends[r+1]], and rows are filled in order. But where no row has
	// two, ends is nil and lasts has a place for each row, which can be filled at any time.
	lasts, ends []int32
}

// vacant stands in the place of a row that has no P-position yet.
const vacant = -1

func newLostRows(bounds game.Heaps, oneInRow bool) lostRows {
	prefixes := newBox(bounds[:len(bounds)-1])
	if oneInRow {
		return lostRows{prefixes: prefixes, lasts: slices.Repeat([]int32{vacant}, prefixes.size)}
	}
	return lostRows{prefixes: prefixes, ends: make([]int32, prefixes.size+1)}
}

// open must be called for each row before it is read or added to.
func (l *lostRows) open(row int) {
	if l.ends != nil {
		l.ends[row+1] = int32(len(l.lasts))
	}
}

func (l *lostRows) in(row int) []int32 {
	switch {
	case l.ends != nil:
		return l.lasts[l.ends[row]:l.ends[row+1]]
	case l.lasts[row] == vacant:
		return nil
	}
	return l.lasts[row : row+1]
}

func (l *lostRows) add(job *limits.Job, row, last int) (err error) {
	if l.ends == nil {
		l.lasts[row] = int32(last)
		return nil
	}
	if len(l.lasts) == mostInSweep {
		return errTooLargeToSweep
	}
	l.lasts, err = limits.Grow(job, "this table", l.lasts, 1, 4)
	if err == nil {
		l.lasts = append(l.lasts, int32(last))
		l.ends[row+1]++
	}
	return err
}

var errTooLargeToSweep error = &limits.LimitError{Message: "this table passes the limit of 2^31 on a heap and on the count of P-positions"}

// upTo returns those of a row's last heaps that are at most some number.
func upTo(lasts []int32, most int) []int32 {
	return lasts[:sort.Search(len(lasts), func(i int) bool { return int(lasts[i]) > most })]
}

func (l *lostRows) has(heaps game.Heaps) bool {
	last := len(heaps) - 1
	_, found := slices.BinarySearch(l.in(l.prefixes.index(heaps[:last])), int32(heaps[last]))
	return found
}

func (l *lostRows) each(bounds game.Heaps, visit func(game.Heaps) bool) {
	heaps, last := make(game.Heaps, len(bounds)), len(bounds)-1
	for row, more := 0, true; more; row, more = l.prefixes.next(row, heaps[:last], bounds) {
		for _, heap := range l.in(row) {
			heaps[last] = int(heap)
			if heaps[last] > bounds[last] {
				break
			}
			if !visit(heaps) {
				return
			}
		}
	}
}
