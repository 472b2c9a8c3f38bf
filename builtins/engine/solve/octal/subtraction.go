package octal

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/mex"
)

// Subtraction computes the values of a heap from which a move takes one of some amounts.
// In misère play it gives 0 for a loss and 1 for a win.
//
// Where the amounts lie far apart it looks up each move. Where they lie close it goes value
// by value: the amounts, as a bitset, are laid over the heaps that follow each heap with the value.
type Subtraction[T uint16 | uint32] struct {
	Misere bool
	Effort float64 // the work so far, in steps of about a nanosecond

	values     []T
	amounts    []int
	secondCore secondCore

	// bytes is the values so far, with 255 for any from there up. seen has, for each heap of a stretch, a mark on each of those that it can move to.
	bytes []byte
	seen  *[stretchHeaps][256]byte

	// shifted holds the bitset of the amounts up to reach eight times, shifted by 0 to 7 bits, each in stride bytes.
	shifted       []byte
	reach, stride int
	// having lists by value the heaps from oldest up to newest, as their offsets in shifted.
	having         [][]int32
	oldest, newest int
}

const (
	// A group is heaps whose moves by one amount lead into about one cache line, and a stretch is groups that the cores share.
	groupHeaps, stretchHeaps = 64, 512
	// margin is the bytes of zeros on each side of a bitset, so that a block may hang over its ends.
	margin = 8 * (blockWords + 2)
)

// Extend appends the values up to heap last to g, which must have room for them.
// The amounts must ascend, and those up to last must be the same in every call.
func (e *Subtraction[T]) Extend(job *limits.Job, task *limits.Task, g []T, amounts []int, last int) ([]T, error) {
	usable, _ := slices.BinarySearch(amounts, last+1)
	e.values, e.amounts = g, amounts[:usable]
	for len(e.values) <= last && (usable == 0 || len(e.values) < amounts[0]) { // which have no move
		e.values = append(e.values, 0)
		if e.Misere {
			e.values[len(e.values)-1] = 1
		}
	}
	const fewAmounts, heapsPerLookUp = 32, 120
	dense := usable > fewAmounts && amounts[usable-1] < heapsPerLookUp*usable && last < math.MaxInt32
	if dense {
		if err := e.layOut(job); err != nil {
			return e.values, err
		}
	}
	for len(e.values) <= last {
		if err := task.Step(len(e.values)); err != nil {
			return e.values, err
		}
		switch {
		case dense:
			e.sieveBlock(last)
		case usable > fewAmounts:
			e.lookUpStretch(last)
		default:
			e.lookUpEach(min(last, len(e.values)+stretchHeaps))
		}
	}
	return e.values, nil
}

// lookUpEach appends the values up to heap last, move by move.
func (e *Subtraction[T]) lookUpEach(last int) {
	var seen mex.Set
	e.Effort += float64((last + 1 - len(e.values)) * (2*len(e.amounts) + 8))
	for heap := len(e.values); heap <= last; heap++ {
		for _, amount := range e.amounts {
			if amount > heap {
				break
			}
			seen.Add(int(e.values[heap-amount]))
		}
		e.add(seen.Take())
	}
}

// add appends the entry of a heap whose moves have some mex.
func (e *Subtraction[T]) add(least int) {
	if e.Misere {
		least = min(least, 1)
	}
	e.values = append(e.values, T(least))
}

// keepBytes brings bytes up to date.
func (e *Subtraction[T]) keepBytes() {
	for _, value := range e.values[len(e.bytes):] {
		e.bytes = append(e.bytes, byte(min(value, math.MaxUint8)))
	}
}

// lookUpStretch appends the values of some heaps. The moves that lead out of the stretch are looked up for all of them at once.
func (e *Subtraction[T]) lookUpStretch(last int) {
	if e.seen == nil {
		e.seen = new([stretchHeaps][256]byte)
	}
	e.keepBytes()
	first := len(e.values)
	short, _ := slices.BinarySearch(e.amounts, stretchHeaps)
	long, _ := slices.BinarySearch(e.amounts, first+1)
	long = max(short, long)
	e.secondCore.share(stretchHeaps/groupHeaps, func(group int) {
		markGroup((*[groupHeaps][256]byte)(e.seen[group*groupHeaps:]), e.bytes, first+group*groupHeaps, e.amounts[short:long])
	})
	for heap := first; heap <= min(last, first+stretchHeaps-1); heap++ {
		seen := &e.seen[heap-first]
		for _, amounts := range [...][]int{e.amounts[:short], e.amounts[long:]} {
			for _, amount := range amounts {
				if amount > heap {
					break
				}
				seen[e.bytes[heap-amount]] = 1
			}
		}
		if least := bytes.IndexByte(seen[:math.MaxUint8], 0); least >= 0 {
			e.add(least)
		} else { // its value is one that the bytes do not tell apart
			e.lookUpEach(heap)
		}
		e.keepBytes()
	}
	e.Effort += float64((len(e.values) - first) * (long + 16))
}

