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
	// stride is a period of the congruences along a line.
	stride int
	// reach is at least as many tokens as a move can take.
	reach int

	// parts has, target by target, what each atom's sum owes to the heaps after the move.
	parts  []int
	totals []int // of the targets
	// changes[c] is how many more intervals cover cell c than cell c-stride.
	changes []int32
}

// An atomOnLine is an atom about the cell c of a line: slope*c compares with room less a target's part.
type atomOnLine struct {
	linear.Atom
	slope, room int
}

func newShadow(family linear.Family, heaps int) *shadow {
	s := &shadow{heaps: heaps, stride: 1, reach: reachOf(family, heaps)}
	for _, atom := range family {
		onLine := atomOnLine{Atom: atom}
		if heaps > 1 {
			onLine.slope = atom.Weights[heaps-2] - atom.Weights[heaps-1]
		}
		if atom.Relation != linear.Congruent {
			s.bounds++
		} else if s.stride%atom.Modulus != 0 {
			s.stride = min(s.stride*atom.Modulus, 1<<40) // no line is that long, so it is as good as a period
		}
		s.atoms = append(s.atoms, onLine)
	}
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

// cast marks the cells of a line that have a move to a target.
func (s *shadow) cast(l line, marked []bool) {
	for i := range s.atoms {
		s.atoms[i].room = s.atoms[i].Constant - dot(s.atoms[i].Weights, l.first)
	}
	s.changes = append(s.changes[:0], make([]int32, l.cells)...)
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
	for cell := range s.changes {
		if cell >= s.stride {
			s.changes[cell] += s.changes[cell-s.stride]
		}
		marked[cell] = marked[cell] || s.changes[cell] > 0
	}
}

// interval returns the cells up to high that satisfy the equations and inequalities, for one target.
func (s *shadow) interval(parts []int, high int) (int, int) {
	low := 0
	for i := range s.bounds {
		atom := &s.atoms[i]
		slope, room := atom.slope, atom.room-parts[i]
		// The atom is slope*cell <= room, and for an equation also -slope*cell <= -room.
		// Most atoms hold at both ends of the interval so far, which saves the division.
		if atom.Relation == linear.Equal && slope != 0 {
			cell := room / slope
			if cell < low || cell > high || cell*slope != room {
				return 1, 0
			}
			low, high = cell, cell
			continue
		}
		switch atLow, atHigh := slope*low <= room, slope*high <= room; {
		case !atLow && !atHigh || atom.Relation == linear.Equal && room != 0:
			return 1, 0
		case !atHigh:
			high = room / slope
		case !atLow:
			low = -floorDiv(room, -slope)
		}
	}
	return low, high
}

// cover counts the cells from low to high, a stride apart.
func (s *shadow) cover(low, high int) {
	s.changes[low]++
	if end := high + s.stride; end < len(s.changes) {
		s.changes[end]--
	}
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
