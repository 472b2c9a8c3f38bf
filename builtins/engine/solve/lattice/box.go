package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A box is all positions up to some bounds, numbered in lexicographic order.
type box struct {
	bounds  game.Heaps
	strides []int
	size    int
}

func newBox(bounds game.Heaps) box {
	b := box{bounds: bounds, strides: make([]int, len(bounds)), size: 1}
	for i, bound := range slices.Backward(bounds) {
		b.strides[i] = b.size
		b.size *= bound + 1
	}
	return b
}

func (b *box) index(heaps []int) (index int) {
	for i, heap := range heaps {
		index += heap * b.strides[i]
	}
	return index
}

func (b *box) position(index int, heaps game.Heaps) game.Heaps {
	heaps = heaps[:0]
	for _, stride := range b.strides {
		heaps, index = append(heaps, index/stride), index%stride
	}
	return heaps
}

func within(heaps, bounds []int) bool {
	for i, heap := range heaps {
		if heap > bounds[i] {
			return false
		}
	}
	return true
}

// A filler is a table over a box. If fill is interrupted, the next call carries on.
type filler interface {
	fill(job *limits.Job) error
}

// A lostSet holds the P-positions of a box.
type lostSet interface {
	filler
	has(heaps game.Heaps) bool
	// each visits those within bounds in lexicographic order, until visit returns false.
	each(bounds game.Heaps, visit func(game.Heaps) bool)
}

// A valueGrid holds the Grundy values of a box.
type valueGrid interface {
	filler
	at(heaps game.Heaps) int
}

// boxed keeps the latest table of some kind.
type boxed[T filler] struct {
	table  T
	bounds game.Heaps
	full   bool
}

// covering returns a full table that includes need.
func (b *boxed[T]) covering(job *limits.Job, need game.Heaps, build func(game.Heaps) (T, error)) (none T, err error) {
	// An unfinished table is worth finishing only if it is not far too large.
	if len(b.bounds) != len(need) || !within(need, b.bounds) || !b.full && b.bounds.Positions() > 4*need.Positions() {
		bounds := b.grown(need)
		*b = boxed[T]{}
		b.table, err = build(bounds)
		if err != nil && !slices.Equal(bounds, need) {
			bounds = slices.Clone(need)
			b.table, err = build(bounds)
		}
		if err != nil {
			return none, err
		}
		b.bounds = bounds
	}
	if !b.full {
		if err := b.table.fill(job); err != nil {
			return none, err
		}
		b.full = true
	}
	return b.table, nil
}

// grown returns bounds with room to spare beyond need, so that a run of ever
// larger questions does not rebuild the table for each.
func (b *boxed[T]) grown(need game.Heaps) game.Heaps {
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

func (s *solver) lostWithin(job *limits.Job, need game.Heaps) (lostSet, error) {
	return s.lost.covering(job, need, func(bounds game.Heaps) (lostSet, error) {
		if s.onlyRays(bounds) && linesSuit(s.raysWithin(bounds), bounds) {
			return newLineSet(job, s.Ruleset, s.raysWithin(bounds), bounds)
		}
		return newSieve(job, s, bounds)
	})
}

func (s *solver) valuesWithin(job *limits.Job, need game.Heaps) (valueGrid, error) {
	return s.values.covering(job, need, func(bounds game.Heaps) (valueGrid, error) {
		if s.onlyRays(bounds) && stripsSuit(s.raysWithin(bounds), bounds) {
			return newStripTable(job, s.raysWithin(bounds), bounds)
		}
		if bounds.Tokens() < 1<<16 { // no value exceeds the length of the longest game
			return newGrid[uint16](job, s, bounds)
		}
		return newGrid[uint32](job, s, bounds)
	})
}

// onlyRays reports whether a game has two heaps, and no move but along a ray.
func (s *solver) onlyRays(heaps game.Heaps) bool {
	return len(heaps) == 2 && len(s.Vectors) == 0 && s.Test == nil && (s.Any && !s.Largest || !s.HasHeapMoves())
}

// raysWithin lists the rays that fit in bounds. Taking any amount from a heap is
// a ray too, and those come first.
func (s *solver) raysWithin(bounds game.Heaps) (rays [][]int) {
	for i, bound := range bounds {
		if s.Any && bound > 0 {
			rays = append(rays, make([]int, len(bounds)))
			rays[len(rays)-1][i] = 1
		}
	}
	for _, ray := range s.Rays {
		if within(ray, bounds) {
			rays = append(rays, ray)
		}
	}
	return rays
}

// gatedBy returns for each of raysWithin the heap that must be a largest for it to apply, or -1.
func (s *solver) gatedBy(bounds game.Heaps) (heaps []int) {
	for i, bound := range bounds {
		if s.Any && s.Largest && bound > 0 {
			heaps = append(heaps, i)
		}
	}
	return append(heaps, slices.Repeat([]int{-1}, len(s.raysWithin(bounds))-len(heaps))...)
}

// eachTake visits how far back in a box each listed one-heap move from heaps leads.
func (s *solver) eachTake(job *limits.Job, b *box, heaps game.Heaps, visit func(back int) bool) (err error) {
	if s.Any || !s.HasHeapMoves() {
		return nil
	}
	going := true
	for i := 0; i < len(heaps) && going && err == nil; i++ {
		if s.Movable(heaps, i) {
			err = s.EachHeapMove(job, heaps[i], game.AnyCount, func(m game.HeapMove) bool {
				going = visit(m.Count * b.strides[i])
				return going
			})
		}
	}
	return err
}
