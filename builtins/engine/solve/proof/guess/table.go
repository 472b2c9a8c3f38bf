// Package guess makes claims for package check: it lists a game's small positions,
// and finds automata that fit them. A mistake here costs time, but cannot give a
// false theorem.
package guess

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Table lists a game's positions of each value up to some value, total by total.
//
// Every move lowers the total, so the positions of one total depend only on what is
// listed already. They lie on lines, along which tokens pass from the last heap to the
// one before. The cells of a line that can reach one listed position by one family of
// moves form an interval. So the work grows with the positions listed, not with the moves.
type Table struct {
	heaps  int
	domain *automaton.Set
	layers []*layer // by value
	// totals says how far the table goes: it has the positions with fewer tokens than this.
	totals int
}

// A layer is the positions of one value.
type layer struct {
	// positions is in order of total.
	positions [][]int
	shadows   []*shadow         // for each family
	coverages map[int]*coverage // by stride
}

// NewTable returns an empty table for the values 0 to value of a game whose moves all lower the total.
func NewTable(job *limits.Job, g *check.Game, value int) (*Table, error) {
	_, domain, err := g.Domain(job, numeration.Base(2))
	if err != nil {
		return nil, err
	}
	t := &Table{heaps: g.Heaps, domain: domain}
	for range value + 1 {
		l := &layer{coverages: map[int]*coverage{}}
		for _, family := range g.Moves {
			l.shadows = append(l.shadows, newShadow(family, g.Heaps, l.coverages))
		}
		t.layers = append(t.layers, l)
	}
	return t, nil
}

// Cover extends the table until it should have the positions whose heaps are below a bound,
// and some more for a guess to predict. If it is stopped, it keeps whole totals.
func (t *Table) Cover(job *limits.Job, bound int) error {
	totals := int(t.spread() * float64(bound+bound/8))
	inDomain := t.domain.Tester(totals)
	for ; t.totals < totals; t.totals++ {
		found := make([][][]int, len(t.layers))
		for line := range linesOf(t.heaps, t.totals) {
			if err := job.Stopped(); err != nil {
				return err
			}
			t.decide(line, inDomain, found)
		}
		for value, l := range t.layers {
			if err := l.add(job, found[value]); err != nil {
				return err
			}
		}
	}
	return nil
}

// spread returns the most that the total exceeds the largest heap by, as a factor, in all
// but the smallest of the listed positions. Larger ones can be expected to keep to it.
func (t *Table) spread() (most float64) {
	for _, l := range t.layers {
		for _, position := range l.positions {
			if total := sum(position); total > t.totals/8 {
				most = max(most, float64(total)/float64(slices.Max(position)))
			}
		}
	}
	return cmp.Or(most, float64(t.heaps))
}

// decide appends each position of a line to the list of its value, if the table has that value.
func (t *Table) decide(l line, inDomain func([]int) bool, found [][][]int) {
	listed, taken := make([]bool, l.cells), make([]bool, l.cells)
	for value, layer := range t.layers {
		copy(taken, listed)
		layer.markMovers(l, taken)
		for cell, isTaken := range taken {
			if isTaken {
				continue
			}
			if position := l.at(cell); inDomain(position) {
				found[value], listed[cell] = append(found[value], position), true
			}
		}
	}
}

// markMovers marks the cells of a line that have a move into the layer.
func (l *layer) markMovers(on line, marked []bool) {
	for _, c := range l.coverages {
		c.reset(on.cells)
	}
	for _, s := range l.shadows {
		s.cast(on)
	}
	for _, c := range l.coverages {
		c.mark(marked)
	}
}

func (l *layer) add(job *limits.Job, positions [][]int) (err error) {
	l.positions, err = limits.Grow(job, "this table", l.positions, len(positions), limits.Bytes(48+32*len(l.shadows)))
	if err != nil {
		return err
	}
	l.positions = append(l.positions, positions...)
	for _, s := range l.shadows {
		for _, position := range positions {
			s.add(position)
		}
	}
	return nil
}

// A line is the positions that differ only in how their last two heaps share some tokens.
type line struct {
	// first is its first cell, in which the last heap has them all.
	first []int
	cells int
}

func (l line) at(cell int) []int {
	position := slices.Clone(l.first)
	if last := len(position) - 1; last > 0 {
		position[last-1], position[last] = cell, position[last]-cell
	}
	return position
}

// linesOf yields the lines that make up the positions of some total, for up to three heaps.
func linesOf(heaps, total int) func(yield func(line) bool) {
	return func(yield func(line) bool) {
		switch heaps {
		case 1:
			yield(line{[]int{total}, 1})
		case 2:
			yield(line{[]int{0, total}, total + 1})
		default:
			for first := 0; first <= total; first++ {
				if !yield(line{[]int{first, 0, total - first}, total - first + 1}) {
					return
				}
			}
		}
	}
}

func dot(weights, numbers []int) (sum int) {
	for i, n := range numbers {
		sum += weights[i] * n
	}
	return sum
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
