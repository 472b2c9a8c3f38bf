package game

import (
	"cmp"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
)

// HeapMove is a move on one heap. Parts is nil unless it splits the heap, and
// then lists what is left, smaller first.
type HeapMove struct {
	Count int
	Parts []int
}

// Leaving returns the move that leaves some parts, of which any may be empty,
// in the place of a heap. Together they may hold more than it did: play still
// ends, since each is smaller.
func Leaving(heap int, parts []int) (HeapMove, error) {
	kept := slices.DeleteFunc(slices.Sorted(slices.Values(parts)), func(part int) bool { return part == 0 })
	m := HeapMove{Count: heap - Heaps(kept).Tokens()}
	switch {
	case len(kept) > MaxHeaps:
		return m, Heaps(kept).Check()
	case len(kept) > 0 && slices.Max(kept) >= heap:
		return m, fmt.Errorf("leaving %v does not shrink a heap of %d: each part must be smaller than the heap", Heaps(parts), heap)
	case len(kept) > 1:
		m.Parts = kept
	}
	return m, nil
}

func compareHeapMoves(a, b HeapMove) int {
	if order := cmp.Or(cmp.Compare(min(len(a.Parts), 1), min(len(b.Parts), 1)), cmp.Compare(a.Count, b.Count)); order != 0 {
		return order
	}
	return slices.Compare(a.Parts, b.Parts)
}

// MovesFunc lists the moves on a heap that is not empty.
type MovesFunc = func(job *limits.Job, heap int) ([]HeapMove, error)

// Remembered returns a function that gives list's moves in order, each once and
// without those that take more than the heap. It keeps recent answers, since a
// search asks about the same heaps again and again.
func Remembered(list MovesFunc) MovesFunc {
	const mostKept = 1 << 18
	answers, kept := map[int][]HeapMove{}, 0
	return func(job *limits.Job, heap int) ([]HeapMove, error) {
		if moves, known := answers[heap]; known {
			return moves, nil
		}
		moves, err := list(job, heap)
		if err != nil {
			return nil, err
		}
		moves = slices.DeleteFunc(moves, func(m HeapMove) bool { return m.Count > heap })
		slices.SortFunc(moves, compareHeapMoves)
		moves = slices.CompactFunc(moves, func(a, b HeapMove) bool { return compareHeapMoves(a, b) == 0 })
		kept += len(moves) + 4
		if kept > mostKept {
			answers, kept = map[int][]HeapMove{}, 0
		}
		answers[heap] = moves
		return moves, nil
	}
}

// ListedMoves returns what the moves function allows on a heap, in order. The
// caller must not change the list.
func (r *Ruleset) ListedMoves(job *limits.Job, heap int) ([]HeapMove, error) {
	if heap == 0 {
		return nil, nil
	}
	list, err := r.Moves.Run(job, heap)
	if err == nil && len(list) > 0 && list[len(list)-1].Parts != nil && r.HasVectors() {
		err = errSplitsWithVectors
	}
	if err != nil {
		return nil, Blame(job, "moves", err)
	}
	return list, nil
}

// AnyCount stands for every count in a filter.
const AnyCount = -MaxTokens - 1

// EachHeapMove visits the moves on one heap that take count tokens, until visit
// returns false. Those that do not split come first. Parts is valid during the visit only.
func (r *Ruleset) EachHeapMove(job *limits.Job, heap, count int, visit func(HeapMove) bool) error {
	low, high := AnyCount, heap
	if count != AnyCount {
		low, high = max(low, count), min(high, count)
	}
	switch {
	case r.Any || r.Except != nil:
		for k := max(1, low); k <= high; k++ {
			if !r.Excepts(k) && !visit(HeapMove{Count: k}) {
				break
			}
		}
	case r.Octal != nil:
		r.eachOctal(heap, max(0, low), min(high, len(r.Octal)-1), visit)
	case r.Moves != nil:
		list, err := r.ListedMoves(job, heap)
		for _, m := range list {
			if m.Count >= low && m.Count <= high && !visit(m) {
				break
			}
		}
		return err
	default:
		first := 0
		if count != AnyCount {
			first, _ = slices.BinarySearch(r.Amounts, count)
		}
		for _, k := range r.Amounts[first:] {
			if k > high || !visit(HeapMove{Count: k}) {
				break
			}
		}
	}
	return nil
}

