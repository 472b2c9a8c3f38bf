package lattice

import (
	"math/big"
	"slices"
	"sort"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
)

// An edge is the inequality a*x + b*y <= c. It bounds y from above if b is positive,
// and from below if b is negative.
type edge struct{ a, b, c int }

// height returns the y at which the edge stands for some x.
func (e edge) height(x int) *big.Rat { return big.NewRat(int64(e.c-e.a*x), int64(e.b)) }

func (e edge) slope() *big.Rat { return big.NewRat(int64(-e.a), int64(e.b)) }

// A tail is the long moves of a linear family on two heaps.
//
// The family's vectors (x, y) fill a convex polygon, thinned out by its congruences.
// To the right of its last corner, just one edge bounds y from below and one from above.
// If those two are parallel the tail is a band, and if they part it is a cone.
type tail struct {
	family       linear.Family
	start        int // the least x of the tail
	lower, upper edge
}

// tailOf returns the tail of a family within a box. There is none if the polygon
// ends, or is narrowing or falling, at the right side of the box.
func tailOf(family linear.Family, bounds game.Heaps) (t tail, found bool) {
	lowers, uppers, upright := edgesOf(family)
	if len(uppers) == 0 {
		uppers = []edge{{-bounds[1], 1, 0}} // which for x >= 1 lies above the box
	}
	right := bounds[0]
	byHeight := func(e, f edge) int { return e.height(right).Cmp(f.height(right)) }
	t = tail{family: family, lower: slices.MaxFunc(lowers, byHeight), upper: slices.MinFunc(uppers, byHeight)}
	// Each of these conditions is linear in x, so together they hold on an interval.
	decides := func(x int) bool {
		low, high := t.lower.height(x), t.upper.height(x)
		return low.Cmp(high) <= 0 &&
			!slices.ContainsFunc(lowers, func(e edge) bool { return e.height(x).Cmp(low) > 0 }) &&
			!slices.ContainsFunc(uppers, func(e edge) bool { return e.height(x).Cmp(high) < 0 }) &&
			!slices.ContainsFunc(upright, func(e edge) bool { return e.a*x > e.c })
	}
	widening := t.upper.slope().Cmp(t.lower.slope())
	if right == 0 || !decides(right) || widening < 0 || widening == 0 && t.lower.a < 0 {
		return t, false
	}
	t.start = 1 + sort.Search(right, func(i int) bool { return decides(1 + i) })
	return t, true
}

// edgesOf sorts a family's inequalities into those that bound y from below, those that
// bound it from above, and those that are about x alone.
func edgesOf(family linear.Family) (lowers, uppers, upright []edge) {
	edges := []edge{{0, -1, 0}} // y >= 0
	for _, atom := range family {
		if atom.Relation != linear.Congruent {
			edges = append(edges, edge{atom.Weights[0], atom.Weights[1], atom.Constant})
		}
		if atom.Relation == linear.Equal {
			edges = append(edges, edge{-atom.Weights[0], -atom.Weights[1], -atom.Constant})
		}
	}
	for _, e := range edges {
		switch {
		case e.b < 0:
			lowers = append(lowers, e)
		case e.b > 0:
			uppers = append(uppers, e)
		default:
			upright = append(upright, e)
		}
	}
	return lowers, uppers, upright
}

// ray returns, for a band, a vector that leads from each of its moves to another.
// It runs along the edges and changes no congruence. For a cone it returns nil.
func (t *tail) ray() []int {
	if t.upper.slope().Cmp(t.lower.slope()) != 0 {
		return nil
	}
	common, modulus := linear.GCD(t.lower.a, -t.lower.b), modulusOf(t.family)
	return []int{-t.lower.b / common * modulus, t.lower.a / common * modulus}
}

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
	wedges, lower := c.wedges[c.classOf(x, y)], c.lower.a*x+c.lower.b*y
	above := sort.Search(len(wedges), func(i int) bool { return lower > wedges[i].lower })
	if above == 0 {
		return y
	}
	return max(y, c.top(wedges[above-1], x)+1)
}
