package guess

import (
	"cmp"
	"math"
	"slices"

	"nimlab/builtins/engine/linear"
)

// predecessors finds, a line at a time, the positions from which one family of moves reaches some targets.
type predecessors struct {
	entries int
	atoms   []atomOnLine // the congruences last
	// bounds is how many atoms are not congruences.
	bounds int
	// stride is a period of the congruences along a line.
	stride int
	// reach is at least as much as a move can lower the size of the free entries.
	reach int
	// key is an equation that follows from the family and is the same all along a line, or nil.
	key *linear.Atom

	// targets holds the targets by what the key's sum owes to them. Without a key, that is 0.
	targets map[int]*targetList
}

// A targetList is in order of size.
type targetList struct {
	sizes []int
	// parts has, target by target, what each atom's sum owes to it.
	parts []int
}

// An atomOnLine is an atom about the cell c of a line: slope*c compares with room less a target's part.
type atomOnLine struct {
	linear.Atom
	slope, room int
	// inverse is 1 over the slope's size. Multiplying by it is much quicker than dividing.
	inverse float64
}

// quotient divides by the slope's size, and rounds down. Its result must be a cell, and so is small enough to be exact.
func (a *atomOnLine) quotient(n int) int { return int((float64(n) + 0.5) * a.inverse) }

func newPredecessors(family linear.Family, space *space, reach int) *predecessors {
	p := &predecessors{entries: len(space.weights), reach: reach, targets: map[int]*targetList{}}
	for _, atom := range family {
		slope := linear.Dot(atom.Weights, space.step)
		p.atoms = append(p.atoms, atomOnLine{Atom: atom, slope: slope, inverse: math.Abs(1 / float64(slope))})
		if atom.Relation != linear.Congruent {
			p.bounds++
		}
	}
	p.stride = family.Modulus(1 << 40)                                        // no line is that long, so a number above it is as good as a period
	order := [...]int{linear.Equal: 0, linear.AtMost: 1, linear.Congruent: 2} // an equation rules out the most
	slices.SortStableFunc(p.atoms, func(a, b atomOnLine) int { return cmp.Compare(order[a.Relation], order[b.Relation]) })
	if p.entries > 2 || p.reach > shortReach {
		p.key = keyOf(p.atoms)
	}
	return p
}

// keyOf mixes a family's equations into one that has no slope, as a hash function would. Its sums may wrap around.
func keyOf(atoms []atomOnLine) (key *linear.Atom) {
	var pivot *atomOnLine
	for i, atom := range atoms {
		switch {
		case atom.Relation != linear.Equal:
			continue
		case atom.slope != 0 && pivot == nil:
			pivot = &atoms[i]
			continue
		case key == nil:
			key = &linear.Atom{Weights: make([]int, len(atom.Weights))}
		}
		add := func(factor int, equation linear.Atom) {
			key.Weights, key.Constant = linear.Plus(key.Weights, factor, equation.Weights), key.Constant+factor*equation.Constant
		}
		add(1_000_002, *key)
		if atom.slope == 0 {
			add(1, atom.Atom)
		} else {
			add(pivot.slope, atom.Atom)
			add(-atom.slope, pivot.Atom)
		}
	}
	return key
}

// Within a short reach, the sizes alone pick out the few targets of two entries that matter.
const shortReach, unbounded = 8, math.MaxInt / 2

// reachOf returns the most by which a move of a family lowers a weighted sum of the entries.
func reachOf(family linear.Family, weights []int) int {
	const mostValues = 4096
	lowered := slices.Concat(weights, linear.Negated(weights))
	if values, few := (linear.Condition{family}).Values(lowered, mostValues); few {
		return slices.Max(append(values, 0))
	}
	return unbounded
}

// add notes a target, whose size is no less than that of any before it.
func (p *predecessors) add(target []int, size int) {
	part := 0
	if p.key != nil {
		part = linear.Dot(p.key.Weights[p.entries:], target)
	}
	list := p.targets[part]
	if list == nil {
		list = new(targetList)
		p.targets[part] = list
	}
	for _, atom := range p.atoms {
		list.parts = append(list.parts, linear.Dot(atom.Weights[p.entries:], target))
	}
	list.sizes = append(list.sizes, size)
}

