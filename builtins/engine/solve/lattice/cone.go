package lattice

import (
	"slices"
	"sort"

	"nimlab/builtins/engine/linear"
)

// A cone knows which positions can reach a P-position by a move of one widening tail.
//
// For one P-position they fill a copy of the tail, moved to that position: a wedge.
// All wedges have the same two slopes, and widen from row to row. So once two of them
// overlap they do for ever, and from then on one wedge can stand for both. That keeps
// the wedges few, however many P-positions there are.
//
// With congruences a wedge covers only some classes of positions, by their heaps'
// remainders. Each class therefore has wedges of its own.
type cone struct {
	tail
	modulus int
	classes [][2]int  // the remainders that the tail's vectors can have
	wedges  [][]wedge // for each class of positions, from the lowest up
}

// A wedge is the constants c of the tail's two edges, once they are moved.
type wedge struct{ lower, upper int }

func newCone(t tail) *cone {
	c := &cone{tail: t, modulus: modulusOf(t.family)}
	c.wedges = make([][]wedge, c.modulus*c.modulus)
	for x := range c.modulus {
		for y := range c.modulus {
			if isCongruent(t.family, []int{x}, y) {
				c.classes = append(c.classes, [2]int{x, y})
			}
		}
	}
	return c
}

func (c *cone) classOf(x, y int) int { return x%c.modulus*c.modulus + y%c.modulus }

// bottom and top return the first and the last y of a wedge in row x.
func (c *cone) bottom(w wedge, x int) int {
	return -linear.FloorDivide(w.lower-c.lower.a*x, -c.lower.b)
}
func (c *cone) top(w wedge, x int) int { return linear.FloorDivide(w.upper-c.upper.a*x, c.upper.b) }

// add takes in the P-position (x, y). The sweep must have come to row x+start, where its wedge begins.
func (c *cone) add(x, y int) {
	added := wedge{c.lower.c + c.lower.a*x + c.lower.b*y, c.upper.c + c.upper.a*x + c.upper.b*y}
	for _, class := range c.classes {
		wedges := &c.wedges[c.classOf(x+class[0], y+class[1])]
		place := sort.Search(len(*wedges), func(i int) bool { return (*wedges)[i].lower < added.lower })
		*wedges = c.merged(slices.Insert(*wedges, place, added), x+c.start)
	}
}

// merged joins the wedges that overlap in row x. Afterwards their tops ascend, as their bottoms do.
func (c *cone) merged(wedges []wedge, x int) []wedge {
	kept := wedges[:1]
	for _, next := range wedges[1:] {
		last := &kept[len(kept)-1]
		if next.upper <= last.upper || c.bottom(next, x) <= c.top(*last, x) {
			last.upper = max(last.upper, next.upper)
		} else {
			kept = append(kept, next)
		}
	}
	return kept
}

// past returns y if no wedge covers (x, y). Otherwise it returns a larger number,
// up to which the positions of the same class are covered too.
func (c *cone) past(x, y int) int {
	wedges := c.wedges[c.classOf(x, y)]
	above := sort.Search(len(wedges), func(i int) bool { return c.lower.a*x+c.lower.b*y > wedges[i].lower })
	if above == 0 {
		return y
	}
	return max(y, c.top(wedges[above-1], x)+1)
}
