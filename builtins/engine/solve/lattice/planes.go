package lattice

import (
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// A planeTable holds the Grundy values of a game of rays on three heaps or more. Like a grid it
// keeps a bitset for each line. But the heaps are small here, and so are the values, so it keeps
// the same word of all the bitsets together, in a plane. The lines through a row then lie
// side by side, and one tight loop for each ray reads or writes them all.
type planeTable struct {
	box
	solver  *solver
	values  []uint16
	invalid mex.Set // as in a grid

	// across numbers the lines of the rays that lead to other rows, one ray after another. There are so many lines.
	across []lineNumbering
	lines  int
	along  bool // any amount may be taken from the last heap
	planes [][]uint64

	// Of the row in hand: its first line for each ray, the union of its lines for the first few
	// planes, the values that it has so far, and the plane and the bit of each.
	starts      []int
	unions      [][]uint64
	seen        []uint64
	plane, mask []uint64
}

// planesSuit reports whether the only ray within a row is the whole row, and the planes can be neither many nor large.
func planesSuit(rays [][]int, bounds game.Heaps) bool {
	const mostTokens = 2000
	last := len(bounds) - 1
	skips := func(ray []int) bool { return pivotOf(ray) == last && ray[last] > 1 }
	return last > 1 && bounds.Tokens() <= mostTokens && !slices.ContainsFunc(rays, skips) &&
		countAllLines(rays, bounds)*float64(bounds.Tokens()/8+8) < max(1e6, 8*bounds.Positions())
}

func newPlaneTable(job *limits.Job, s *solver, bounds game.Heaps) (valueGrid, error) {
	if err := job.Reserve("this table", limits.Bytes(2*bounds.Positions())); err != nil {
		return nil, err
	}
	last := len(bounds) - 1
	t := &planeTable{box: newBox(bounds), solver: s, plane: make([]uint64, bounds[last]+1), mask: make([]uint64, bounds[last]+1)}
	for _, ray := range s.raysWithin(bounds) {
		if pivotOf(ray) == last {
			t.along = true
			continue
		}
		lines := numberLines(ray, bounds)
		lines.origin += t.lines
		t.across, t.lines = append(t.across, lines), t.lines+lines.count
	}
	t.values, t.starts, t.seen = make([]uint16, 0, t.size), make([]int, len(t.across)), make([]uint64, bounds.Tokens()/64+2)
	return t, nil
}

func (t *planeTable) visited() int { return len(t.values) }

func (t *planeTable) at(heaps game.Heaps) int { return valueAt(t.values, t.invalid, t.index(heaps)) }

func (t *planeTable) fill(job *limits.Job) (err error) {
	if t.solver.Valid != nil && t.invalid == nil {
		if t.invalid, err = t.solver.invalidWithin(job, &t.box); err != nil {
			return err
		}
	}
	task := job.Begin("values", t.size)
	defer task.End()
	prefix := t.position(len(t.values), nil)[:len(t.bounds)-1]
	for rows := 0; len(t.values) < t.size && err == nil; rows++ {
		for i := range t.across {
			t.starts[i] = t.across[i].through(prefix)
		}
		if err = t.fillRow(job); err == nil && rows%256 == 0 {
			err = task.Step(len(t.values))
		}
		game.Next(prefix, t.bounds)
	}
	return err
}

func (t *planeTable) fillRow(job *limits.Job) error {
	first, seen := len(t.values), t.seen
	row := t.values[first : first+len(t.plane)]
	plane, mask := t.plane[:len(row)], t.mask[:len(row)]
	clear(seen)
	for y, united, full := 0, 0, 0; y < len(row); y++ {
		if t.invalid.Has(first + y) {
			plane[y], mask[y] = 0, 0
			continue
		}
		word, free := full-1, uint64(0)
		for free == 0 {
			if word++; word == united {
				if err := t.unite(job, word); err != nil {
					return err
				}
				united++
			}
			free = ^(t.unions[word][y] | seen[word])
		}
		row[y], plane[y], mask[y] = uint16(64*word+bits.TrailingZeros64(free)), uint64(word), free&-free
		if t.along {
			for seen[word] |= free & -free; seen[full] == allBits; {
				full++
			}
		}
	}
	for i := 0; i < len(t.starts) && len(t.planes) > 0; i++ {
		for y, planes, start := 0, t.planes, t.starts[i]; y < len(mask); y++ {
			planes[plane[y]][start+y] |= mask[y]
		}
	}
	t.values = t.values[:first+len(row)]
	return nil
}

// unite works out the union of the row's lines in one plane, which may be new.
func (t *planeTable) unite(job *limits.Job, word int) error {
	if word == len(t.planes) {
		if err := job.Reserve("this table", 8*limits.Bytes(t.lines)); err != nil {
			return err
		}
		t.planes, t.unions = append(t.planes, make([]uint64, t.lines)), append(t.unions, make([]uint64, len(t.plane)))
	}
	union := t.unions[word]
	clear(union)
	for _, start := range t.starts {
		for y, line := range t.planes[word][start:][:len(union)] {
			union[y] |= line
		}
	}
	return nil
}