// find appends the cells of a line that have a move to a target.
func (p *predecessors) find(l line, spans []span) []span {
	part := 0
	if p.key != nil {
		part = p.key.Constant - linear.Dot(p.key.Weights, l.first)
	}
	list := p.targets[part]
	if list == nil {
		return spans
	}
	for i := range p.atoms {
		p.atoms[i].room = p.atoms[i].Constant - linear.Dot(p.atoms[i].Weights, l.first)
	}
	first, _ := slices.BinarySearch(list.sizes, l.size-p.reach)
	if len(p.atoms) > 0 && p.bounds == len(p.atoms) && p.atoms[0].Relation == linear.Equal && p.atoms[0].slope*p.atoms[0].slope == 1 {
		return p.appendSingles(spans, list.parts[first*len(p.atoms):], l.cells)
	}
	for target := first; target < len(list.sizes); target++ {
		parts := list.parts[target*len(p.atoms):][:len(p.atoms)]
		switch low, high := p.interval(parts, l.cells-1); {
		case low > high:
		case p.bounds < len(p.atoms):
			spans = p.appendCongruent(spans, parts, low, high)
		default:
			spans = append(spans, span{low, high, 1})
		}
	}
	return spans
}

// appendSingles is the quick way for a family without congruences whose first equation gives each target one cell.
func (p *predecessors) appendSingles(spans []span, parts []int, cells int) []span {
	for atoms := p.atoms; len(parts) > 0; parts = parts[len(atoms):] {
		cell := (atoms[0].room - parts[0]) * atoms[0].slope
		fits := cell >= 0 && cell < cells
		for i := 1; fits && i < len(atoms); i++ {
			slack := atoms[i].room - parts[i] - atoms[i].slope*cell
			fits = slack == 0 || slack > 0 && atoms[i].Relation == linear.AtMost
		}
		if fits {
			spans = append(spans, span{cell, cell, 1})
		}
	}
	return spans
}

// interval returns the cells up to high that satisfy the equations and inequalities, for one target.
func (p *predecessors) interval(parts []int, high int) (int, int) {
	low := 0
	for i := range p.bounds {
		atom := &p.atoms[i]
		room, atLow, atHigh := atom.room-parts[i], atom.slope*low, atom.slope*high
		switch isEquation := atom.Relation == linear.Equal; {
		case room < min(atLow, atHigh) || isEquation && room > max(atLow, atHigh):
			return 1, 0
		case isEquation && atom.slope != 0:
			cell := atom.quotient(max(room, -room))
			if cell*atom.slope != room {
				return 1, 0
			}
			low, high = cell, cell
		case room < atHigh:
			high = atom.quotient(room)
		case room < atLow:
			low = atom.quotient(-room-1) + 1
		}
	}
	return low, high
}

// appendCongruent appends the cells from low to high that satisfy the congruences.
func (p *predecessors) appendCongruent(spans []span, parts []int, low, high int) []span {
	for cell := low; cell <= high && cell < low+p.stride; cell++ {
		fits := true
		for i := p.bounds; fits && i < len(p.atoms); i++ {
			atom := &p.atoms[i]
			fits = (atom.room-parts[i]-atom.slope*cell)%atom.Modulus == 0
		}
		if fits {
			spans = append(spans, span{cell, high - (high-cell)%p.stride, p.stride})
		}
	}
	return spans
}

// A span is the cells from low to high that are a stride apart.
type span struct{ low, high, stride int }

// movers is the cells of a line that are in some spans.
type movers struct {
	spans []span
	// If the spans are many, marked has the cells, and else it is empty.
	marked  []bool
	changes []int32
}

// mark is called once all the spans are there.
func (m *movers) mark(cells int) {
	const few = 16
	if m.marked = m.marked[:0]; len(m.spans) <= few {
		return
	}
	m.marked = append(m.marked, make([]bool, cells)...)
	for len(m.spans) > 0 {
		// changes[c] is how many more spans of this stride have cell c than have cell c-stride.
		stride, others := m.spans[0].stride, m.spans[:0]
		m.changes = append(m.changes[:0], make([]int32, cells+1)...)
		for _, s := range m.spans {
			if s.stride != stride {
				others = append(others, s)
				continue
			}
			m.changes[s.low]++
			m.changes[min(s.high+stride, cells)]--
		}
		for start := range min(stride, cells) {
			count := int32(0)
			for cell := start; cell < cells; cell += stride {
				if count += m.changes[cell]; count > 0 {
					m.marked[cell] = true
				}
			}
		}
		m.spans = others
	}
}

// skip returns a cell if it is no mover, and else a later one that has only movers before it.
func (m *movers) skip(cell int) int {
	for cell < len(m.marked) && m.marked[cell] {
		cell++
	}
	for _, s := range m.spans {
		switch {
		case cell < s.low || cell > s.high:
		case s.stride == 1:
			cell = s.high + 1
		case (cell-s.low)%s.stride == 0:
			cell++
		}
	}
	return cell
}
