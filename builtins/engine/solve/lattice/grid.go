package lattice

import (
	"math/bits"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// A valueBox holds the Grundy values of a box, as far as they are known.
type valueBox[T uint16 | uint32] struct {
	vectorBox
	values  []T
	invalid mex.Set // the positions that a valid hook refuses
}

func newValueBox[T uint16 | uint32](job *limits.Job, s *solver, bounds game.Heaps) (b valueBox[T], err error) {
	b.vectorBox, err = newVectorBox(job, s, bounds)
	if err == nil && s.Valid != nil {
		b.invalid, err = s.invalidWithin(job, &b.box)
	}
	if err == nil {
		b.values = make([]T, 0, b.size)
	}
	return b, err
}

func (b *valueBox[T]) visited() int { return len(b.values) }

func (b *valueBox[T]) at(heaps game.Heaps) int {
	if index := b.index(heaps); !b.invalid.Has(index) {
		return int(b.values[index])
	}
	return noValue
}

// A grid holds the Grundy values of any vector game, and computes them in
// lexicographic order. The moves along a ray lead to just the earlier positions of
// one line. So each line keeps a bitset of the values on it so far, and a ray costs
// a few words a position and not a look at every move. Other moves are looked up.
type grid[T uint16 | uint32] struct {
	valueBox[T]
	none  int // stands for the value of an invalid position, and is above all others
	words int // in a bitset
	rays  []gridRay
}

// A gridRay is a ray with the bitsets of its lines. One step of it leads stride
// positions back, so the numbers of a line's positions agree modulo stride. Lines that
// share a remainder come one after another, and so stride bitsets serve for all.
type gridRay struct {
	vector []int
	gate   int // the heap that must be a largest, or noGate
	stride int
	slot   int      // the position's number modulo stride
	sets   []uint64 // nil for a short ray, whose moves are looked up
	full   []int32  // for each bitset, the words before this one have every bit set
}

// shortRay is the number of steps up to which looking them up is cheaper than a bitset.
const shortRay = 24

func newGrid[T uint16 | uint32](job *limits.Job, s *solver, bounds game.Heaps) (_ valueTable, err error) {
	size := s.testBytes(bounds) + limits.Bytes(bounds.Positions())*limits.Bytes(bits.Len64(uint64(^T(0)))/8)
	if err := job.Reserve("this table", size); err != nil {
		return nil, err
	}
	g := &grid[T]{none: bounds.Tokens() + 1, words: bounds.Tokens()/64 + 2}
	numbers, gates := newBox(bounds), s.gatedBy(bounds)
	for i, ray := range s.raysWithin(bounds) {
		g.rays = append(g.rays, gridRay{vector: ray, gate: gates[i], stride: numbers.index(ray)})
		if game.Reach(bounds, ray) > shortRay {
			size += limits.Bytes(numbers.index(ray)) * limits.Bytes(8*g.words)
		}
	}
	if err := job.Reserve("this table", size); err != nil {
		return nil, err
	}
	for i := range g.rays {
		ray := &g.rays[i]
		if game.Reach(bounds, ray.vector) > shortRay {
			ray.sets, ray.full = make([]uint64, ray.stride*g.words), make([]int32, ray.stride)
		}
	}
	g.valueBox, err = newValueBox[T](job, s, bounds)
	return g, err
}

func (g *grid[T]) fill(job *limits.Job) error {
	task := job.Begin("values", g.size)
	defer task.End()
	seen := marks{set: make([]uint64, g.words)}
	var sets [][]uint64
	for heaps := g.position(len(g.values), nil); len(g.values) < g.size; game.Next(heaps, g.bounds) {
		if len(g.values)%256 == 0 {
			if err := task.Step(len(g.values)); err != nil {
				return err
			}
		}
		if err := g.lookUp(job, heaps, &seen); err != nil {
			return err
		}
		var word int
		sets, word = g.linesAt(heaps, append(sets[:0], seen.set))
		value := firstUnseen(sets, word)
		seen.clear()
		if g.invalid.Has(len(g.values)) {
			value = g.none
		}
		g.values = append(g.values, T(value))
		g.note(value)
	}
	return nil
}

// marks is a bitset that is cheap to clear.
type marks struct {
	set     []uint64
	touched []int
}

func (m *marks) add(value int) {
	if m.set[value/64] == 0 {
		m.touched = append(m.touched, value/64)
	}
	m.set[value/64] |= 1 << (value % 64)
}

func (m *marks) clear() {
	for _, word := range m.touched {
		m.set[word] = 0
	}
	m.touched = m.touched[:0]
}

// lookUp marks the values that the next position reaches by moves without a bitset.
func (g *grid[T]) lookUp(job *limits.Job, heaps game.Heaps, seen *marks) error {
	here := len(g.values)
	for i := range g.rays {
		if ray := &g.rays[i]; ray.sets == nil && g.applies(ray, heaps) {
			for times := game.Reach(heaps, ray.vector); times > 0; times-- {
				seen.add(int(g.values[here-times*ray.stride]))
			}
		}
	}
	for i := range g.rows {
		if row := &g.rows[i]; within(row.prefix, heaps) {
			row.each(heaps[len(heaps)-1], func(amount int) { seen.add(int(g.values[here-row.back-amount])) })
		}
	}
	return g.solver.eachTake(job, heaps, func(heap, count int) bool {
		seen.add(int(g.values[here-count*g.strides[heap]]))
		return true
	})
}

// applies reports whether a ray may be used from a position, which from = "largest" can forbid.
func (g *grid[T]) applies(ray *gridRay, heaps game.Heaps) bool {
	return ray.gate == noGate || g.solver.Movable(heaps, ray.gate)
}

// linesAt appends the bitsets of the next position's lines to sets, and returns
// the first word in which a value can be missing from them.
func (g *grid[T]) linesAt(heaps game.Heaps, sets [][]uint64) (_ [][]uint64, word int) {
	for i := range g.rays {
		ray := &g.rays[i]
		if ray.sets == nil {
			continue
		}
		set := ray.sets[ray.slot*g.words:][:g.words]
		if !within(ray.vector, heaps) { // a line begins here
			clear(set)
			ray.full[ray.slot] = 0
		} else if g.applies(ray, heaps) {
			sets, word = append(sets, set), max(word, int(ray.full[ray.slot]))
		}
	}
	return sets, word
}

// note adds the latest value to the bitsets of its lines, and moves on to the next position's.
func (g *grid[T]) note(value int) {
	for i := range g.rays {
		ray := &g.rays[i]
		if ray.sets != nil {
			addToLine(ray.sets[ray.slot*g.words:], &ray.full[ray.slot], value)
			ray.slot++
			if ray.slot == ray.stride {
				ray.slot = 0
			}
		}
	}
}

// addToLine puts a value into a line's bitset, and keeps full at its first word with a gap.
func addToLine(set []uint64, full *int32, value int) {
	word := set[uint(value)/64] | 1<<(uint(value)%64)
	set[uint(value)/64] = word
	if word == allBits {
		for set[*full] == allBits {
			*full++
		}
	}
}

// firstUnseen returns the least value, from a word on, that is in none of the sets.
func firstUnseen(sets [][]uint64, word int) int {
	for ; ; word++ {
		var seen uint64
		for _, set := range sets {
			seen |= set[word]
		}
		if seen != allBits {
			return 64*word + bits.TrailingZeros64(^seen)
		}
	}
}
