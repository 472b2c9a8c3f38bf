package lattice

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A stripTable holds the Grundy values of a two-heap game of rays. Like a grid it
// keeps a bitset for each line, but it works in strips of columns, so that the
// bitsets in use stay in the cache and each core can take a strip.
//
// Of two positions on one line, one is no larger in either heap. So any order
// will do that respects this, and a strip need only stay behind the one before it.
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

func stripWords(bounds game.Heaps) int { return bounds.Tokens()/64 + 8 | 1 }

// stripsSuit reports whether values fit 16 bits and the bitsets do not dwarf them.
func stripsSuit(rays [][]int, bounds game.Heaps) bool {
	return len(rays) > 0 && bounds.Tokens() < 1<<16 &&
		totalLines(rays, bounds)*float64(8*stripWords(bounds)) < max(1e6, 8*bounds.Positions())
}

func mirror(ray []int) []int { return []int{ray[1], ray[0]} }

func indexOfRay(rays [][]int, ray []int) int {
	return slices.IndexFunc(rays, func(other []int) bool { return slices.Equal(other, ray) })
}

func newStripTable(job *limits.Job, rays [][]int, bounds game.Heaps) (valueGrid, error) {
	p := &stripTable{bounds: bounds, words: stripWords(bounds)}
	p.symmetric = !slices.ContainsFunc(rays, func(ray []int) bool { return indexOfRay(rays, mirror(ray)) < 0 })
	span := bounds
	if p.symmetric {
		p.bounds = game.Heaps{slices.Min(bounds), slices.Max(bounds)}
		span = game.Heaps{p.bounds[1], p.bounds[1]}
	}
	count := 0
	for i, ray := range rays {
		if twin := indexOfRay(rays[:i], mirror(ray)); p.symmetric && twin >= 0 {
			p.rows, p.columns = append(p.rows, p.columns[twin]), append(p.columns, p.rows[twin])
			continue
		}
		lines := newRayLines(ray, span)
		rows, columns := make([]int32, span[0]+1), make([]int32, span[1]+1)
		for x := range rows {
			rows[x] = int32(count + lines.ofRow(x))
		}
		for y := range columns {
			columns[y] = int32(lines.ofColumn(y))
		}
		p.rows, p.columns, count = append(p.rows, rows), append(p.columns, columns), count+lines.count()
	}
	if err := job.Reserve("this table", limits.Bytes(2*bounds.Positions())+limits.Bytes(8*count*p.words)); err != nil {
		return nil, err
	}
	p.values, p.sets, p.full = make([]uint16, int(bounds.Positions())), make([]uint64, count*p.words), make([]int32, count)
	p.progress = make([]progress, p.bounds[1]/stripWidth+1)
	return p, nil
}

// cell places a strip's values together.
func (p *stripTable) cell(x, y int) int {
	first := y / stripWidth * stripWidth
	return first*(p.bounds[0]+1) + x*min(stripWidth, p.bounds[1]+1-first) + y - first
}

func (p *stripTable) at(heaps game.Heaps) int {
	x, y := heaps[0], heaps[1]
	if p.symmetric && x > y {
		x, y = y, x
	}
	return int(p.values[p.cell(x, y)])
}

func (p *stripTable) fill(job *limits.Job) error {
	task := job.Begin("values", len(p.progress))
	defer task.End()
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(p.progress)/4+1) {
		wg.Go(func() {
			for task.Step(int(p.taken.Load())) == nil { // a strip in hand is always finished
				strip := int(p.taken.Add(1)) - 1
				if strip >= len(p.progress) {
					return
				}
				p.fillStrip(strip)
			}
		})
	}
	wg.Wait()
	if int(p.taken.Load()) < len(p.progress) {
		return job.Stopped()
	}
	return nil
}

func (p *stripTable) fillStrip(strip int) {
	const batch = 32 // rows between two looks at the neighbouring strips
	first, last := strip*stripWidth, min(p.bounds[1], (strip+1)*stripWidth-1)
	lines, sets := make([]int32, len(p.rows)), make([][]uint64, len(p.rows))
	for x := 0; x <= p.bounds[0] && (x <= last || !p.symmetric); x++ {
		if x%batch == 0 {
			p.progress[strip].rows.Store(int64(x))
			for strip > 0 && p.progress[strip-1].rows.Load() < int64(x+batch) {
				runtime.Gosched()
			}
		}
		from := first
		if p.symmetric {
			from = max(first, x)
		}
		if values := p.values[p.cell(x, from):][:last+1-from]; len(lines) == 3 {
			p.fillThree(x, from, values)
		} else {
			p.fillAny(x, from, values, lines, sets)
		}
	}
	for strip > 0 && p.progress[strip-1].rows.Load() < 1<<40 {
		runtime.Gosched()
	}
	p.progress[strip].rows.Store(1 << 40)
}

// fillAny computes values, which stand in row x from column y on.
func (p *stripTable) fillAny(x, y int, values []uint16, lines []int32, sets [][]uint64) {
	for j := range values {
		var word int32
		for i := range lines {
			lines[i] = p.rows[i][x] + p.columns[i][y+j]
			sets[i], word = p.sets[int(lines[i])*p.words:], max(word, p.full[lines[i]])
		}
		value := firstUnseen(sets, int(word))
		values[j] = uint16(value)
		for i, line := range lines {
			addToLine(sets[i], &p.full[line], value)
		}
	}
}

// fillThree is fillAny, unrolled for three rays.
func (p *stripTable) fillThree(x, y int, values []uint16) {
	rowA, rowB, rowC := p.rows[0][x], p.rows[1][x], p.rows[2][x]
	n, words := len(values), p.words
	columnsA, columnsB, columnsC := p.columns[0][y:][:n], p.columns[1][y:][:n], p.columns[2][y:][:n]
	for j := range values {
		lineA, lineB, lineC := int(rowA+columnsA[j]), int(rowB+columnsB[j]), int(rowC+columnsC[j])
		a, b, c := p.sets[lineA*words:][:words], p.sets[lineB*words:][:words], p.sets[lineC*words:][:words]
		word := uint(max(p.full[lineA], p.full[lineB], p.full[lineC]))
		for a[word]|b[word]|c[word] == ^uint64(0) {
			word++
		}
		value := int(64*word) + bits.TrailingZeros64(^(a[word] | b[word] | c[word]))
		values[j] = uint16(value)
		addToLine(a, &p.full[lineA], value)
		addToLine(b, &p.full[lineB], value)
		addToLine(c, &p.full[lineC], value)
	}
}
