package guess

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"nimlab/builtins/engine/linear"
)

// This file is the quick way for a family of moves on two free entries whose predecessors lie on a ray,
// as those of Wythoff's moves do. A target then bars one row, column or diagonal for good, or every
// few of its cells. So a set of bits can stand for all the targets, and a line skips whole runs of it.

// A ray is such a family. Its equation says that slope*cell + along*size is what a target leaves of the constant.
type ray struct {
	equation    linear.Atom
	congruences linear.Family
	// A target bars the cells that fit those, once the size has grown by delay.
	delay  int
	barred *barred
	from   *listing
	// phases holds the sizes, modulo the period, that fit the congruences. Its index is made of a target's remainders.
	phases [][]int
}

// barred is the cells that all the rays with one direction and period bar.
type barred struct {
	slope, along int
	// byPhase has a set for each size modulo the period. Cell c of a line is its member c + floor(along*size/slope).
	byPhase []bitSet
}

// A bar is a member that is to join a set.
type bar struct {
	set    *bitSet
	member int
}

// Limits on what is treated as a ray.
const maxPeriod, maxDelay, maxFactor = 64, 256, 8

// strands cuts a family whose predecessors lie in a narrow strip into one family for each line of the strip.
func (s *space) strands(family linear.Family) linear.Condition {
	const widest = 16
	if len(s.weights) != 2 || slices.ContainsFunc(family, func(a linear.Atom) bool { return a.Relation == linear.Equal }) {
		return linear.Condition{family}
	}
	for _, atom := range family {
		if atom.Relation != linear.AtMost || !append(slices.Clip(family), linear.Atom{Weights: atom.Weights, Constant: atom.Constant - widest}).IsEmpty() {
			continue
		}
		var strands linear.Condition
		for slack := range widest {
			strands = append(strands, linear.Union(append(slices.Clip(family), linear.Is(atom.Weights, atom.Constant-slack)))...)
		}
		return strands.Tidy()
	}
	return linear.Condition{family}
}

// rayOf returns a family as a ray, without its sets, or nil if it is none.
func (s *space) rayOf(family linear.Family) *ray {
	var byRelation [3]linear.Family
	for _, atom := range family {
		byRelation[atom.Relation] = append(byRelation[atom.Relation], atom)
	}
	if len(s.weights) != 2 || len(byRelation[linear.Equal]) != 1 {
		return nil
	}
	r := &ray{equation: byRelation[linear.Equal][0], congruences: byRelation[linear.Congruent]}
	if linear.Dot(r.equation.Weights, s.step) < 0 {
		r.equation = linear.Is(linear.Negated(r.equation.Weights), -r.equation.Constant)
	}
	slope, along := linear.Dot(r.equation.Weights, s.step), r.equation.Weights[1]
	if slope == 0 || max(slope, along, -along) > maxFactor || max(r.equation.Constant, -r.equation.Constant) > maxDelay || r.period(s) > maxPeriod {
		return nil
	}
	growth := slices.Concat(s.weights, linear.Negated(s.weights))
	reached := func(most int) bool {
		return !append(slices.Clip(family), linear.Atom{Weights: growth, Constant: most}).IsEmpty()
	}
	least, most := 1, 4 // as is usual
	if reached(least-1) || !reached(most) {
		least, most = -maxDelay, maxDelay
	}
	r.delay = least + sort.Search(most-least, func(above int) bool { return reached(least + above) })
	whole := slices.Concat(r.congruences, linear.Family{r.equation, linear.AtLeast(growth, r.delay)})
	if r.delay == -maxDelay || r.delay == maxDelay || !(linear.Condition{family}).Covers(whole) {
		return nil
	}
	r.phases = make([][]int, r.period(s)*r.period(s))
	return r
}

// period returns by how much the size must grow for a cell on the ray to have the same remainders.
func (r *ray) period(s *space) int {
	return r.congruences.Modulus(maxPeriod) * linear.Dot(r.equation.Weights, s.step)
}