// markGroup sets the marks of the heaps from first on to those of the moves by some amounts.
func markGroup(group *[groupHeaps][256]byte, values []byte, first int, amounts []int) {
	clear(group[:])
	var lines [64][groupHeaps]byte
	for some := range slices.Chunk(amounts, len(lines)) {
		for i, amount := range some { // in a loop of their own, many can be on their way from memory at once
			lines[i] = [groupHeaps]byte(values[first-amount:])
		}
		for part := 0; part < groupHeaps; part += 16 {
			markSixteen((*[16][256]byte)(group[part:]), lines[:len(some)], part)
		}
	}
}

func markSixteen(seen *[16][256]byte, lines [][groupHeaps]byte, part int) {
	for i := range lines {
		to := (*[16]byte)(lines[i][part&(groupHeaps-16):])
		seen[0][to[0]], seen[1][to[1]], seen[2][to[2]], seen[3][to[3]] = 1, 1, 1, 1
		seen[4][to[4]], seen[5][to[5]], seen[6][to[6]], seen[7][to[7]] = 1, 1, 1, 1
		seen[8][to[8]], seen[9][to[9]], seen[10][to[10]], seen[11][to[11]] = 1, 1, 1, 1
		seen[12][to[12]], seen[13][to[13]], seen[14][to[14]], seen[15][to[15]] = 1, 1, 1, 1
	}
}

// layOut makes the bitsets of the amounts, unless they are there.
func (e *Subtraction[T]) layOut(job *limits.Job) error {
	reach := e.amounts[len(e.amounts)-1]
	if reach == e.reach && e.newest == len(e.values) {
		return nil
	}
	if err := job.Reserve("this table", 10*limits.Bytes(reach)); err != nil {
		return err
	}
	e.reach, e.stride = reach, reach/8+2*margin+2
	e.shifted = make([]byte, 8*e.stride)
	for _, amount := range e.amounts {
		for shift := range 8 {
			e.shifted[shift*e.stride+margin+(amount+shift)/8] |= 1 << ((amount + shift) % 8)
		}
	}
	e.having, e.oldest = nil, max(0, len(e.values)-reach)
	for e.newest = e.oldest; e.newest < len(e.values); e.newest++ {
		e.list(e.newest)
	}
	return nil
}

// list notes the value of a heap, which must be the largest so far with that value.
func (e *Subtraction[T]) list(heap int) {
	value := int(e.values[heap])
	for value >= len(e.having) {
		e.having = append(e.having, nil)
	}
	e.having[value] = append(e.having[value], int32(heap%8*e.stride+margin-heap/8))
}

// sieveBlock appends the values of up to a block of heaps. For each value in turn, an
// open heap that cannot move to a heap with that value has it.
func (e *Subtraction[T]) sieveBlock(last int) {
	first := len(e.values)
	base := first - first%8
	end := min(last+1, base+blockHeaps)
	for ; e.oldest < first-e.reach; e.oldest++ {
		e.having[e.values[e.oldest]] = e.having[e.values[e.oldest]][1:]
	}
	e.values = e.values[:end]
	open, left := span(first-base, end-base), end-first
	for value := 0; left > 0; value++ {
		free := open
		if value < len(e.having) && (value == 0 || !e.Misere) {
			e.strike(&free, base, e.having[value])
		}
		for i := range free {
			for free[i] != 0 {
				bit := bits.TrailingZeros64(free[i])
				free[i], open[i], left = free[i]&^(1<<bit), open[i]&^(1<<bit), left-1
				e.values[base+64*i+bit] = T(value)
				e.list(base + 64*i + bit)
				if having := e.having[value]; value == 0 || !e.Misere {
					e.strike(&free, base, having[len(having)-1:])
				}
			}
		}
	}
	e.newest = end
}

// strike clears from a block the heaps that can move to one of some others. It takes the nearest of those first.
func (e *Subtraction[T]) strike(free *block, base int, offsets []int32) {
	const batchSize = 32
	for left := uint64(1); left != 0 && len(offsets) > 0; {
		rest := max(0, len(offsets)-batchSize)
		var hits [blockWords + 1]uint64
		gather(&hits, e.shifted, base/8, offsets[rest:])
		e.Effort += float64(10 + 4*(len(offsets)-rest))
		offsets, left = offsets[:rest], 0
		for i := range free {
			free[i] &^= hits[i]
			left |= free[i]
		}
	}
}
