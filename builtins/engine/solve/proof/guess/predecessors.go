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
	// coverage counts the cells that it finds. Its stride is a period of the congruences along a line.
	*coverage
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

// newPredecessors shares the coverage for the family's stride, which it adds to coverages if that is new.
func newPredecessors(family linear.Family, space *space, coverages map[int]*coverage) *predecessors {
	s := &predecessors{entries: len(space.weights), reach: reachOf(family, space.weights), targets: map[int]*targetList{}}
	stride := 1
	for _, atom := range family {
		slope := dot(atom.Weights, space.step)
		s.atoms = append(s.atoms, atomOnLine{Atom: atom, slope: slope, inverse: math.Abs(1 / float64(slope))})
		if atom.Relation != linear.Congruent {
			s.bounds++
		} else {
			stride = min(linear.LCM(stride, atom.Modulus), 1<<40) // no line is that long, so it is as good as a period
		}
	}
	if coverages[stride] == nil {
		coverages[stride] = &coverage{stride: stride}
	}
	s.coverage = coverages[stride]
	order := [...]int{linear.Equal: 0, linear.AtMost: 1, linear.Congruent: 2} // an equation rules out the most
	slices.SortStableFunc(s.atoms, func(a, b atomOnLine) int { return cmp.Compare(order[a.Relation], order[b.Relation]) })
	s.key = keyOf(s.atoms)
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

const unbounded = math.MaxInt / 2

// reachOf returns the most by which a move of a family lowers a weighted sum of the entries.
func reachOf(family linear.Family, weights []int) int {
	const mostValues = 4096
	lowered := slices.Concat(weights, linear.Plus(make([]int, len(weights)), -1, weights))
	if values, few := (linear.Condition{family}).Values(lowered, mostValues); few {
		return slices.Max(append(values, 0))
	}
	return unbounded
}

// add notes a target, whose size is no less than that of any before it.
func (s *predecessors) add(target []int, size int) {
	part := 0
	if s.key != nil {
		part = dot(s.key.Weights[s.entries:], target)
	}
	list := s.targets[part]
	if list == nil {
		list = new(targetList)
		s.targets[part] = list
	}
	for _, atom := range s.atoms {
		list.parts = append(list.parts, dot(atom.Weights[s.entries:], target))
	}
	list.sizes = append(list.sizes, size)
}

// find covers the cells of a line that have a move to a target.
func (s *predecessors) find(l line) {
	part := 0
	if s.key != nil {
		part = s.key.Constant - dot(s.key.Weights, l.first)
	}
	list := s.targets[part]
	if list == nil {
		return
	}
	for i := range s.atoms {
		s.atoms[i].room = s.atoms[i].Constant - dot(s.atoms[i].Weights, l.first)
	}
	first, _ := slices.BinarySearch(list.sizes, l.size-s.reach)
	for target := first; target < len(list.sizes); target++ {
		parts := list.parts[target*len(s.atoms):][:len(s.atoms)]
		switch low, high := s.interval(parts, l.cells-1); {
		case low > high:
		case s.bounds < len(s.atoms):
			s.coverCongruent(parts, low, high)
		default:
			s.cover(low, high)
		}
	}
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

// coverCongruent counts the cells from low to high that satisfy the congruences.
func (s *predecessors) coverCongruent(parts []int, low, high int) {
	for cell := low; cell <= high && cell < low+s.stride; cell++ {
		fits := true
		for i := s.bounds; fits && i < len(s.atoms); i++ {
			atom := &s.atoms[i]
			fits = (atom.room-parts[i]-atom.slope*cell)%atom.Modulus == 0
		}
		if fits {
			s.cover(cell, high-(high-cell)%s.stride)
		}
	}
}

// A coverage counts how many intervals cover each cell of a line, where an interval has the cells that are a stride apart.
type coverage struct {
	stride int
	// changes[c] is how many more intervals cover cell c than cell c-stride.
	changes []int32
}

func (c *coverage) reset(cells int) { c.changes = append(c.changes[:0], make([]int32, cells)...) }

// cover adds the interval whose first cell is low, and whose last is high.
func (c *coverage) cover(low, high int) {
	c.changes[low]++
	if end := high + c.stride; end < len(c.changes) {
		c.changes[end]--
	}
}

// mark sets the cells that some interval covers.
func (c *coverage) mark(marked []bool) {
	for start := range min(c.stride, len(marked)) {
		count := int32(0)
		for cell := start; cell < len(marked); cell += c.stride {
			count += c.changes[cell]
			if count > 0 {
				marked[cell] = true
			}
		}
	}
}