// attach gives the ray its sets, among those of the listing that its moves start from.
func (r *ray) attach(from *listing, s *space) {
	wanted := barred{linear.Dot(r.equation.Weights, s.step), r.equation.Weights[1], make([]bitSet, r.period(s))}
	i := slices.IndexFunc(from.barred, func(b *barred) bool {
		return b.slope == wanted.slope && b.along == wanted.along && len(b.byPhase) == len(wanted.byPhase)
	})
	if i < 0 {
		i, from.barred = len(from.barred), append(from.barred, &wanted)
	}
	r.from, r.barred = from, from.barred[i]
}

// add notes a target of some size.
func (r *ray) add(target []int, size int, s *space) {
	b, period := r.barred, len(r.barred.byPhase)
	left := r.equation.Constant - linear.Dot(r.equation.Weights[2:], target)
	index := target[0]%period*period + target[1]%period
	if r.phases[index] == nil {
		r.phases[index] = []int{}
		for phase := range period {
			cell := (left - b.along*phase) / b.slope
			if (left-b.along*phase)%b.slope == 0 && r.congruences.Holds([]int{cell, phase + cell*s.step[1], target[0], target[1]}) {
				r.phases[index] = append(r.phases[index], phase)
			}
		}
	}
	for _, phase := range r.phases[index] {
		r.from.schedule(size+r.delay, bar{&b.byPhase[phase], linear.FloorDivide(left, b.slope)})
	}
}

// schedule makes a bar hold from some size on.
func (l *listing) schedule(size int, b bar) {
	wait := max(0, size-l.barredTo)
	for len(l.waiting) <= wait {
		l.waiting = append(l.waiting, nil)
	}
	l.waiting[wait] = append(l.waiting[wait], b)
}

// barUpTo lets the bars hold whose size has come.
func (l *listing) barUpTo(size int) {
	for {
		if len(l.waiting) > 0 {
			for _, b := range l.waiting[0] {
				b.set.add(b.member)
			}
			l.waiting[0] = l.waiting[0][:0]
		}
		if l.barredTo >= size {
			return
		}
		if l.barredTo++; len(l.waiting) > 0 {
			l.waiting = append(l.waiting[1:], l.waiting[0])
		}
	}
}

// nextOpen returns the first cell of a line, from some cell on, that no ray bars.
func (l *listing) nextOpen(on line, cell int) int {
	for i, agreed := 0, 0; agreed < len(l.barred) && cell < on.cells; i = (i + 1) % len(l.barred) {
		b := l.barred[i]
		shift := linear.FloorDivide(b.along*on.size, b.slope)
		if next := b.byPhase[on.size%len(b.byPhase)].nextMissing(cell+shift) - shift; next > cell {
			cell, agreed = next, 0
		}
		agreed++
	}
	return cell
}

// A bitSet is a set of integers that can skip a long run of members.
type bitSet struct {
	// Bit i of words is for the number first+i. Bit w of full says that word w has all its bits.
	first       int
	words, full []uint64
}

const block = 64 * 64 // the numbers for one word of full

func (s *bitSet) add(n int) {
	for n < s.first {
		more := max(1, len(s.full)/2)
		s.first, s.words, s.full = s.first-more*block, append(make([]uint64, 64*more), s.words...), append(make([]uint64, more), s.full...)
	}
	i := n - s.first
	for i >= len(s.full)*block {
		s.words, s.full = append(s.words, make([]uint64, 64)...), append(s.full, 0)
	}
	if s.words[i/64] |= 1 << (i % 64); s.words[i/64] == math.MaxUint64 {
		s.full[i/block] |= 1 << (i / 64 % 64)
	}
}

// nextMissing returns the least number from n on that is no member.
func (s *bitSet) nextMissing(n int) int {
	i := n - s.first
	if i < 0 || i >= len(s.full)*block {
		return n
	}
	if missing := ^s.words[i/64] >> (i % 64); missing != 0 {
		return n + bits.TrailingZeros64(missing)
	}
	for word := i/64 + 1; word < len(s.words); word = (word/64 + 1) * 64 {
		if open := ^s.full[word/64] >> (word % 64); open != 0 {
			word += bits.TrailingZeros64(open)
			return s.first + 64*word + bits.TrailingZeros64(^s.words[word])
		}
	}
	return s.first + len(s.full)*block
}
