package graph

import (
	"slices"

	"nimlab/builtins/engine/game"
)

// An address stands for one position. Its top byte says of which sort it is: a
// place in the box, the number of a long key, or the length of a key that fits in the rest.
type address uint64

const (
	nowhere address = 0 // a position that the memo has never held
	inBox   address = 0xfe << 56
	isLong  address = 0xff << 56
)

// An addresser gives one address to all positions that the rules cannot tell apart.
//
// The quickest addresses are those in the box, which holds all heaps up to some
// bounds. It has a plane of such cells for each of the first few contexts that come up.
type addresser struct {
	fields game.Fields // those that make a difference
	// sorted says that the order of the heaps makes none, and dropEmpty that empty heaps make none.
	sorted, dropEmpty bool

	bounds                game.Heaps
	planes                []context
	examples              []game.Position // one for each plane, without its heaps
	planeSize, mostPlanes int
	long                  *longKeys

	key       []byte
	canonical game.Position
}

// A context is what tells apart positions in the box that have the same heaps.
type context struct {
	turn, lastCount, lastHeap int // 0 unless the field makes a difference
	state                     game.State
}

func newAddresser(rules *game.Ruleset, fields game.Fields, corner game.Heaps, most float64) addresser {
	const mostPlanes = 8 // they are found by going through them
	a := addresser{fields: fields, dropEmpty: rules.UsesOnly(game.OneHeapKeys), long: newLongKeys()}
	a.sorted = a.dropEmpty || rules.Symmetric
	if size := corner.Positions(); fields&game.Taken == 0 && rules.Sum == nil && size <= most {
		a.bounds, a.planeSize, a.mostPlanes = slices.Clone(corner), int(size), int(min(mostPlanes, most/size))
		if a.sorted {
			slices.Sort(a.bounds)
		}
	}
	return a
}

// index returns the place of some heaps in a plane, or -1 if they lie outside.
// Heaps that are missing count as empty ones at the front.
func (a *addresser) index(heaps game.Heaps) (index int) {
	bounds := a.bounds
	if missing := len(bounds) - len(heaps); missing > 0 && a.dropEmpty {
		bounds = bounds[missing:]
	}
	if len(bounds) != len(heaps) || a.mostPlanes == 0 {
		return -1
	}
	for i, bound := range bounds {
		if heaps[i] > bound {
			return -1
		}
		index = index*(bound+1) + heaps[i]
	}
	return index
}

// covers reports whether the bounds of the box include the heaps of p.
func (a *addresser) covers(p *game.Position) bool {
	if a.sorted {
		p = a.sort(p)
	}
	return a.index(p.Heaps) >= 0
}

// keep sets the numbers of a context to 0 where they make no difference. lastHeap is -1 before the first move.
func (a *addresser) keep(turn, lastCount, lastHeap int) (_, _, _ int) {
	if a.fields&game.Turn == 0 {
		turn = 0
	}
	if a.fields&game.Last == 0 {
		lastCount, lastHeap = 0, 0
	}
	return turn, lastCount, lastHeap
}

// boxAddress returns the address of a position in the box, or nowhere.
func (a *addresser) boxAddress(heaps game.Heaps, turn, lastCount, lastHeap int, state game.State) address {
	index := a.index(heaps)
	if index < 0 {
		return nowhere
	}
	turn, lastCount, lastHeap = a.keep(turn, lastCount, lastHeap)
	for i := range a.planes {
		c := &a.planes[i]
		if c.lastCount == lastCount && c.turn == turn && c.lastHeap == lastHeap && (state == nil && c.state == nil || state == c.state) {
			return inBox | address(i*a.planeSize+index)
		}
	}
	return nowhere
}

func lastHeapOf(p *game.Position) int {
	if !p.Moved {
		return -1
	}
	return p.LastHeap
}

// openPlane gives the context of p a plane, if its heaps are within the bounds.
func (a *addresser) openPlane(p *game.Position) bool {
	if !a.covers(p) {
		return false
	}
	if a.sorted {
		p = &a.canonical
	}
	c := context{state: p.State}
	c.turn, c.lastCount, c.lastHeap = a.keep(p.Turn, p.LastCount, lastHeapOf(p))
	a.planes, a.examples = append(a.planes, c), append(a.examples[:len(a.planes)], *p)
	a.examples[len(a.planes)-1].Heaps = nil
	return true
}

// locate returns the address of p. It is nowhere if p's key is long and new; a.key then holds that key.
func (a *addresser) locate(p *game.Position) address {
	if a.sorted {
		p = a.sort(p)
	}
	if at := a.boxAddress(p.Heaps, p.Turn, p.LastCount, lastHeapOf(p), p.State); at != nowhere {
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
