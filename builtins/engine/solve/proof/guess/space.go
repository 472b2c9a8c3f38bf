package guess

import (
	"iter"
	"slices"

	"nimlab/builtins/engine/solve/proof/check"
)

// A space orders the positions of a layer by size, and cuts each size into lines.
//
// The size is a weighted sum of the entries. A free extra entry, such as the last count, gains at most
// what the heaps lose. So it weighs 1, and a heap more than all of those together.
type space struct {
	// weights has the weight of each free entry. The first is a heap's, and the last is 1.
	weights []int
	// step leads from one cell of a line to the next: it passes from the last entry to the one before.
	step []int
}

func newSpace(g *check.Layers) space {
	heaps, _ := slices.BinarySearch(g.Free, g.Heaps)
	extras := len(g.Free) - heaps
	s := space{weights: slices.Concat(slices.Repeat([]int{1 + extras}, heaps), slices.Repeat([]int{1}, extras)), step: make([]int, len(g.Free))}
	if last := len(g.Free) - 1; last > 0 {
		s.step[last-1], s.step[last] = 1, -s.weights[last-1]
	}
	return s
}

// offsetOf returns what a layer's fixed heaps add to the size of its positions.
func (s *space) offsetOf(g *check.Layers, layer *check.Layer) (offset int) {
	for i, entry := range g.Fixed {
		if entry < g.Heaps {
			offset += s.weights[0] * layer.Values[i]
		}
	}
	return offset
}

// A line is the positions of one size that differ only in their last two entries.
type line struct {
	// first is its first cell, in which the entry before the last is 0.
	first, step []int
	cells, size int
}

func (l line) at(cell int) []int {
	position := slices.Clone(l.first)
	for i, step := range l.step {
		position[i] += cell * step
	}
	return position
}

// linesOf yields the lines that make up the positions of some size. Each is valid until the next.
func (s *space) linesOf(size int) iter.Seq[line] {
	return func(yield func(line) bool) {
		last, l := len(s.weights)-1, line{first: make([]int, len(s.weights)), step: s.step, cells: 1, size: size}
		var fill func(entry, left int) bool
		fill = func(entry, left int) bool {
			if entry >= last-1 {
				if l.first[last] = left; last > 0 {
					l.cells = left/s.weights[last-1] + 1
				}
				return yield(l)
			}
			for l.first[entry] = 0; left >= 0; l.first[entry], left = l.first[entry]+1, left-s.weights[entry] {
				if !fill(entry+1, left) {
					return false
				}
			}
			return true
		}
		if size >= 0 {
			fill(0, size)
		}
	}
}
