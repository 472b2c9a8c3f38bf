package graph

import (
	"math/bits"
	"reflect"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A memo holds a cell for each position, which is 0 until it is set. Positions in
// the box have their cells in an array, and all others in a hash table.
type memo[V cell] struct {
	addresser
	box []V
	// words and cells are the hash table. A word is an address, or 0 for a free slot.
	words []address
	cells []V
	used  int // slots
	// awaited is the corner of a box that the memo goes without until it holds crowd positions, or nil.
	awaited game.Heaps
	crowd   int
}

// newMemo returns a memo for positions under some rules that are told apart by
// fields. Its box reaches up to corner, as far as that takes at most most cells.
func newMemo[V cell](rules *game.Ruleset, fields game.Fields, corner game.Heaps, most float64) *memo[V] {
	return &memo[V]{addresser: newAddresser(rules, fields, corner, most), words: make([]address, 64), cells: make([]V, 64)}
}

// mostCells is the size of the largest box that nobody has asked for.
func mostCells(job *limits.Job) float64 { return float64(job.Memory.Limit / 64) }

// memoForQuestion returns a memo for a question about p, in the place of old, which may be nil.
//
// A box takes its memory whether or not it is filled, and play from a large heap may
// visit only a few positions. So a large box is made only once a memo without it has
// become crowded. The search then starts again, which repeats a small part of its work.
func memoForQuestion[V cell](job *limits.Job, rules *game.Ruleset, fields game.Fields, p *game.Position, old *memo[V]) *memo[V] {
	const smallBox, cellsPerPosition = 4096, 64
	withBox := func(corner game.Heaps) *memo[V] {
		most := mostCells(job)
		if size := corner.Positions(); fields == 0 && limits.Bytes(size)*cellBytes[V]() <= job.Memory.Limit/2 {
			most = max(most, size) // one plane will do
		}
		return newMemo[V](rules, fields, corner, most)
	}
	if old != nil && old.crowded() {
		return withBox(old.awaited)
	}
	boxed := withBox(p.Heaps) // its cells are made by the first add
	if boxed.planeSize <= smallBox {
		return boxed
	}
	m := newMemo[V](rules, fields, p.Heaps, 0)
	m.awaited, m.crowd = boxed.bounds, boxed.planeSize/cellsPerPosition
	return m
}

func (m *memo[V]) crowded() bool { return m.awaited != nil && m.used >= m.crowd }

// outgrown reports whether a memo must be replaced: there is none, it is crowded, or
// its keys lack some of the fields that hooks have read.
func (m *memo[V]) outgrown(read game.Fields) bool { return m == nil || m.fields != read || m.crowded() }

// slot returns where an address is in the hash table, or belongs.
func (m *memo[V]) slot(at address) int {
	mask := uint64(len(m.words) - 1)
	for i := uint64(at) * 0x9e3779b97f4a7c15 >> (bits.LeadingZeros64(mask) & 63); ; i++ {
		if word := m.words[i&mask]; word == at || word == nowhere {
			return int(i & mask)
		}
	}
}

// cell returns the cell at an address. It is valid until the next add, and may be
// written only if the address came from add.
func (m *memo[V]) cell(at address) *V {
	if at&isLong == inBox {
		return &m.box[at&^inBox]
	}
	return &m.cells[m.slot(at)]
}

// add makes sure that p, which has just been located at some address, has a cell. It returns the address of that.
func (m *memo[V]) add(job *limits.Job, p *game.Position, at address) (address, error) {
	if at&isLong != inBox && len(m.planes) < m.mostPlanes && m.covers(p) {
		box, err := limits.Grow(job, "this search", m.box, m.planeSize, cellBytes[V]())
		if err != nil {
			return nowhere, err
		}
		m.openPlane(p)
		m.box, at = box[:len(box)+m.planeSize], m.locate(p)
	}
	if at == nowhere {
		number, err := m.long.add(job, m.key)
		if err != nil {
			return nowhere, err
		}
		at = isLong | address(number)
	}
	if at&isLong == inBox {
		return at, nil
	}
	if 4*m.used >= 3*len(m.words) {
		if err := m.grow(job); err != nil {
			return nowhere, err
		}
	}
	if slot := m.slot(at); m.words[slot] == nowhere {
		m.words[slot] = at
		m.used++
	}
	return at, nil
}

func (m *memo[V]) grow(job *limits.Job) error {
	words, cells := m.words, m.cells
	if err := job.Reserve("this search", 2*(8+cellBytes[V]())*limits.Bytes(len(words))); err != nil {
		return err
	}
	m.words, m.cells = make([]address, 2*len(words)), make([]V, 2*len(words))
	for i, at := range words {
		if at != nowhere {
			slot := m.slot(at)
			m.words[slot], m.cells[slot] = at, cells[i]
		}
	}
	return nil
}

func cellBytes[V cell]() limits.Bytes { return limits.Bytes(reflect.TypeFor[V]().Size()) }
