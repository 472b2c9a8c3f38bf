package guess

import (
	"cmp"
	"math"
	"slices"

	"nimlab/builtins/engine/linear"
)

// A shadow finds the positions from which one family of moves reaches a layer's positions, its targets.
type shadow struct {
	heaps int
	atoms []atomOnLine // the congruences last
	// bounds is how many atoms are not congruences.
	bounds int
	// coverage counts the cells that it finds. Its stride is a period of the congruences along a line.
	*coverage
	// reach is at least as many tokens as a move can take.
	reach int

	// parts has, target by target, what each atom's sum owes to the heaps after the move.
	parts  []int
	totals []int // of the targets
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

// newShadow makes the shadow of a family. It shares the coverage for its stride, which it adds to coverages if that is new.
func newShadow(family linear.Family, heaps int, coverages map[int]*coverage) *shadow {
	s, stride := &shadow{heaps: heaps, reach: reachOf(family, heaps)}, 1
	for _, atom := range family {
		onLine := atomOnLine{Atom: atom}
		if heaps > 1 {
			onLine.slope = atom.Weights[heaps-2] - atom.Weights[heaps-1]
			onLine.inverse = math.Abs(1 / float64(onLine.slope))
		}
		if atom.Relation != linear.Congruent {
			s.bounds++
		} else if stride%atom.Modulus != 0 {
			stride = min(stride*atom.Modulus, 1<<40) // no line is that long, so it is as good as a period
		}
		s.atoms = append(s.atoms, onLine)
	}
	if coverages[stride] == nil {
		coverages[stride] = &coverage{stride: stride}
	}
	s.coverage = coverages[stride]
	order := [...]int{linear.Equal: 0, linear.AtMost: 1, linear.Congruent: 2} // an equation rules out the most
	slices.SortStableFunc(s.atoms, func(a, b atomOnLine) int { return cmp.Compare(order[a.Relation], order[b.Relation]) })
	return s
}

// reachOf adds up the family's plain bounds on the amount from each heap.
func reachOf(family linear.Family, heaps int) (reach int) {
	for heap := range heaps {
		amount := make([]int, 2*heaps)
		amount[heap], amount[heaps+heap] = 1, -1
		i := slices.IndexFunc(family, func(a linear.Atom) bool {
			return a.Relation != linear.Congruent && slices.Equal(a.Weights, amount)
		})
		if i < 0 {
			return math.MaxInt
		}
		reach += family[i].Constant
	}
	return reach
}

// add notes a target, whose total is no less than that of any before it.
func (s *shadow) add(target []int) {
	for _, atom := range s.atoms {
		s.parts = append(s.parts, dot(atom.Weights[s.heaps:], target))
	}
	s.totals = append(s.totals, sum(target))
}

// cast covers the cells of a line that have a move to a target.
func (s *shadow) cast(l line) {
	for i := range s.atoms {
		s.atoms[i].room = s.atoms[i].Constant - dot(s.atoms[i].Weights, l.first)
	}
	first, _ := slices.BinarySearch(s.totals, sum(l.first)-s.reach)
	for target := first; target < len(s.totals); target++ {
		parts := s.parts[target*len(s.atoms):][:len(s.atoms)]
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
func (s *shadow) interval(parts []int, high int) (int, int) {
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
func (s *shadow) coverCongruent(parts []int, low, high int) {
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
