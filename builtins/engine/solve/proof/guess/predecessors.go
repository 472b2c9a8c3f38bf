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

func newPredecessors(family linear.Family, space *space) *predecessors {
	s := &predecessors{entries: len(space.weights), reach: reachOf(family, space.weights), targets: map[int]*targetList{}}
	stride := 1
	for _, atom := range family {
		slope := linear.Dot(atom.Weights, space.step)
		s.atoms = append(s.atoms, atomOnLine{Atom: atom, slope: slope, inverse: math.Abs(1 / float64(slope))})
		if atom.Relation != linear.Congruent {
			s.bounds++
		} else {
			stride = min(linear.LCM(stride, atom.Modulus), 1<<40) // no line is that long, so it is as good as a period
		}
	}
	s.stride = stride
	order := [...]int{linear.Equal: 0, linear.AtMost: 1, linear.Congruent: 2} // an equation rules out the most
	slices.SortStableFunc(s.atoms, func(a, b atomOnLine) int { return cmp.Compare(order[a.Relation], order[b.Relation]) })
	if s.entries > 2 || s.reach > shortReach {
		s.key = keyOf(s.atoms)
	}
	return s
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
func (s *predecessors) add(target []int, size int) {
	part := 0
	if s.key != nil {
		part = linear.Dot(s.key.Weights[s.entries:], target)
	}
	list := s.targets[part]
	if list == nil {
		list = new(targetList)
		s.targets[part] = list
	}
	for _, atom := range s.atoms {
		list.parts = append(list.parts, linear.Dot(atom.Weights[s.entries:], target))
	}
	list.sizes = append(list.sizes, size)
}

// find appends the cells of a line that have a move to a target.
func (s *predecessors) find(l line, spans []span) []span {
	part := 0
	if s.key != nil {
		part = s.key.Constant - linear.Dot(s.key.Weights, l.first)
	}
	list := s.targets[part]
	if list == nil {
		return spans
	}
	for i := range s.atoms {
		s.atoms[i].room = s.atoms[i].Constant - linear.Dot(s.atoms[i].Weights, l.first)
	}
	first, _ := slices.BinarySearch(list.sizes, l.size-s.reach)
	if len(s.atoms) > 0 && s.bounds == len(s.atoms) && s.atoms[0].Relation == linear.Equal && s.atoms[0].slope*s.atoms[0].slope == 1 {
		return s.appendSingles(spans, list.parts[first*len(s.atoms):], l.cells)
	}
	for target := first; target < len(list.sizes); target++ {
		parts := list.parts[target*len(s.atoms):][:len(s.atoms)]
		switch low, high := s.interval(parts, l.cells-1); {
		case low > high:
		case s.bounds < len(s.atoms):
			spans = s.appendCongruent(spans, parts, low, high)
		default:
			spans = append(spans, span{low, high, 1})
		}
	}
	return spans
}

// appendSingles is the quick way for a family without congruences whose first equation gives each target one cell.
func (s *predecessors) appendSingles(spans []span, parts []int, cells int) []span {
	for atoms := s.atoms; len(parts) > 0; parts = parts[len(atoms):] {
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
func (s *predecessors) interval(parts []int, high int) (int, int) {
	low := 0
	for i := range s.bounds {
		atom := &s.atoms[i]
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
func (s *predecessors) appendCongruent(spans []span, parts []int, low, high int) []span {
	for cell := low; cell <= high && cell < low+s.stride; cell++ {
		fits := true
		for i := s.bounds; fits && i < len(s.atoms); i++ {
			atom := &s.atoms[i]
			fits = (atom.room-parts[i]-atom.slope*cell)%atom.Modulus == 0
		}
		if fits {
			spans = append(spans, span{cell, high - (high-cell)%s.stride, s.stride})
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
