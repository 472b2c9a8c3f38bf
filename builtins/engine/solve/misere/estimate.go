package misere

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// stepsFor returns the steps that are cheap beside a search from some heaps. It is a
// power of two, so that slowly growing positions do not each begin a new attempt.
func (s *Solver) stepsFor(job *limits.Job, heaps []int, splits bool) int {
	const stepsPerPosition = 8 // a search takes about a hundred
	steps := min(max(stepsPerPosition*s.positionsBelow(job, heaps, splits), leastSteps), mostSteps)
	return 1 << int(math.Log2(steps))
}

// positionsBelow estimates how many positions can follow from some heaps, if their order is ignored.
func (s *Solver) positionsBelow(job *limits.Job, heaps []int, splits bool) float64 {
	sorted, positions, tokens, alike := slices.Sorted(slices.Values(heaps)), 1.0, 0, 0.0
	for i, heap := range sorted {
		if i > 0 && heap != sorted[i-1] {
			alike = 0
		}
		var futures float64
		if splits {
			futures = max(float64(heap+1), partitions(heap))
		} else {
			futures = float64(s.sizesBelow(job, heap))
		}
		// k heaps of one size, each with f futures, have (f+k-1 choose k) together.
		positions *= (futures + alike) / (alike + 1)
		alike++
		tokens += heap
	}
	return min(positions, float64(tokens+1)*partitions(tokens))
}

// partitions is Hardy and Ramanujan's estimate of the ways to write n as a sum.
func partitions(n int) float64 {
	size := float64(max(n, 1))
	return math.Exp(math.Pi*math.Sqrt(2*size/3)) / (4 * size * math.Sqrt(3))
}

// sizesBelow estimates how many sizes a heap that does not split can come to have.
// That is mostly all smaller ones, but a short search finds where the moves take long strides.
func (s *Solver) sizesBelow(job *limits.Job, heap int) int {
	const smallHeap, mostMoves = 256, 2048
	if heap <= smallHeap {
		return heap + 1
	}
	if count, known := s.sizes[heap]; known {
		return count
	}
	queue, seen, moves := []int{heap}, map[int]bool{}, 0
	for next := 0; next < len(queue) && moves < mostMoves; next++ {
		err := s.rules.EachHeapMove(job, queue[next], game.AnyCount, func(m game.HeapMove) bool {
			for _, part := range m.Left(queue[next]) {
				if !seen[part] {
					seen[part], queue = true, append(queue, part)
				}
			}
			moves++
			return moves < mostMoves
		})
		if err != nil { // the work that follows will meet it too
			return heap + 1
		}
	}
	s.sizes[heap] = len(queue)
	if moves >= mostMoves {
		s.sizes[heap] = heap + 1
	}
	return s.sizes[heap]
}
