package lattice

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A rayLines numbers the lines that a ray (a, b) draws through a box of two
// heaps. Two positions are on one line just if the ray leads from one to the
// other, and the number of the line through (x, y) is ofRow(x) + ofColumn(y).
type rayLines struct{ a, b, steps, span int }

func newRayLines(ray []int, bounds game.Heaps) rayLines {
	l := rayLines{a: ray[0], b: ray[1], span: bounds[0] + 1}
	if l.a > 0 {
		l.steps = bounds[0] / l.a
		l.span = bounds[1] + 1 + l.steps*l.b
	}
	return l
}

// countLines is the count of newRayLines, without overflow.
func countLines(ray []int, bounds game.Heaps) float64 {
	return float64(ray[0])*float64(bounds[1]+1) + float64(ray[1])*float64(bounds[0]+1)
}

func (l rayLines) count() int {
	if l.a == 0 {
		return l.span * l.b
	}
	return l.span * l.a
}

func (l rayLines) ofRow(x int) int {
	if l.a == 0 {
		return x * l.b
	}
	return x%l.a*l.span + (l.steps-x/l.a)*l.b
}

func (l rayLines) ofColumn(y int) int {
	if l.a == 0 {
		return y % l.b
	}
	return y
}

// A lineSet finds the P-positions of a two-heap game of rays with no table of
// cells. A position is lost just if none of its lines holds a P-position yet, so
// each row's are found by leaping from one ray's next free line to another's.
type lineSet struct {
	bounds game.Heaps
	rays   [][]int
	misere bool

	lines []rayLines // of the rays that cross rows
	free  [][]int32  // for each line, itself if it is free, or else a later one
	along []int      // the amounts of the rays that stay in a row

	ys   []int32 // the second heaps of the P-positions, row by row
	ends []int32 // where each finished row ends in ys
}

func totalLines(rays [][]int, bounds game.Heaps) (count float64) {
	for _, ray := range rays {
		count += countLines(ray, bounds)
	}
	return count
}

// linesSuit reports whether the lines take less memory than a sieve would, or little anyway.
func linesSuit(rays [][]int, bounds game.Heaps) bool {
	return len(rays) > 0 && totalLines(rays, bounds) < max(1e4, bounds.Positions()/32)
}

func newLineSet(job *limits.Job, r *game.Ruleset, rays [][]int, bounds game.Heaps) (lostSet, error) {
	count := totalLines(rays, bounds)
	if err := job.Reserve("this table", limits.Bytes(8*count)); err != nil {
		return nil, err
	}
	if count > math.MaxInt32 {
		return nil, &limits.LimitError{Message: "this table has more lines than the limit of 2^31"}
	}
	set := &lineSet{bounds: bounds, rays: rays, misere: r.Misere, ends: make([]int32, 0, bounds[0]+1)}
	for _, ray := range rays {
		if ray[0] == 0 {
			set.along = append(set.along, ray[1])
			continue
		}
		lines := newRayLines(ray, bounds)
		free := make([]int32, lines.count()+1)
		for i := range free {
			free[i] = int32(i)
		}
		set.lines, set.free = append(set.lines, lines), append(set.free, free)
	}
	return set, nil
}

func (l *lineSet) row(x int) []int32 {
	if x == 0 {
		return l.ys[:l.ends[0]]
	}
	return l.ys[l.ends[x-1]:l.ends[x]]
}

func (l *lineSet) has(heaps game.Heaps) bool {
	_, found := slices.BinarySearch(l.row(heaps[0]), int32(heaps[1]))
	return found
}

func (l *lineSet) each(bounds game.Heaps, visit func(game.Heaps) bool) {
	heaps := make(game.Heaps, 2)
	for heaps[0] = 0; heaps[0] <= bounds[0]; heaps[0]++ {
		for _, y := range l.row(heaps[0]) {
			heaps[1] = int(y)
			if heaps[1] <= bounds[1] && !visit(heaps) {
				return
			}
		}
	}
}

func (l *lineSet) fill(job *limits.Job) error {
	task := job.Begin("P-positions", l.bounds[0])
	defer task.End()
	offsets := make([]int, len(l.lines))
	for x := len(l.ends); x <= l.bounds[0]; x++ {
		if x%64 == 0 {
			if err := task.Step(x); err != nil {
				return err
			}
		}
		for i, lines := range l.lines {
			offsets[i] = lines.ofRow(x)
		}
		l.fillRow(x, offsets)
		l.ends = append(l.ends, int32(len(l.ys)))
	}
	return nil
}

func (l *lineSet) fillRow(x int, offsets []int) {
	start := len(l.ys)
	for y := l.nextFree(offsets, 0); y <= l.bounds[1]; y = l.nextFree(offsets, y+1) {
		if l.movesAlong(l.ys[start:], y) || l.misere && l.stuck(x, y) {
			continue
		}
		l.ys = append(l.ys, int32(y))
		for i, offset := range offsets {
			l.free[i][offset+y]++
		}
		if slices.Contains(l.along, len(l.ys)-start) { // every line of that ray in this row is taken
			return
		}
	}
}

func (l *lineSet) movesAlong(lost []int32, y int) bool {
	for _, amount := range l.along {
		for _, earlier := range lost {
			if (y-int(earlier))%amount == 0 {
				return true
			}
		}
	}
	return false
}

func (l *lineSet) stuck(x, y int) bool {
	return !slices.ContainsFunc(l.rays, func(ray []int) bool { return ray[0] <= x && ray[1] <= y })
}

// nextFree returns the first column from y on whose lines across rows are all free.
func (l *lineSet) nextFree(offsets []int, y int) int {
	for i, agreed := 0, 0; agreed < len(offsets) && y <= l.bounds[1]; i = (i + 1) % len(offsets) {
		free, line := l.free[i], int32(offsets[i]+y)
		for free[line] != line {
			free[line] = free[free[line]] // halve the path for the next search
			line = free[line]
		}
		agreed++
		if int(line) != offsets[i]+y {
			y, agreed = int(line)-offsets[i], 1
		}
	}
	return y
}
