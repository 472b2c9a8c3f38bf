package lattice

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/symmetry"
)

// A sweepPlan is the moves of a box, sorted by how a rowSweep deals with them. Making one takes no real work.
type sweepPlan struct {
	bounds game.Heaps
	// across is the rays that lead to other rows, and along is the amounts of those that stay in a row.
	across [][]int
	along  []int
	// tails has an entry for each family of the vectors test. One without a tail starts past the box.
	tails []tail
	// modulus is the least common multiple of the test's moduli.
	modulus int
	// mostInRow is the most P-positions that a row can have.
	mostInRow int
	// symmetric says that the order of the heaps makes no difference, to the moves or to the box.
	symmetric bool
}

// planSweep returns nil for rules that a sweep cannot handle, and for those with only
// short moves, whose P-positions are too dense to be worth listing.
func (s *solver) planSweep(bounds game.Heaps) *sweepPlan {
	last := len(bounds) - 1
	if s.hasGates() {
		return nil
	}
	plan, rays := &sweepPlan{bounds: bounds, modulus: 1, mostInRow: bounds[last] + 1}, s.raysWithin(bounds)
	for _, ray := range rays {
		if pivotOf(ray) == last {
			plan.along, plan.mostInRow = append(plan.along, ray[last]), min(plan.mostInRow, ray[last])
		} else {
			plan.across = append(plan.across, ray)
		}
	}
	if s.AllowsVector != nil {
		test, isLinear := s.linearTest(len(bounds))
		if !isLinear || len(bounds) != 2 || !plan.addTest(test) {
			return nil
		}
	}
	if len(rays) == 0 && !slices.ContainsFunc(plan.tails, plan.reaches) {
		return nil
	}
	plan.symmetric = s.AllowsVector == nil && s.Valid == nil && plan.mostInRow == 1 && len(bounds) > 1 &&
		slices.Min(bounds) == slices.Max(bounds) && symmetry.OfVectors(rays) && symmetry.OfVectors(s.Vectors)
	return plan
}

// addTest finds the tails of a test. It fails if the remainders that matter do not fit a word.
func (p *sweepPlan) addTest(test linear.Condition) (ok bool) {
	// A larger box is refused for its size, and could overflow the arithmetic on edges.
	measured := game.Heaps{min(p.bounds[0], mostInSweep), min(p.bounds[1], mostInSweep)}
	for _, family := range test {
		p.modulus = linear.LCM(p.modulus, modulusOf(family))
		if p.modulus > 64 {
			return false
		}
		t, found := tailOf(family, measured)
		if !found {
			t.start = p.bounds[0] + 1
		}
		p.tails = append(p.tails, t)
	}
	return true
}

func (p *sweepPlan) reaches(t tail) bool { return t.start <= p.bounds[0] }

// mostInSweep limits a sweep's heaps and its count of P-positions, which it stores in 32 bits.
const mostInSweep = math.MaxInt32

// bytes estimates the memory of the sweep: a bit for each line, and a number for each row and P-position.
func (p *sweepPlan) bytes() limits.Bytes {
	rows, lines := countRows(p.bounds), countAllLines(p.across, p.bounds)
	lost := rows * float64(p.mostInRow)
	for _, ray := range p.across {
		lost = min(lost, countLines(ray, p.bounds)) // a line has at most one
	}
	for _, t := range p.tails {
		if !p.reaches(t) {
			continue
		}
		lost = min(lost, float64(p.modulus)*float64(p.bounds.Tokens()+1)) // a guess; the list can grow
		if ray := t.ray(); ray != nil {
			lines += countLines(ray, p.bounds)
		}
	}
	if p.mostInRow == 1 {
		lost = 0
	}
	return limits.Bytes(lines/7 + 4*rows + 4*lost)
}
