package octal

import (
	"encoding/binary"
	"math/bits"
)

// A block is a bit for each of some consecutive heaps, from a multiple of 64 on.
type block [blockWords]uint64

const (
	blockWords = 15
	blockHeaps = 64 * blockWords

	// probeReach is the furthest that a probe looks back.
	probeReach = 1 << 17
	// rowBytes is no power of two, so that rows do not share cache sets.
	rowBytes = 2*probeReach/8 + 7*64
)

// span returns the block with the bits from first up to end.
func span(first, end int) (b block) {
	for i := range b {
		if low, high := max(0, first-64*i), min(64, end-64*i); low < high {
			b[i] = ^uint64(0) >> (64 - high + low) << low
		}
	}
	return b
}

// each visits the numbers of the bits that are set.
func (b *block) each(visit func(i int)) {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

// history has a row of bits for each value, which say which recent heaps have it.
type history struct {
	rows   []byte
	origin int // the heap of each row's first bit
	known  int // the bits from this heap on are clear
}

// note brings the history up to the end of g, and leaves room for one more block.
func (h *history) note(g []uint16, bound int) {
	if len(h.rows) < bound*rowBytes || len(g)-h.origin > 2*probeReach {
		if len(h.rows) < bound*rowBytes {
			h.rows = make([]byte, bound*rowBytes)
		} else {
			clear(h.rows)
		}
		h.origin = max(0, len(g)-probeReach-2*blockHeaps) / 64 * 64
		h.known = h.origin
	}
	for ; h.known < len(g); h.known++ {
		h.flip(g, h.known)
	}
}

// forget takes back the heaps from first on.
func (h *history) forget(g []uint16, first int) {
	for h.known > first {
		h.known--
		h.flip(g, h.known)
	}
}

func (h *history) flip(g []uint16, heap int) {
	at := uint(heap - h.origin)
	h.rows[uint(g[heap])*rowBytes+at/8] ^= 1 << (at % 8)
}

// having returns the heaps of the block at base that have a value.
func (h *history) having(value, base int) (b block) {
	row := h.rows[value*rowBytes+(base-h.origin)/8:]
	for i := range b {
		b[i] = loadWord(row[8*i:])
	}
	return b
}

// A probe asks of a whole block whether the heap some way back has some value.
// A batch is probes whose distances agree modulo 8. So each is one unaligned load
// from the history, and the bits are shifted once for all.
type batch struct {
	shift   uint
	offsets []int32
}

// A probeList gathers probes into batches, and keeps them roughly in order.
type probeList struct {
	batches []batch
	open    [8][]int32
}

// add appends the probe that asks whether the heap so far back has a value.
func (l *probeList) add(back, value int) {
	const batchSize = 64
	shift := -back & 7
	if l.open[shift] == nil {
		l.open[shift] = make([]int32, 0, batchSize)
	}
	l.open[shift] = append(l.open[shift], int32(value*rowBytes-(back+shift)/8))
	if len(l.open[shift]) == batchSize {
		l.batches, l.open[shift] = append(l.batches, batch{uint(shift), l.open[shift]}), nil
	}
}

// finish returns the batches. They are not nil, even if there are none.
func (l *probeList) finish() []batch {
	l.batches = append([]batch{}, l.batches...)
	for shift, offsets := range l.open {
		if offsets != nil {
			l.batches = append(l.batches, batch{uint(shift), offsets})
		}
	}
	return l.batches
}

// strike clears from need the heaps of the block at base for which a probe succeeds.
func (h *history) strike(need *block, batches []batch, base int) {
	for _, b := range batches {
		var hits [blockWords + 1]uint64
		gather(&hits, h.rows, (base-h.origin)/8, b.offsets)
		var left uint64
		for i := range need {
			need[i] &^= hits[i]>>(b.shift&7) | hits[i+1]<<1<<(63-b.shift&7)
			left |= need[i]
		}
		if left == 0 {
			return
		}
	}
}

// gatherPortable ORs together the 128 bytes at each offset from at.
func gatherPortable(hits *[blockWords + 1]uint64, rows []byte, at int, offsets []int32) {
	for quarter := 0; quarter < len(hits); quarter += 4 { // four sums stay in registers
		var a, b, c, d uint64
		for _, offset := range offsets {
			row := (*[32]byte)(rows[at+8*quarter+int(offset):])
			a, b, c, d = a|loadWord(row[0:]), b|loadWord(row[8:]), c|loadWord(row[16:]), d|loadWord(row[24:])
		}
		hits[quarter], hits[quarter+1], hits[quarter+2], hits[quarter+3] = a, b, c, d
	}
}

func loadWord(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
