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
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Table lists a game's positions of each value up to some value, size by size and layer by layer.
//
// Every move lowers the size, or leads to an earlier layer, so each position depends only on what is
// listed already. The positions of one size lie on lines. The cells of a line that can reach one listed
// position by one family of moves form an interval. So the work grows with the positions listed, not with the moves.
type Table struct {
	space
	layers []*layer
	// sizes says how far the table goes: it has the positions that are smaller than this.
	sizes int
}

// A layer is what the table knows of one of the game's layers.
type layer struct {
	domain   *automaton.Set
	listings []*listing // by value
}

// A listing is the positions of one value in one layer.
type listing struct {
	// positions has their free entries, in order of size. offset is what the fixed entries add to that.
	positions [][]int
	offset    int
	// moves has the families that lead from the layer to this value, and arrivals those that lead to these positions.
	moves, arrivals []*predecessors
	coverages       map[int]*coverage // of moves, by stride
	// filtered has, for each family with a filter, a test of whether it leads from one position to this value.
	filtered []func(position []int) bool
}

// NewTable returns an empty table for the values 0 to value of a game in which play must end.
func NewTable(job *limits.Job, g *check.Layers, value int) (*Table, error) {
	_, domain, err := g.Domain(job, numeration.Base(2))
	if err != nil {
		return nil, err
	}
	t := &Table{space: newSpace(g)}
	for i, of := range g.List {
		l := &layer{domain: domain[i]}
		for range value + 1 {
			l.listings = append(l.listings, &listing{offset: t.offsetOf(g, of), coverages: map[int]*coverage{}})
		}
		t.layers = append(t.layers, l)
	}
	for i, of := range g.List {
		for _, moves := range of.Moves {
			if err := t.connect(job, t.layers[i], moves); err != nil {
				return nil, err
			}
		}
	}
	return t, job.Stopped()
}

// connect tells the listings of each value of some moves from a layer.
func (t *Table) connect(job *limits.Job, from *layer, moves check.Moves) error {
	targets := t.layers[moves.To].listings
	if moves.Filter == nil {
		for value, l := range from.listings {
			found := newPredecessors(moves.Family, &t.space, l.coverages)
			l.moves, targets[value].arrivals = append(l.moves, found), append(targets[value].arrivals, found)
		}
		return nil
	}
	filter, err := logic.Compile(job, numeration.Base(2), moves.Filter, 2*len(t.weights))
	if err != nil {
		return err
	}
	const largestEntry = 1 << 24
	passes, move := filter.Tester(largestEntry), []int(nil)
	for value, l := range from.listings {
		l.filtered = append(l.filtered, func(position []int) bool {
			return slices.ContainsFunc(targets[value].positions, func(target []int) bool {
				move = append(append(move[:0], position...), target...)
				return moves.Holds(move) && passes(move)
			})
		})
	}
	return nil
}

// Cover extends the table until it should have the positions whose free entries are below a bound,
// and some more for a guess to predict. If it is stopped, it keeps whole sizes.
func (t *Table) Cover(job *limits.Job, bound int) error {
	sizes := int(t.spread()*float64(bound+bound/8)) + t.layers[len(t.layers)-1].listings[0].offset
	inDomain := make([]func([]int) bool, len(t.layers))
	for i, l := range t.layers {
		inDomain[i] = l.domain.Tester(sizes)
	}
	var marks marks
	for ; t.sizes < sizes; t.sizes++ {
		for i, l := range t.layers {
			if err := t.extend(job, l, inDomain[i], &marks); err != nil {
				return err
			}
		}
	}
	return nil
}

// spread returns the most that the size exceeds the largest entry by, as a factor, in all
// but the smallest of the listed positions. Larger ones can be expected to keep to it.
func (t *Table) spread() (most float64) {
	for _, layer := range t.layers {
		for _, l := range layer.listings {
			for _, position := range l.positions {
				if size := dot(t.weights, position); size > t.sizes/8 {
					most = max(most, float64(size)/float64(slices.Max(position)))
				}
			}
		}
	}
	return cmp.Or(most, float64(sum(t.weights)))
}

// extend lists a layer's positions of the next size, unless it has them from before the table was stopped.
func (t *Table) extend(job *limits.Job, l *layer, inDomain func([]int) bool, marks *marks) error {
	size, found := t.sizes-l.listings[0].offset, make([][][]int, len(l.listings))
	for line := range t.linesOf(size) {
		if err := job.Stopped(); err != nil {
			return err
		}
		marks.listed = append(marks.listed[:0], make([]bool, line.cells)...)
		for value, listing := range l.listings {
			found[value] = listing.decide(line, inDomain, marks, found[value])
		}
	}
	for value, listing := range l.listings {
		if last := len(listing.positions) - 1; last >= 0 && dot(t.weights, listing.positions[last]) == size {
			continue
		}
		if err := listing.add(job, found[value], size); err != nil {
			return err
		}
	}
	return nil
}

// marks is room for the cells of a line: those that have a lower value, and those that cannot have the one in hand.
type marks struct{ listed, excluded []bool }

// decide appends to found the positions of a line that belong in the listing.
func (l *listing) decide(on line, inDomain func([]int) bool, marks *marks, found [][]int) [][]int {
	marks.excluded = append(marks.excluded[:0], marks.listed...)
	for _, c := range l.coverages {
		c.reset(on.cells)
	}
	for _, moves := range l.moves {
		moves.find(on)
	}
	for _, c := range l.coverages {
		c.mark(marks.excluded)
	}
	for cell, excluded := range marks.excluded {
		if excluded {
			continue
		}
		position := on.at(cell)
		if inDomain(position) && !slices.ContainsFunc(l.filtered, func(leads func([]int) bool) bool { return leads(position) }) {
			found, marks.listed[cell] = append(found, position), true
		}
	}
	return found
}

func (l *listing) add(job *limits.Job, positions [][]int, size int) (err error) {
	l.positions, err = limits.Grow(job, "this table", l.positions, len(positions), limits.Bytes(48+64*len(l.arrivals)))
	if err != nil {
		return err
	}
	l.positions = append(l.positions, positions...)
	for _, moves := range l.arrivals {
		for _, position := range positions {
			moves.add(position, size)
		}
	}
	return nil
}
