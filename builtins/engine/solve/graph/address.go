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
// bounds. It has a plane of such cells for each of the first few contexts and states that come up.
type addresser struct {
	fields game.Fields // those that make a difference
	// sorted says that the order of the heaps makes none, and dropEmpty that empty heaps make none.
	sorted, dropEmpty bool
	// turnMask and lastMask are all ones if that field makes a difference, and else 0.
	turnMask, lastMask int

	bounds                game.Heaps
	planes                []plane
	planeSize, mostPlanes int
	long                  *longKeys

	key       []byte
	canonical game.Position
}

// A plane is the part of the box for positions that differ only in their heaps.
type plane struct {
	context
	example game.Position // one of them, without its heaps
}

// A context is the turn and the last move of a position, as far as they make a difference.
type context struct{ turnAndHeap, lastCount int }

func newAddresser(rules *game.Ruleset, fields game.Fields, corner game.Heaps, most float64) addresser {
	const mostPlanes = 8 // they are found by going through them
	a := addresser{fields: fields, dropEmpty: rules.UsesOnly(game.OneHeapKeys), long: newLongKeys()}
	a.sorted = a.dropEmpty || rules.Symmetric
	if fields&game.Turn != 0 {
		a.turnMask = -1
	}
	if fields&game.Last != 0 {
		a.lastMask = -1
	}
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
func (a *addresser) covers(p *game.Position) bool { return a.index(a.standard(p).Heaps) >= 0 }

// contextAfter returns the context in which turn is to move, after a move that took count from a heap.
func (a *addresser) contextAfter(turn, count, heap int) context {
	return context{turn&a.turnMask | (heap+1)<<2&a.lastMask, count & a.lastMask}
}

func (a *addresser) contextOf(p *game.Position) context {
	if !p.Moved {
		return context{turnAndHeap: p.Turn & a.turnMask}
	}
	return a.contextAfter(p.Turn, p.LastCount, p.LastHeap)
}

// boxAddress returns the address of a position in the box, or nowhere.
func (a *addresser) boxAddress(heaps game.Heaps, c context, state game.State) address {
	index := a.index(heaps)
	for i := 0; i < len(a.planes) && index >= 0; i++ {
		if in := &a.planes[i]; in.context == c && (state == nil && in.example.State == nil || state == in.example.State) {
			return inBox | address(i*a.planeSize+index)
		}
	}
	return nowhere
}

// openPlane adds a plane for p, which the box covers.
func (a *addresser) openPlane(p *game.Position) {
	example := *a.standard(p)
	example.Heaps = nil
	a.planes = append(a.planes, plane{a.contextOf(&example), example})
}

// locate returns the address of p. It is nowhere if p's key is long and new; a.key then holds that key.
func (a *addresser) locate(p *game.Position) address {
	p = a.standard(p)
	if at := a.boxAddress(p.Heaps, a.contextOf(p), p.State); at != nowhere {
		return at
	}
	return a.keyAddress(p)
}

// keyAddress is locate for a standard position that is not in the box.
func (a *addresser) keyAddress(p *game.Position) address {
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

// standard returns the position that stands for p and for all that differ from it only in an order that makes no difference.
func (a *addresser) standard(p *game.Position) *game.Position {
	if a.sorted {
		return a.sort(p)
	}
	return p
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
