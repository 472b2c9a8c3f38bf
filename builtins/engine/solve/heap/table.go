package heap

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/mex"
	"nimlab/builtins/engine/solve/octal"
)

const (
	// denseHeaps is how far a table of a moves function is extended without trying sparseValue.
	denseHeaps = 1 << 16
	// proofEffort and proofHeaps bound the unasked look for a period: a few seconds' work.
	proofEffort = 4e9
	proofHeaps  = 1 << 26
)

// singleHeaps works out one entry for each size of heap, and keeps them.
type singleHeaps struct {
	*game.Ruleset
	heaps  *heapTable
	sparse map[int]int // the entries of heaps too large for the table
	splits bool        // the moves function has been seen to split a heap
}

func newSingleHeaps(rules *game.Ruleset) *singleHeaps { return &singleHeaps{Ruleset: rules} }

func (s *singleHeaps) Effort(job *limits.Job, p *game.Position) method.Effort {
	largest, quick := slices.Max(p.Heaps), 100_000.0
	if s.Moves != nil || s.Octal.Splits() {
		quick = 1000
	}
	return method.EffortOf(job, float64(largest), quick, s.table().bytes(largest))
}

func (s *singleHeaps) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if err := method.ReserveTable(job, bounds, what); err != nil {
		return err
	}
	return s.cover(job, slices.Max(bounds))
}

func (s *singleHeaps) Visited() int { return s.table().length() + len(s.sparse) }

// A heapTable holds the Grundy values of single heaps or, in misère play, 0 for
// a loss and 1 for a win.
type heapTable struct {
	narrow []uint16
	wide   []uint32 // in place of narrow, where values have no small bound
	isWide bool
	octal  *octal.Engine
	effort float64 // options looked at, besides those of the engine

	// Once period is not 0, the values repeat from preperiod on, and the heaps
	// up to provedBy prove it.
	period, preperiod, provedBy int
}

func (s *singleHeaps) table() *heapTable {
	if s.heaps == nil {
		s.heaps = &heapTable{isWide: s.Moves != nil || len(s.Amounts) >= math.MaxUint16}
		if s.Octal.Splits() {
			s.heaps.octal = octal.NewEngine(&s.Shape)
		}
	}
	return s.heaps
}

func (t *heapTable) length() int { return len(t.narrow) + len(t.wide) }

func (t *heapTable) covers(heap int) bool { return t.period > 0 || heap < t.length() }

func (t *heapTable) at(heap int) int {
	if heap >= t.length() {
		heap = t.preperiod + (heap-t.preperiod)%t.period
	}
	if t.isWide {
		return int(t.wide[heap])
	}
	return int(t.narrow[heap])
}

func (t *heapTable) bytes(heaps int) limits.Bytes {
	if t.isWide {
		return 4 * limits.Bytes(heaps)
	}
	return 2 * limits.Bytes(heaps)
}

// reserve makes room for at least need heaps, and for want if that is not much more.
func (t *heapTable) reserve(job *limits.Job, need, want int) error {
	room := cap(t.narrow) + cap(t.wide)
	if need <= room {
		return nil
	}
	room = max(need, min(want, 4*need), room+room/8)
	if job.Reserve("this table", t.bytes(room)) != nil {
		room = need
	}
	if err := job.Reserve("this table", t.bytes(room)); err != nil {
		return err
	}
	if t.isWide {
		t.wide = append(make([]uint32, 0, room), t.wide...)
	} else {
		t.narrow = append(make([]uint16, 0, room), t.narrow...)
	}
	return nil
}

// heapValue returns the table's entry for a heap.
func (s *singleHeaps) heapValue(job *limits.Job, heap int) (int, error) {
	t := s.table()
	if !t.covers(heap) {
		if s.Moves != nil && heap > t.length()+denseHeaps {
			if value, err := s.sparseValue(job, heap); !errors.Is(err, errDense) {
				return value, err
			}
		}
		if err := s.cover(job, heap); err != nil {
			return 0, err
		}
	}
	return t.at(heap), nil
}

// cover makes the table answer for a heap, by reaching it or by proving a period.
func (s *singleHeaps) cover(job *limits.Job, heap int) error {
	t := s.table()
	if t.covers(heap) {
		return nil
	}
	tooLarge := job.Reserve("this table", t.bytes(heap+1))
	if tooLarge == nil {
		return s.extend(job, heap, math.Inf(1))
	}
	if noTheorem(s.Ruleset) != "" || slices.Max(append([]int{0}, s.Amounts...)) > proofHeaps {
		return tooLarge
	}
	err := s.extend(job, min(heap, proofHeaps), proofEffort)
	if t.covers(heap) {
		return err
	}
	err = cmp.Or(err, job.Stopped())
	if err != nil && !job.Refused(err) {
		return err
	}
	return fmt.Errorf("no period is proved by heap %d (r:period can look further), and %w", t.length()-1, tooLarge)
}

// extend computes up to heap last, but stops once it has proved a period or spent its effort.
func (s *singleHeaps) extend(job *limits.Job, last int, effort float64) error {
	t, provable := s.table(), noTheorem(s.Ruleset) == ""
	task := job.Begin("heap values", last)
	defer task.End()
	for !t.covers(last) && t.effort+t.octal.Spent() < effort {
		next := last
		if provable {
			next = min(last, t.length()+t.length()/8+32)
		}
		err := t.reserve(job, next+1, last+1)
		if err == nil && t.octal != nil {
			t.narrow, err = t.octal.Extend(task, t.narrow, next)
		} else if err == nil {
			err = s.extendPlainly(job, task, next)
		}
		if err != nil {
			return err
		}
		if provable {
			s.prove()
		}
	}
	return nil
}

// extendPlainly takes each heap's value from its moves.
func (s *singleHeaps) extendPlainly(job *limits.Job, task *limits.Task, last int) error {
	t := s.table()
	var seen mex.Set
	var heap, moves int
	visit := func(m game.HeapMove) bool {
		moves++
		seen.Add(t.after(heap, m))
		return !s.spoils(m)
	}
	for heap = t.length(); heap <= last; heap++ {
		if heap%256 == 0 || s.Moves != nil {
			if err := task.Step(heap); err != nil {
				return err
			}
		}
		moves = 0
		if err := s.EachHeapMove(job, heap, game.AnyCount, visit); err != nil {
			return err
		}
		if s.splits {
			return method.ErrDeclined
		}
		value := s.entry(seen.Take(), moves)
		t.effort += float64(8 * (moves + 4))
		if t.isWide {
			t.wide = append(t.wide, uint32(value))
		} else {
			t.narrow = append(t.narrow, uint16(value))
		}
	}
	return nil
}

// spoils reports, and notes, that a move splits a heap where sums do not follow XOR.
func (s *singleHeaps) spoils(m game.HeapMove) bool {
	s.splits = s.splits || m.Parts != nil && (s.Misere || s.Largest)
	return s.splits
}

// entry is what the table holds for a heap with so many moves, whose entries have some mex.
func (s *singleHeaps) entry(least, moves int) int {
	if s.Misere && (least > 0 || moves == 0) {
		return 1
	}
	return least
}

// after returns the value of what a move leaves of a heap.
func (t *heapTable) after(heap int, m game.HeapMove) (value int) {
	if m.Parts == nil {
		return t.at(heap - m.Count)
	}
	for _, part := range m.Parts {
		value ^= t.at(part)
	}
	return value
}