func (r *Ruleset) eachOctal(heap, low, high int, visit func(HeapMove) bool) {
	for k := low; k <= high; k++ {
		if r.Octal.Takes(heap, k) && !visit(HeapMove{Count: k}) {
			return
		}
	}
	var parts []int
	for k := low; k <= high; k++ {
		for a := 1; a <= r.Splits(heap, k); a++ {
			parts = append(parts[:0], a, heap-k-a)
			if !visit(HeapMove{k, parts}) {
				return
			}
		}
		if r.Octal[k]&LeavesThree != 0 && !r.eachTriple(heap, k, visit) {
			return
		}
	}
}

// eachTriple visits the ways to leave three heaps after taking count tokens, and
// reports whether visit wants more.
func (s *Shape) eachTriple(heap, count int, visit func(HeapMove) bool) bool {
	rest, gap, parts := heap-count, s.gap(), make([]int, 3)
	for a := 1; 3*(a+gap) <= rest; a++ {
		for b := a + gap; b+gap <= rest-a-b; b++ {
			parts[0], parts[1], parts[2] = a, b, rest-a-b
			if !visit(HeapMove{count, parts}) {
				return false
			}
		}
	}
	return true
}

// leastTriples is a lower bound on the number of ways to leave three heaps after taking count tokens.
func (s *Shape) leastTriples(heap, count int) int {
	if s.Octal[count]&LeavesThree == 0 {
		return 0
	}
	rest := max(0, min(heap-count-3, 1<<26))
	return rest * rest / 12
}

// gap is by how much each part of a split must exceed the one before it.
func (s *Shape) gap() int {
	if s.Unequal {
		return 1
	}
	return 0
}

// Excepts reports whether an amount is one of those that except forbids.
func (s *Shape) Excepts(amount int) bool {
	if s.Except == nil {
		return false
	}
	_, found := slices.BinarySearch(s.Except, amount)
	return found
}

// Splits returns in how many ways the octal code lets a heap be split in two
// after count tokens are taken. The smaller part runs from 1 to that number.
func (s *Shape) Splits(heap, count int) int {
	if count < 0 || count >= len(s.Octal) || s.Octal[count]&LeavesTwo == 0 {
		return 0
	}
	return max(0, heap-count-s.gap()) / 2
}

// hasHeapMove reports whether m is a move on a heap, without listing the others.
func (r *Ruleset) hasHeapMove(job *limits.Job, heap int, m HeapMove) (found bool, err error) {
	if parts := m.Parts; r.Octal != nil && len(parts) == 3 {
		return m.Count >= 0 && m.Count < len(r.Octal) && r.Octal[m.Count]&LeavesThree != 0 &&
			parts[0] >= 1 && parts[0]+r.gap() <= parts[1] && parts[1]+r.gap() <= parts[2], nil
	}
	if r.Octal != nil && m.Parts != nil {
		return len(m.Parts) == 2 && m.Parts[0] >= 1 && m.Parts[0] <= r.Splits(heap, m.Count), nil
	}
	if r.Octal != nil {
		return r.Octal.Takes(heap, m.Count), nil
	}
	err = r.EachHeapMove(job, heap, m.Count, func(other HeapMove) bool {
		found = slices.Equal(other.Parts, m.Parts)
		return !found
	})
	return found, err
}

// Apply returns the move that m makes on heap i of p. It builds the heaps in scratch.
func (m HeapMove) Apply(p *Position, i int, scratch Heaps) (move Move) {
	m.applyInto(p, i, &move, &scratch)
	return move
}

// applyInto is Apply for a loop: it fills in move, and keeps the room for its heaps in scratch.
func (m HeapMove) applyInto(p *Position, i int, move *Move, scratch *Heaps) {
	to := (*scratch)[:0]
	for j, heap := range p.Heaps {
		switch {
		case j != i:
			to = append(to, heap)
		case m.Parts == nil:
			to = append(to, heap-m.Count)
		default:
			to = append(to, m.Parts...)
		}
	}
	move.Count, move.Heap, move.To, move.State, move.Part, *scratch = m.Count, i+1, to, p.State, 0, to
}

// Left lists what the move leaves of a heap.
func (m HeapMove) Left(heap int) []int {
	if m.Parts == nil {
		return []int{heap - m.Count}
	}
	return m.Parts
}
