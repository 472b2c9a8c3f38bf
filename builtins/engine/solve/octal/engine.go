// Package octal computes long runs of Grundy values for octal and hexadecimal
// games, whose moves can split a heap. Package heap keeps the values and decides when to use it.
package octal

import (
	"bytes"
	"errors"
	"math"
	"math/bits"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Engine computes the values of an octal game with splits, by the method of rare values.
//
// Fix a mask, and call a value common if it has an odd number of the mask's bits, and
// rare if an even number. The XOR of two values is then common just if one of them is
// rare and the other common. In most games some mask leaves only a few rare heaps, so
// the splits with a rare part are few, and yet they show every common value that a
// split can have. A common value that is not among them, nor left by a move without a
// split, is out of reach. So the other splits need to be scanned only until the least
// value not yet seen is a common one. The mask changes the speed, never the answer.
type Engine struct {
	*game.Shape
	Effort float64 // about how many options it has looked at

	splitting []int // the amounts that may be taken with a split
	taking    []int // and without

	mask uint16
	// alternate is 1 if common and rare change places wherever heap+splitting[0] is odd.
	// If all of splitting has one parity, so has the sum of those numbers for the parts
	// of a split and for the heap itself, and the argument above still holds.
	alternate int
	rare      []rareHeap

	bound      int              // a power of two above every value
	counts     [2][]int         // how often each value came, for even and odd heaps
	reviewAt   int              // the heap at which the mask is next chosen anew
	seen       *[1<<16 + 1]byte // 1 for each value that the heap in hand can move to
	guesser    *guesser
	secondCore secondCore
}

// splitStride is how many splits are scanned between two looks at the mex.
const splitStride = 128

type rareHeap struct {
	heap  int
	value uint64 // in each of the four 16-bit lanes
}

// NewEngine returns an engine for a shape whose octal code splits heaps.
func NewEngine(shape *game.Shape) *Engine {
	e := &Engine{Shape: shape, bound: 2, counts: [2][]int{{0, 0}, {0, 0}}, seen: new([1<<16 + 1]byte), guesser: &guesser{stale: true}}
	for k, digit := range shape.Octal {
		if digit&game.LeavesTwo != 0 {
			e.splitting = append(e.splitting, k)
		}
		if digit&^game.LeavesTwo != 0 {
			e.taking = append(e.taking, k)
		}
	}
	return e
}

// common reports whether a value counts as common at some heap.
func (e *Engine) common(value, heap int) bool {
	return (bits.OnesCount16(uint16(value)&e.mask)^e.alternate&(heap+e.splitting[0]))&1 == 1
}

// Extend appends the values up to heap last to g, which must have room for them.
func (e *Engine) Extend(task *limits.Task, g []uint16, last int) ([]uint16, error) {
	if len(g) == 0 {
		g = append(g, 0)
	}
	for reported := 0.0; len(g) <= last; {
		if e.Effort-reported > 1e6 {
			if err := task.Step(len(g)); err != nil {
				return g, err
			}
			reported = e.Effort
		}
		if len(g) >= e.reviewAt {
			e.chooseMask(g)
		}
		if e.canGuess(len(g)) {
			var sure bool
			g, sure = e.guess(g, last)
			if sure {
				continue
			}
		}
		value := e.value(g)
		if value > math.MaxUint16 {
			return g, errors.New("a value of this game is above the limit of 65535")
		}
		g = append(g, uint16(value))
		e.record(len(g)-1, value)
	}
	return g, nil
}

// record counts the value of a new heap, and lists the heap if it is rare.
func (e *Engine) record(heap, value int) {
	for value >= e.bound {
		for parity := range e.counts {
			e.counts[parity] = append(e.counts[parity], make([]int, e.bound)...)
		}
		e.bound, e.reviewAt, e.guesser.stale = 2*e.bound, 0, true
	}
	e.counts[heap&1][value]++
	if e.count(value) == 1 {
		e.addProbesFor(value)
	}
	if !e.common(value, heap) {
		e.rare = append(e.rare, rareHeap{heap, uint64(value) * everyLane})
	}
}

// chooseMask picks the mask that leaves the fewest rare heaps. It weighs all masks at once: the
// Walsh-Hadamard transform adds the count of value v to entry m if v is rare under mask m, and
// subtracts it if v is common. So the least entry belongs to the best mask.
func (e *Engine) chooseMask(g []uint16) {
	phase, ways := e.splitting[0]&1, 2
	for _, k := range e.splitting {
		if k&1 != phase {
			ways = 1
		}
	}
	best, rareExcess := math.MaxInt, make([]int, e.bound)
	mask, alternate := e.mask, e.alternate
	for way := range ways {
		for v := range rareExcess {
			rareExcess[v] = e.counts[phase][v] + (1-2*way)*e.counts[1-phase][v]
		}
		for half := 1; half < e.bound; half *= 2 {
			for v := range rareExcess {
				if v&half == 0 {
					rareExcess[v], rareExcess[v|half] = rareExcess[v]+rareExcess[v|half], rareExcess[v]-rareExcess[v|half]
				}
			}
		}
		for m, b := range rareExcess {
			if b < best {
				best, e.mask, e.alternate = b, uint16(m), way
			}
		}
	}
	if e.mask != mask || e.alternate != alternate {
		e.rare, e.guesser.stale = e.rare[:0], true
		for heap := 1; heap < len(g); heap++ {
			if !e.common(int(g[heap]), heap) {
				e.rare = append(e.rare, rareHeap{heap, uint64(g[heap]) * everyLane})
			}
		}
	}
	e.reviewAt = len(g) + len(g)/4 + 16
}

// markTakes marks the options of the next heap that do not split it.
func (e *Engine) markTakes(seen []byte, g []uint16) {
	for _, k := range e.taking {
		if e.Octal.Takes(len(g), k) {
			seen[g[len(g)-k]] = 1
		}
	}
}

// value computes the next heap. It scans the splits only until the mex so far is common.
func (e *Engine) value(g []uint16) int {
	heap, seen := len(g), e.seen
	clear(seen[:e.bound+1])
	sparse := len(e.rare) < heap/4
	if sparse {
		for _, k := range e.splitting {
			for _, r := range e.rare {
				if other := heap - k - r.heap; other > 0 && (other != r.heap || !e.Unequal) {
					seen[uint16(r.value)^g[other]] = 1
				}
			}
		}
		e.Effort += float64(len(e.splitting) * len(e.rare))
	}
	e.markTakes(seen[:], g)
	for mex, low := 0, 1; ; low += splitStride {
		mex += bytes.IndexByte(seen[mex:], 0)
		if sparse && e.common(mex, heap) || low > heap/2 {
			return mex
		}
		for _, k := range e.splitting {
			high := min(low+splitStride-1, e.Splits(heap, k))
			if high >= low {
				markSplits(seen, g[low:high+1], g[heap-k-high:heap-k-low+1])
			}
		}
		e.Effort += float64(splitStride * len(e.splitting))
	}
}

// markSplits marks the XOR of each of small with its partner in large, which runs backwards.
func markSplits(seen *[1<<16 + 1]byte, small, large []uint16) {
	for ; len(small) >= 4 && len(large) >= 4; small, large = small[4:], large[:len(large)-4] {
		end := large[len(large)-4:]
		seen[small[0]^end[3]], seen[small[1]^end[2]], seen[small[2]^end[1]], seen[small[3]^end[0]] = 1, 1, 1, 1
	}
	for i, value := range small {
		seen[value^large[len(large)-1-i]] = 1
	}
}
