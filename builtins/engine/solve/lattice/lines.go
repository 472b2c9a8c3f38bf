package lattice

import (
	"math/bits"
	"slices"

	"nimlab/builtins/engine/game"
)

// A lineNumbering numbers the lines that a ray draws through a box. Two positions get
// the same number just if they differ by a multiple of the ray.
//
// Take the ray from a position until its pivot heap is too small for another step,
// and let the other heaps go below zero if need be. That gives the same point for all
// positions of a line, and the number of the line is that point's place in a larger box.
// Unless the pivot is the last heap, neighbours in a row get consecutive numbers.
type lineNumbering struct {
	pivot, step int   // the first heap that the ray takes from, and how much
	weights     []int // the strides of the larger box
	origin      int   // the place of all zeros in it
	perStep     int   // how far one step of the ray leads in it
	count       int
}

func pivotOf(ray []int) int {
	return slices.IndexFunc(ray, func(amount int) bool { return amount > 0 })
}

func numberLines(ray []int, bounds game.Heaps) lineNumbering {
	pivot := pivotOf(ray)
	n := lineNumbering{pivot: pivot, step: ray[pivot], weights: make([]int, len(ray)), count: 1}
	steps := bounds[pivot] / n.step
	for i, bound := range slices.Backward(bounds) {
		n.weights[i] = n.count
		n.perStep += ray[i] * n.count
		if i == pivot {
			n.count *= min(n.step, bound+1)
		} else {
			n.origin += steps * ray[i] * n.count
			n.count *= bound + 1 + steps*ray[i]
		}
	}
	if n.step == 1 { // which saves through a division
		n.weights[pivot] -= n.perStep
	}
	return n
}

// through returns the number of the line through a position. Heaps left out at the end count as empty.
func (n *lineNumbering) through(heaps []int) int {
	number, weights := n.origin, n.weights[:len(heaps)]
	for i, heap := range heaps {
		number += heap * weights[i]
	}
	if n.step > 1 {
		number -= heaps[n.pivot] / n.step * n.perStep
	}
	return number
}

// countLines is the count of numberLines, as a float so that it cannot overflow.
func countLines(ray []int, bounds game.Heaps) float64 {
	pivot := pivotOf(ray)
	count, steps := float64(min(ray[pivot], bounds[pivot]+1)), float64(bounds[pivot]/ray[pivot])
	for i, bound := range bounds {
		if i != pivot {
			count *= float64(bound+1) + steps*float64(ray[i])
		}
	}
	return count
}

func countAllLines(rays [][]int, bounds game.Heaps) (count float64) {
	for _, ray := range rays {
		count += countLines(ray, bounds)
	}
	return count
}

const allBits = ^uint64(0)

// wonLines has a bit for each line of a ray, which is set once the rest of the line
// is known to be won. It finds the end of a long run of set bits in a few steps.
type wonLines struct {
	lineNumbering
	bits []uint64
	// Each summary has a bit for each word of the one before, or of bits: set if that word is full.
	summaries [][]uint64
	// The bits from runStart up to runEnd are set. A sweep tends to meet the same run in every row.
	runStart, runEnd int
	// rowStart is the line through the first position of the sweep's row.
	rowStart int
}

func newWonLines(ray []int, bounds game.Heaps) *wonLines {
	l := &wonLines{lineNumbering: numberLines(ray, bounds)}
	l.bits = make([]uint64, l.count/64+2) // the spare word is never full, so every search ends
	for words := len(l.bits); words > 1; {
		words = words/64 + 1
		l.summaries = append(l.summaries, make([]uint64, words))
	}
	return l
}

func (l *wonLines) set(line int) {
	word := &l.bits[line>>6]
	*word |= 1 << (line & 63)
	for level := 0; *word == allBits; level++ {
		line >>= 6
		word = &l.summaries[level][line>>6]
		*word |= 1 << (line & 63)
	}
}

// window returns the bits of 64 lines, from one on.
func (l *wonLines) window(line int) uint64 {
	pair, shift := l.bits[line>>6:][:2], uint(line&63)
	return pair[0]>>shift | pair[1]<<1<<(63-shift)
}

// nextClear returns the first line, from one on, whose bit is clear.
func (l *wonLines) nextClear(line int) int {
	if line < l.runStart || line > l.runEnd {
		l.runStart, l.runEnd = line, line
	}
	l.runEnd = firstClear(l.bits, l.summaries, l.runEnd)
	return l.runEnd
}

// firstClear returns the first clear bit of words, from one on. It asks the summaries for the next word with a gap.
func firstClear(words []uint64, summaries [][]uint64, from int) int {
	if gaps := ^words[from>>6] >> (from & 63); gaps != 0 {
		return from + bits.TrailingZeros64(gaps)
	}
	word := firstClear(summaries[0], summaries[1:], from>>6+1)
	return word<<6 + bits.TrailingZeros64(^words[word])
}
