package lattice

import (
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A planeTable holds the Grundy values of a game of rays on three heaps or more. Like a grid it
// keeps a bitset for each line. But the heaps are small here, and so are the values, so it keeps
// the same word of all the bitsets together, in a plane. The lines through a row then lie
// side by side, and most planes are never made.
type planeTable struct {
	valueBox[uint16]

	// across numbers the lines of the rays that lead to other rows, one ray after another. There are so many lines.
	across []lineNumbering
	lines  int
	along  uint64 // all bits if any amount may be taken from the last heap, and else none
	planes [][]uint64

	// starts has the first line of the row in hand for each ray, and open is room for its positions.
	starts, open []int
}

// planesSuit reports whether the only ray within a row is the whole row, and the planes can be neither many nor large.
func planesSuit(rays [][]int, bounds game.Heaps) bool {
	const mostTokens = 2000
	last := len(bounds) - 1
	skips := func(ray []int) bool { return pivotOf(ray) == last && ray[last] > 1 }
	return last > 1 && bounds.Tokens() <= mostTokens && !slices.ContainsFunc(rays, skips) &&
		planeBytes(rays, bounds) < max(1e6, 8*bounds.Positions())
}

// planeBytes is the most that the planes can take, since no value exceeds the tokens.
func planeBytes(rays [][]int, bounds game.Heaps) float64 {
	return countAllLines(rays, bounds) * float64(bounds.Tokens()/8+8)
}

func newPlaneTable(job *limits.Job, s *solver, bounds game.Heaps) (_ valueTable, err error) {
	if err := job.Reserve("this table", limits.Bytes(2*bounds.Positions()+planeBytes(s.raysWithin(bounds), bounds))); err != nil {
		return nil, err
	}
	last := len(bounds) - 1
	t := &planeTable{open: make([]int, 0, bounds[last]+1)}
	for _, ray := range s.raysWithin(bounds) {
		if pivotOf(ray) == last {
			t.along = allBits
			continue
		}
		lines := numberLines(ray, bounds)
		lines.origin += t.lines
		t.across, t.lines = append(t.across, lines), t.lines+lines.count
	}
	t.starts = make([]int, len(t.across))
	t.valueBox, err = newValueBox[uint16](job, s, bounds)
	return t, err
}

func (t *planeTable) fill(job *limits.Job) (err error) {
	task := job.Begin("values", t.size)
	defer task.End()
	prefix := t.position(len(t.values), nil)[:len(t.bounds)-1]
	for rows := 0; len(t.values) < t.size && err == nil; rows++ {
		for i := range t.across {
			t.starts[i] = t.across[i].through(prefix)
		}
		if t.fillRow(); rows%256 == 0 {
			err = task.Step(len(t.values))
		}
		game.Next(prefix, t.bounds)
	}
	return err
}

// fillRow goes plane by plane, through the positions that the planes before have no value for.
func (t *planeTable) fillRow() {
	first, open := len(t.values), t.open[:0]
	row := t.values[first : first+cap(open)]
	for y := range row {
		if !t.invalid.Has(first + y) {
			open = append(open, y)
		}
	}
	for word := 0; len(open) > 0; word++ {
		if word == len(t.planes) {
			t.planes = append(t.planes, make([]uint64, t.lines))
		}
		open = t.assign(row, open, word)
	}
	t.values = t.values[:first+len(row)]
}

// assign gives each open position of a row the least value of one plane that it cannot move to, and returns those that can move to all.
func (t *planeTable) assign(row []uint16, open []int, word int) []int {
	plane, starts, along, inRow, left := t.planes[word], t.starts, t.along, uint64(0), open[:0]
	for _, y := range open {
		seen := inRow & along
		for _, start := range starts {
			seen |= plane[start+y]
		}
		if seen == allBits {
			left = append(left, y)
			continue
		}
		bit := ^seen & (seen + 1)
		for _, start := range starts {
			plane[start+y] |= bit
		}
		row[y], inRow = uint16(64*word+bits.TrailingZeros64(bit)), inRow|bit
	}
	return left
}
