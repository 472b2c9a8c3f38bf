package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A filler is a table over a box. If fill is interrupted, the next call carries on.
type filler interface {
	fill(job *limits.Job) error
	// visited counts the positions that fill has looked at.
	visited() int
}

// A lostTable holds the P-positions of a box.
type lostTable interface {
	filler
	has(heaps game.Heaps) bool
	// each visits those within bounds in lexicographic order, until visit returns false.
	each(bounds game.Heaps, visit func(game.Heaps) bool)
}

// A valueTable holds the Grundy values of a box.
type valueTable interface {
	filler
	// at returns noValue for heaps that are not valid.
	at(heaps game.Heaps) int
}

const noValue = -1

// latest keeps the latest table of some kind.
type latest[T filler] struct {
	table  T
	bounds game.Heaps
	full   bool
}

func (b *latest[T]) visited() int {
	if b.bounds == nil {
		return 0
	}
	return b.table.visited()
}

// covering returns a full table that includes need.
func (b *latest[T]) covering(job *limits.Job, need game.Heaps, build func(game.Heaps) (T, error)) (_ T, err error) {
	bounds := b.bounds
	// An unfinished table is worth finishing only if it is not far too large.
	if len(bounds) != len(need) || !within(need, bounds) || !b.full && bounds.Positions() > 4*need.Positions() {
		bounds = b.grown(need)
		*b = latest[T]{}
		if b.table, err = build(bounds); err == nil {
			b.bounds = bounds
		}
	}
	if err == nil && !b.full {
		err = b.table.fill(job)
		b.full = err == nil
	}
	if err != nil && job.Stopped() == nil && !slices.Equal(bounds, need) {
		// A hook may have failed, or memory run out, in a part of the box that is room to spare
		// or that only an earlier question called for. That must not spoil the answer to this one.
		*b = latest[T]{}
		return b.covering(job, need, build)
	}
	return b.table, err
}

// grown returns bounds with room to spare beyond need, so that a run of ever
// larger questions does not rebuild the table for each.
func (b *latest[T]) grown(need game.Heaps) game.Heaps {
	bounds := slices.Clone(need)
	if len(b.bounds) != len(need) || !b.full {
		return bounds
	}
	for i, old := range b.bounds {
		bounds[i] = old
		if need[i] > old {
			bounds[i] = max(need[i], old+old/4)
		}
	}
	if bounds.Positions() > 3*(need.Positions()+b.bounds.Positions())+1e4 {
		return slices.Clone(need)
	}
	return bounds
}
