package graph

import (
	"math/bits"
	"reflect"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A memo holds a cell for each position, which is 0 until it is set.
//
// Positions that differ in nothing but their heaps and the seat to move, and lie
// within a box, have their cells in an array. All others are in a hash table.
type memo[V cell] struct {
	addresser
	box []V
	// words and cells are the hash table. A word is an address, or 0 for a free slot.
	words []address
	cells []V
	used  int // slots
}

// An address stands for one position. Its top byte says of which sort it is: a
// place in the box, the number of a long key, or the length of a key that fits in the rest.
type address uint64

const (
	nowhere address = 0 // a position that the memo has never held
	inBox   address = 0xfe << 56
	isLong  address = 0xff << 56
)

// An addresser gives one address to all positions that the rules cannot tell apart.
type addresser struct {
	fields game.Fields // those that make a difference
	// sorted says that the order of the heaps makes none, and dropEmpty that empty heaps make none.
	sorted, dropEmpty bool

	bounds game.Heaps // of the box, or nil
	state  game.State // of all positions in it
	long   *longKeys

	key       []byte
	canonical game.Position
}

// newMemo returns a memo for positions under some rules that are told apart by
// fields. Its box reaches up to corner, if that takes at most most cells.
func newMemo[V cell](rules *game.Ruleset, fields game.Fields, corner *game.Position, most float64) *memo[V] {
	m := &memo[V]{words: make([]address, 64), cells: make([]V, 64)}
	m.dropEmpty = rules.IsPlain() && !rules.HasVectors()
	m.fields, m.sorted, m.long = fields, m.dropEmpty || rules.Symmetric, newLongKeys()
	size := corner.Heaps.Positions()
	if fields&game.Turn != 0 {
		size *= 2
	}
	if fields&^game.Turn == 0 && corner.Parts == nil && size <= most {
		m.bounds, m.state, m.box = slices.Clone(corner.Heaps), corner.State, make([]V, int(size))
		if m.sorted {
			slices.Sort(m.bounds)
		}
	}
	return m
}

// boxAddress returns the address of some heaps in the box, or nowhere if they lie
// outside. Heaps that are missing count as empty ones at the front.
func (a *addresser) boxAddress(heaps game.Heaps, turn int, state game.State) address {
	missing := len(a.bounds) - len(heaps)
	if a.bounds == nil || missing < 0 || missing > 0 && !a.dropEmpty || state != a.state {
		return nowhere
	}
	index := 0
	for i, bound := range a.bounds[missing:] {
		if heaps[i] > bound {
			return nowhere
		}
		index = index*(bound+1) + heaps[i]
	}
	if a.fields&game.Turn != 0 {
		index = 2*index + turn - 1
	}
	return inBox | address(index)
}

// locate returns the address of p. It is nowhere if p's key is long and new; a.key then holds that key.
func (a *addresser) locate(p *game.Position) address {
	if a.sorted {
		p = a.sort(p)
	}
	if at := a.boxAddress(p.Heaps, p.Turn, p.State); at != nowhere {
		return at
	}
	a.key = p.AppendKey(a.key[:0], a.fields)
	if len(a.key) < 8 {
		word := address(len(a.key)) << 56
		for i, b := range a.key {
			word |= address(b) << (8 * i & 63)
		}
		return word
	}
	if number, _, _ := a.long.find(a.key); number != 0 {
		return isLong | address(number)
	}
	return nowhere
}

// sort returns p with its heaps in ascending order. The last move's heap follows its size.
func (a *addresser) sort(p *game.Position) *game.Position {
	heaps := a.canonical.Heaps[:0]
	for _, heap := range p.Heaps {
		if heap > 0 || !a.dropEmpty {
			heaps = append(heaps, heap)
		}
	}
	slices.Sort(heaps)
	a.canonical = *p
	a.canonical.Heaps = heaps
	if a.fields&game.Last != 0 && p.LastHeap != 0 {
		a.canonical.LastHeap = 1 + slices.Index(heaps, p.Heaps[p.LastHeap-1])
	}
	return &a.canonical
}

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

// add makes sure that p has a cell, and returns its address.
func (m *memo[V]) add(job *limits.Job, p *game.Position) (address, error) {
	at := m.locate(p)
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
