package lattice

import (
	"slices"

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

// index returns the number of a position. It is linear, so a vector always leads the same way back.
func (b *box) index(heaps []int) (index int) {
	for i, heap := range heaps {
		index += heap * b.strides[i]
	}
	return index
}

// position is the inverse of index. It reuses the room of heaps.
func (b *box) position(index int, heaps game.Heaps) game.Heaps {
	heaps = heaps[:0]
	for _, stride := range b.strides {
		heaps, index = append(heaps, index/stride), index%stride
	}
	return heaps
}

// next moves a position and its number on to the next within some bounds. After the last, more is false.
func (b *box) next(index int, heaps, bounds game.Heaps) (_ int, more bool) {
	if last := len(heaps) - 1; last >= 0 && heaps[last] < bounds[last] {
		heaps[last]++
		return index + 1, true
	}
	more = game.Next(heaps, bounds)
	return b.index(heaps), more
}

// within reports whether no heap is above its bound. There may be more bounds than heaps.
func within(heaps, bounds []int) bool {
	for i, heap := range heaps {
		if heap > bounds[i] {
			return false
		}
	}
	return true
}

// countRows returns the number of rows up to bounds. It is a float so that it cannot overflow.
func countRows(bounds game.Heaps) float64 { return bounds[:len(bounds)-1].Positions() }

// nextOrder rearranges heaps into the next of their orders, lexicographically. After the last it returns false.
func nextOrder(heaps game.Heaps) bool {
	i := len(heaps) - 2
	for i >= 0 && heaps[i] >= heaps[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(heaps) - 1
	for heaps[j] <= heaps[i] {
		j--
	}
	heaps[i], heaps[j] = heaps[j], heaps[i]
	slices.Reverse(heaps[i+1:])
	return true
}
