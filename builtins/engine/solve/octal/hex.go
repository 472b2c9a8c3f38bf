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
// set of the rest holds v XOR g(a). It looks for such an a only for the least value not
// yet seen, and then takes in all the values that splits with that part have.
type HexEngine struct {
	*game.Shape
	Effort float64 // the work so far, in steps of about a nanosecond

	pairs []mex.Set // by number of tokens
	// witnesses has, for each value, the smallest part of the last split in three that had it.
	// Values have so much pattern that the same part often serves for the next heaps too.
	witnesses []int32
	bound     int // a power of two above every value
}

// NewHexEngine returns an engine for a shape with a hexadecimal code, whose parts may be equal.
func NewHexEngine(shape *game.Shape) *HexEngine {
	return &HexEngine{Shape: shape, bound: 64, witnesses: make([]int32, 65)}
}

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
		e.pairs, e.Effort = append(e.pairs, pairs), e.Effort+float64(heap)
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
	for i := range seen {
		for seen[i] != ^uint64(0) {
			value := 64*i + bits.TrailingZeros64(^seen[i])
			smallest, rest := e.findTriple(g, rests, value)
			if smallest == 0 {
				return value
			}
			e.markTriples(seen, i, e.pairs[rest-smallest], g[smallest])
		}
	}
	return e.bound
}

// findTriple looks for a way to split one of some numbers of tokens in three with a
// value. It returns that number and one of the parts, or zeros if there is no way.
func (e *HexEngine) findTriple(g []uint32, rests []int, value int) (part, rest int) {
	const probeEffort = 8 // each is likely to miss the cache
	if len(rests) == 0 {
		return 0, 0
	}
	most := rests[0] / 3 // that a smallest part can hold
	part = max(1, int(e.witnesses[value]))
	for range most {
		if part > most {
			part = 1
		}
		e.Effort += float64(probeEffort * len(rests))
		for _, rest := range rests {
			if part < rest && e.pairs[rest-part].Has(value^int(g[part])) {
				e.witnesses[value] = int32(part)
				return part, rest
			}
		}
		part++
	}
	return 0, 0
}

// markTriples adds to seen, from one word on, the XOR of a value with each member of a set.
func (e *HexEngine) markTriples(seen mex.Set, first int, set mex.Set, value uint32) {
	for i := first; i < len(seen); i++ {
		from := i ^ int(value/64)
		if seen[i] != ^uint64(0) && from < len(set) && set[from] != 0 {
			seen[i] |= xorPlaces(set[from], value%64)
		}
	}
	e.Effort += float64(4 * (len(seen) - first))
}

// xorPlaces moves each bit of a word from place i to place i XOR change. Each bit of
// change swaps neighbouring blocks of its own size.
func xorPlaces(word uint64, change uint32) uint64 {
	lowerBlocks := [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}
	for ; change != 0; change &= change - 1 {
		size, lower := change&-change, lowerBlocks[bits.TrailingZeros32(change)]
		word = word&lower<<size | word>>size&lower
	}
	return word
}
