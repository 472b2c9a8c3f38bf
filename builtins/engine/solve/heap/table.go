// Package heap solves games in which each move changes one heap, from a table
// with an entry for each size of heap. A proved period extends the table to any size.
//
// An entry is a Grundy value where the rules have them. Otherwise it says who wins
// that heap alone.
package heap

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/period"
)

// A table holds an entry for each heap from 0 up.
type table struct {
	narrow []uint16
	wide   []uint32 // in place of narrow, where entries have no small bound
	isWide bool
	// effort is the work that went into the entries, in steps of about a nanosecond.
	effort float64

	// proved is all zeros until the entries are proved to repeat.
	proved period.Period
}

func (t *table) length() int { return len(t.narrow) + len(t.wide) }

// covers reports whether at can answer for a heap.
func (t *table) covers(heap int) bool { return t.proved.Length > 0 || heap < t.length() }

func (t *table) at(heap int) int {
	periods := 0
	if heap >= t.length() {
		heap, periods = t.proved.Reduce(heap)
	}
	if t.isWide {
		return int(t.wide[heap]) + periods*t.proved.Saltus
	}
	return int(t.narrow[heap]) // which are bounded, and so have no saltus
}

// xorOf returns the XOR of the entries of some heaps.
func (t *table) xorOf(heaps []int) (sum int) {
	for _, heap := range heaps {
		sum ^= t.at(heap)
	}
	return sum
}

// add appends the entry of the next heap.
func (t *table) add(entry int) {
	if t.isWide {
		t.wide = append(t.wide, uint32(entry))
	} else {
		t.narrow = append(t.narrow, uint16(entry))
	}
}

func (t *table) bytes(heaps int) limits.Bytes {
	if t.isWide {
		return 4 * limits.Bytes(heaps)
	}
	return 2 * limits.Bytes(heaps)
}

// growth is by how much a table's room is multiplied when it is full.
const growth = 4

// reserve makes room for at least need heaps, on the way to want. It grows by steps
// that end at want, so the last table to be copied is at most a quarter of the final one.
func (t *table) reserve(job *limits.Job, need, want int) error {
	had := cap(t.narrow) + cap(t.wide)
	if need <= had {
		return nil
	}
	room := want
	for room/growth >= need {
		room /= growth
	}
	room = max(room, had+had/8) // so that a run of ever larger questions does not copy the table for each
	if job.Reserve("this table", t.bytes(room)) != nil {
		room = need
	}
	if err := job.Reserve("this table", t.bytes(room)); err != nil {
		return err
	}
	if t.isWide {
		t.wide = append(make([]uint32, 0, room), t.wide...)
	} else {
		t.narrow = append(make([]uint16, 0, room), t.narrow...)
	}
	return nil
}
