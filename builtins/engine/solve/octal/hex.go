package octal

import (
	"math/bits"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// HexEngine computes the values of a game whose code lets a move leave three heaps.
//
// Listing the splits in three would take time that grows as the cube of the heap. So it
// keeps, for each number of tokens, the set of values that their splits in two have. Then
// some tokens can be split in three with value v just if, for some smallest part a, the
// set of the rest holds v XOR g(a). It asks that only of the values that the mex needs.
type HexEngine struct {
	*game.Shape
	pairs []mex.Set // by number of tokens
	// witnesses has, for each value, the smallest part of the last split in three that had it.
	// Values have so much pattern that the same part often serves for the next heaps too.
	witnesses []int32
	bound     int // a power of two above every value
	effort    float64
}

// NewHexEngine returns an engine for a shape with a hexadecimal code, whose parts may be equal.
func NewHexEngine(shape *game.Shape) *HexEngine {
	return &HexEngine{Shape: shape, bound: 64, witnesses: make([]int32, 65)}
}

// Spent estimates the work so far, in steps of about a nanosecond.
func (e *HexEngine) Spent() float64 { return e.effort }

// Extend appends the values up to heap last to g, which must have room for them.
func (e *HexEngine) Extend(job *limits.Job, task *limits.Task, g []uint32, last int) ([]uint32, error) {
	for heap := len(g); heap <= last; heap++ {
		err := task.Step(heap)
		if err == nil && heap%1024 == 0 {
			err = job.Reserve("this table", limits.Bytes(1024*e.bound/8))
		}
		if err != nil {
			return g, err
		}
		pairs := make(mex.Set, e.bound/64)
		for a, b := 1, heap-1; a <= b; a, b = a+1, b-1 {
			value := g[a] ^ g[b]
			pairs[value/64] |= 1 << (value % 64)
		}
		e.pairs, e.effort = append(e.pairs, pairs), e.effort+float64(heap)
		value := e.value(g)
		g = append(g, uint32(value))
		if value == e.bound {
			e.witnesses, e.bound = append(e.witnesses, make([]int32, e.bound)...), 2*e.bound
		}
	}
	return g, nil
}

// value computes the next heap.
func (e *HexEngine) value(g []uint32) int {
	heap, seen := len(g), make(mex.Set, e.bound/64)
	var rests []int // the numbers of tokens that can be left in three heaps
	for count, digit := range e.Octal[:min(len(e.Octal), heap+1)] {
		if e.Octal.Takes(heap, count) {
			seen.Add(int(g[heap-count]))
		}
		if digit&game.LeavesTwo != 0 {
			for i, word := range e.pairs[heap-count] {
				seen[i] |= word
			}
		}
		if digit&game.LeavesThree != 0 {
			rests = append(rests, heap-count)
		}
	}
	for i, word := range seen {
		for unseen := ^word; unseen != 0; unseen &= unseen - 1 {
			if value := 64*i + bits.TrailingZeros64(unseen); !e.hasTriple(g, rests, value) {
				return value
			}
		}
	}
	return e.bound
}

// hasTriple reports whether one of some numbers of tokens can be split in three with a value.
func (e *HexEngine) hasTriple(g []uint32, rests []int, value int) bool {
	if len(rests) == 0 {
		return false
	}
	parts := rests[0] / 3 // the most that a smallest part can hold
	a := max(1, int(e.witnesses[value]))
	for tried := range parts {
		if a > parts {
			a = 1
		}
		for _, rest := range rests {
			if a < rest && e.pairs[rest-a].Has(value^int(g[a])) {
				e.witnesses[value] = int32(a)
				e.effort += float64(4 * (1 + tried) * len(rests))
				return true
			}
		}
		a++
	}
	e.effort += float64(4 * parts * len(rests))
	return false
}
