package lattice

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/symmetry"
)

// A stripTable holds the Grundy values of a two-heap game of rays. Like a grid it
// keeps a bitset for each line, but it works in strips of columns, so that the
// bitsets in use stay in the cache and each core can take a strip.
//
// A move never raises a heap, so a position depends only on those in its own or an
// earlier row and column. A strip can therefore fill a row as soon as the strip to
// its left has. Two strips never use one line at the same time, because the right
// one is then in an earlier row, and no line runs up and to the left.
//
// If the rays are their own mirror image, only x <= y is computed. The part of a
// line below the diagonal is then the mirror image of another line, and the two share a bitset.
type stripTable struct {
	bounds    game.Heaps
	symmetric bool
	values    []uint16

	// The line of ray i through (x, y) is rows[i][x] + columns[i][y].
	rows, columns [][]int32
	words         int
	sets          []uint64
	full          []int32

	taken    atomic.Int64 // strips that are done or in hand
	progress []progress
}

// progress counts the finished rows of a strip, on a cache line of its own.
type progress struct {
	rows atomic.Int64
	_    [56]byte
}

const stripWidth = 32

// stripWords is the length of a line's bitset. It is odd, so that the bitsets do not share cache sets.
func stripWords(bounds game.Heaps) int { return bounds.Tokens()/64 + 8 | 1 }

// stripsSuit reports whether values fit 16 bits and the bitsets do not dwarf them.
func stripsSuit(rays [][]int, bounds game.Heaps) bool {
	return len(rays) > 0 && bounds.Tokens() < 1<<16 &&
		countAllLines(rays, bounds)*float64(8*stripWords(bounds)) < max(1e6, 8*bounds.Positions())
}

func newStripTable(job *limits.Job, rays [][]int, bounds game.Heaps) (valueTable, error) {
	t := &stripTable{bounds: bounds, words: stripWords(bounds)}
	t.symmetric = symmetry.OfVectors(rays)
	span := bounds
	if t.symmetric {
		t.bounds = game.Heaps{slices.Min(bounds), slices.Max(bounds)}
		span = game.Heaps{t.bounds[1], t.bounds[1]}
	}
	count := 0
	for i, ray := range rays {
		isMirror := func(other []int) bool { return other[0] == ray[1] && other[1] == ray[0] }
		if twin := slices.IndexFunc(rays[:i], isMirror); t.symmetric && twin >= 0 {
			t.rows, t.columns = append(t.rows, t.columns[twin]), append(t.columns, t.rows[twin])
			continue
		}
		lines := numberLines(ray, span)
		rows, columns := make([]int32, span[0]+1), make([]int32, span[1]+1)
		for x := range rows {
			rows[x] = int32(count + lines.through([]int{x, 0}))
		}
		for y := range columns {
			columns[y] = int32(lines.through([]int{0, y}) - lines.through([]int{0, 0}))
		}
		t.rows, t.columns, count = append(t.rows, rows), append(t.columns, columns), count+lines.count
	}
	if err := job.Reserve("this table", limits.Bytes(2*bounds.Positions())+limits.Bytes(8*count*t.words)); err != nil {
		return nil, err
	}
	t.values, t.sets, t.full = make([]uint16, int(bounds.Positions())), make([]uint64, count*t.words), make([]int32, count)
	t.progress = make([]progress, t.bounds[1]/stripWidth+1)
	return t, nil
}

// cell returns the index of a position in values, where each strip's are stored together.
func (t *stripTable) cell(x, y int) int {
	first := y / stripWidth * stripWidth
	return first*(t.bounds[0]+1) + x*min(stripWidth, t.bounds[1]+1-first) + y - first
}

func (t *stripTable) visited() int {
	columns := min(int(t.taken.Load())*stripWidth, t.bounds[1]+1)
	if !t.symmetric {
		return columns * (t.bounds[0] + 1)
	}
	rows := min(columns, t.bounds[0]+1)
	return rows*columns - rows*(rows-1)/2
}

func (t *stripTable) at(heaps game.Heaps) int {
	x, y := heaps[0], heaps[1]
	if t.symmetric && x > y {
		x, y = y, x
	}
	return int(t.values[t.cell(x, y)])
}

func (t *stripTable) fill(job *limits.Job) error {
	task := job.Begin("values", len(t.progress))
	defer task.End()
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(t.progress)/4+1) {
		wg.Go(func() {
			for task.Step(int(t.taken.Load())) == nil { // a strip in hand is always finished
				strip := int(t.taken.Add(1)) - 1
				if strip >= len(t.progress) {
					return
				}
				t.fillStrip(strip)
			}
		})
	}
	wg.Wait()
	if int(t.taken.Load()) < len(t.progress) {
		return job.Stopped()
	}
	return nil
}

// fillStrip computes one strip, and waits whenever it catches up with the one to its left.
func (t *stripTable) fillStrip(strip int) {
	const batch = 32         // rows between two looks at the neighbouring strips
	const finished = 1 << 40 // more rows than any strip has
	first, last := strip*stripWidth, min(t.bounds[1], (strip+1)*stripWidth-1)
	lines, sets := make([]int32, len(t.rows)), make([][]uint64, len(t.rows))
	for x := 0; x <= t.bounds[0] && (x <= last || !t.symmetric); x++ {
		if x%batch == 0 {
			t.progress[strip].rows.Store(int64(x))
			for strip > 0 && t.progress[strip-1].rows.Load() < int64(x+batch) {
				runtime.Gosched()
			}
		}
		from := first
		if t.symmetric {
			from = max(first, x)
		}
		values := t.values[t.cell(x, from):][:last+1-from]
		if len(lines) == 3 {
			t.fillThree(x, from, values)
		} else {
			t.fillAny(x, from, values, lines, sets)
		}
	}
	for strip > 0 && t.progress[strip-1].rows.Load() < finished {
		runtime.Gosched()
	}
	t.progress[strip].rows.Store(finished)
}

// fillAny computes values, which stand in row x from column y on.
func (t *stripTable) fillAny(x, y int, values []uint16, lines []int32, sets [][]uint64) {
	for j := range values {
		var word int32
		for i := range lines {
			lines[i] = t.rows[i][x] + t.columns[i][y+j]
			sets[i], word = t.sets[int(lines[i])*t.words:], max(word, t.full[lines[i]])
		}
		value := firstUnseen(sets, int(word))
		values[j] = uint16(value)
		for i, line := range lines {
			addToLine(sets[i], &t.full[line], value)
		}
	}
}

// fillThree is fillAny, unrolled for three rays.
func (t *stripTable) fillThree(x, y int, values []uint16) {
	rowA, rowB, rowC := t.rows[0][x], t.rows[1][x], t.rows[2][x]
	n, words := len(values), t.words
	columnsA, columnsB, columnsC := t.columns[0][y:][:n], t.columns[1][y:][:n], t.columns[2][y:][:n]
	for j := range values {
		lineA, lineB, lineC := int(rowA+columnsA[j]), int(rowB+columnsB[j]), int(rowC+columnsC[j])
		a, b, c := t.sets[lineA*words:][:words], t.sets[lineB*words:][:words], t.sets[lineC*words:][:words]
		word := uint(max(t.full[lineA], t.full[lineB], t.full[lineC]))
		for a[word]|b[word]|c[word] == allBits {
			word++
		}
		value := int(64*word) + bits.TrailingZeros64(^(a[word] | b[word] | c[word]))
		values[j] = uint16(value)
		addToLine(a, &t.full[lineA], value)
		addToLine(b, &t.full[lineB], value)
		addToLine(c, &t.full[lineC], value)
	}
}
