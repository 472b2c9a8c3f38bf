// Package guess makes claims for package check: it lists a game's small positions,
// and finds automata that fit them. A mistake here costs time, but cannot give a
// false theorem.
package guess

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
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
	// fitted says how many of the listings each system has been able to fit.
	fitted map[*numeration.System]int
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
	// rays is those arrivals that are rays. barred is what the rays from the layer bar at the size barredTo,
	// and waiting what they will bar at that size and each later one.
	rays     []*ray
	barred   []*barred
	barredTo int
	waiting  [][]bar
	// filtered has, for each family with a filter, a test of whether it leads from one position to this value.
	filtered []func(position []int) bool
}

// NewTable returns an empty table for the values 0 to value of a game in which play must end.
func NewTable(w *automaton.Work, g *check.Layers, value int) *Table {
	_, domain := g.Domain(w, numeration.Base(2))
	t := &Table{space: newSpace(g), fitted: map[*numeration.System]int{}}
	for i, of := range g.List {
		l := &layer{domain: domain[i]}
		for range value + 1 {
			l.listings = append(l.listings, &listing{offset: t.offsetOf(g, of)})
		}
		t.layers = append(t.layers, l)
	}
	for i, of := range g.List {
		for _, moves := range of.Moves {
			if moves.Filter == nil {
				t.connect(t.layers[i], moves)
			} else {
				t.connectFiltered(w, t.layers[i], moves)
			}
		}
	}
	return t
}

// connect tells the listings of each value of some moves from a layer.
func (t *Table) connect(from *layer, moves check.Moves) {
	targets := t.layers[moves.To].listings
	for _, family := range t.strands(moves.Family) {
		if asRay := t.rayOf(family); asRay != nil {
			for value, l := range from.listings {
				own := *asRay
				own.attach(l, &t.space)
				targets[value].rays = append(targets[value].rays, &own)
			}
			continue
		}
		reach := reachOf(family, t.weights)
		for value, l := range from.listings {
			found := newPredecessors(family, &t.space, reach)
			l.moves, targets[value].arrivals = append(l.moves, found), append(targets[value].arrivals, found)
		}
	}
}

// connectFiltered is connect for moves with a filter, which are tried target by target.
func (t *Table) connectFiltered(w *automaton.Work, from *layer, moves check.Moves) {
	const largestEntry = 1 << 24
	passes := logic.Build(w, numeration.Base(2), moves.Filter, 2*len(t.weights)).Tester(largestEntry)
	var move []int
	for value, l := range from.listings {
		targets := t.layers[moves.To].listings[value]
		l.filtered = append(l.filtered, func(position []int) bool {
			return slices.ContainsFunc(targets.positions, func(target []int) bool {
				move = append(append(move[:0], position...), target...)
				return moves.Holds(move) && passes(move)
			})
		})
	}
}

// Cover extends the table until it has the positions whose free entries are below a bound,
// and some more for a guess to predict. If it is stopped, it keeps whole sizes.
func (t *Table) Cover(job *limits.Job, bound int) error {
	sizes := linear.Total(t.weights)*(bound+bound/8) + t.layers[len(t.layers)-1].listings[0].offset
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

// extend lists a layer's positions of the next size, unless it has them from before the table was stopped.
func (t *Table) extend(job *limits.Job, l *layer, inDomain func([]int) bool, marks *marks) error {
	size, found := t.sizes-l.listings[0].offset, make([][][]int, len(l.listings))
	for line := range t.linesOf(size) {
		if err := job.Stopped(); err != nil {
			return err
		}
		marks.listed = marks.listed[:0]
		for value, listing := range l.listings {
			found[value] = listing.decide(line, inDomain, marks, found[value])
		}
	}
	for value, listing := range l.listings {
		if last := len(listing.positions) - 1; last >= 0 && linear.Dot(t.weights, listing.positions[last]) == size {
			continue
		}
		if err := listing.add(job, found[value], size, &t.space); err != nil {
			return err
		}
	}
	return nil
}

// marks is room for the cells of a line: those that have a lower value, in order, and those that have a move to the one in hand.
type marks struct {
	listed []int
	movers
}

// decide appends to found the positions of a line that belong in the listing.
func (l *listing) decide(on line, inDomain func([]int) bool, marks *marks, found [][]int) [][]int {
	l.barUpTo(on.size)
	marks.spans = marks.spans[:0]
	for _, moves := range l.moves {
		marks.spans = moves.find(on, marks.spans)
	}
	marks.mark(on.cells)
	lower := marks.listed
	for cell := 0; cell < on.cells; cell++ {
		if next := marks.skip(l.nextOpen(on, cell)); next > cell {
			cell = next - 1
			continue
		}
		if _, listed := slices.BinarySearch(lower, cell); listed {
			continue
		}
		position := on.at(cell)
		if inDomain(position) && !slices.ContainsFunc(l.filtered, func(leads func([]int) bool) bool { return leads(position) }) {
			found, marks.listed = append(found, position), append(marks.listed, cell)
		}
	}
	slices.Sort(marks.listed)
	return found
}

func (l *listing) add(job *limits.Job, positions [][]int, size int, s *space) (err error) {
	l.positions, err = limits.Grow(job, "this table", l.positions, len(positions), limits.Bytes(64+64*len(l.arrivals)))
	if err != nil {
		return err
	}
	l.positions = append(l.positions, positions...)
	for _, r := range l.rays {
		for _, position := range positions {
			r.add(position, size, s)
		}
	}
	for _, moves := range l.arrivals {
		for _, position := range positions {
			moves.add(position, size)
		}
	}
	return nil
}
