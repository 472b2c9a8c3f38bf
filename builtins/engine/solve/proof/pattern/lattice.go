package pattern

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
)

func isNonzero(n int) bool { return n != 0 }

func norm(vector []int) (sum int) {
	for _, n := range vector {
		sum += max(n, -n)
	}
	return sum
}

var smallVectorsByArity sync.Map

// smallVectors lists a few thousand vectors whose first entry that is not 0 is positive, the shortest first.
func smallVectors(arity int) (vectors [][]int) {
	if known, ok := smallVectorsByArity.Load(arity); ok {
		return known.([][]int)
	}
	const cells, mostArity = 8000, 8
	radius := max(1, int(math.Pow(cells, 1/float64(arity))-1)/2)
	corner, ones := make([]int, arity), slices.Repeat([]int{1}, arity)
	for sides := slices.Repeat([]int{2 * radius}, arity); arity <= mostArity && game.Next(corner, sides); {
		vector := linear.Plus(corner, -radius, ones)
		if first := slices.IndexFunc(vector, isNonzero); first >= 0 && vector[first] > 0 {
			vectors = append(vectors, vector)
		}
	}
	slices.SortFunc(vectors, func(a, b []int) int {
		return cmp.Or(norm(a)-norm(b), slices.CompareFunc(b, a, func(x, y int) int { return x*x - y*y }), slices.Compare(b, a))
	})
	smallVectorsByArity.Store(arity, vectors)
	return vectors
}

// A lattice is all the whole combinations of its rows. Row i is nil, or has its first entry that is not 0 at i.
type lattice [][]int

// with returns the lattice that also has a vector. It is Euclid's algorithm, down each column.
func (l lattice) with(vector []int) lattice {
	l = slices.Clone(l)
	for i := range l {
		if l[i] == nil && vector[i] != 0 {
			l[i] = vector
			break
		}
		for vector[i] != 0 {
			l[i], vector = vector, linear.Plus(l[i], -l[i][i]/vector[i], vector)
		}
	}
	return l
}

func (l lattice) has(vector []int) bool {
	for i, row := range l {
		if row != nil {
			vector = linear.Plus(vector, -vector[i]/row[i], row)
		}
		if vector[i] != 0 {
			return false
		}
	}
	return true
}

func (l lattice) rows() [][]int {
	return slices.DeleteFunc(slices.Clone(l), func(row []int) bool { return row == nil })
}

// spacing returns the greatest number that divides a weighted sum of every vector in the lattice, or 0 if all those sums are 0.
func (l lattice) spacing(weights []int) (divisor int) {
	for _, row := range l.rows() {
		divisor = linear.GCD(divisor, linear.Dot(row, weights))
	}
	return divisor
}

// latticeAt returns a large lattice of steps that seem to keep a member in the set.
func (f *finder) latticeAt(member []int) lattice {
	const trials, reach = 40, 500
	steps := make(lattice, len(member))
	for _, vector := range smallVectors(len(member)) {
		if !f.has(linear.Plus(member, 1, vector)) || steps.has(vector) {
			continue
		}
		wider, stays := steps.with(vector), true
		for trial := 0; trial < trials && stays; trial++ {
			point := member
			for _, row := range wider.rows() {
				point = linear.Plus(point, f.random.IntN(2*reach)-reach, row)
			}
			stays = slices.Max(point) < 32*far && f.has(point)
		}
		if stays {
			steps = wider
		}
	}
	return steps
}

// through returns the simplest equations and congruences for a point plus the lattice. Of congruences
// that are as simple, it takes those on the first entries, or if backward is set, on the last.
func (l lattice) through(point []int, backward bool) (c Case) {
	vectors, equations := smallVectors(len(point)), make(lattice, len(point))
	outside := slices.DeleteFunc(slices.Clone(vectors), l.has)
	for _, weights := range vectors {
		if wider := equations.with(weights); l.spacing(weights) == 0 && len(wider.rows()) > len(equations.rows()) {
			equations, c = wider, append(c, Clause{Weights: weights, Relation: linear.Equal, Values: []int{linear.Dot(weights, point)}})
			outside = slices.DeleteFunc(outside, func(step []int) bool { return linear.Dot(weights, step) != 0 })
		}
	}
	for _, weights := range vectors {
		if backward {
			weights = slices.Clone(weights)
			slices.Reverse(weights)
		}
		modulus, before := l.spacing(weights), len(outside)
		if modulus < 2 || before == 0 {
			continue
		}
		if outside = slices.DeleteFunc(outside, func(step []int) bool { return linear.Dot(weights, step)%modulus != 0 }); len(outside) < before {
			c = append(c, Clause{weights, linear.Congruent, []int{linear.Mod(linear.Dot(weights, point), modulus)}, modulus})
		}
	}
	return c
}
