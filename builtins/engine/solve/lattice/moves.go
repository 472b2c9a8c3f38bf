package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// hasListedTakes reports whether there are one-heap moves that must be tried one by one.
func (s *solver) hasListedTakes() bool { return s.HasHeapMoves() && !s.Any }

// hasGates reports whether the ray along a heap applies only while that heap is a largest.
func (s *solver) hasGates() bool { return s.Any && s.Largest }

// raysWithin lists the rays that fit in bounds. Taking any amount from a heap is
// a ray too, and those come first.
func (s *solver) raysWithin(bounds game.Heaps) (rays [][]int) {
	for i, bound := range bounds {
		if s.Any && bound > 0 {
			rays = append(rays, make([]int, len(bounds)))
			rays[len(rays)-1][i] = 1
		}
	}
	for _, ray := range s.Rays {
		if within(ray, bounds) {
			rays = append(rays, ray)
		}
	}
	return rays
}

// noGate marks a ray that always applies.
const noGate = -1

// gatedBy returns for each of raysWithin the heap that must be a largest for it to apply, or noGate.
func (s *solver) gatedBy(bounds game.Heaps) (heaps []int) {
	for i, bound := range bounds {
		if s.hasGates() && bound > 0 {
			heaps = append(heaps, i)
		}
	}
	return append(heaps, slices.Repeat([]int{noGate}, len(s.raysWithin(bounds))-len(heaps))...)
}

// keptAmounts returns what a moves function lists for a heap. Every row asks again, so
// the lists of the smallest heaps are kept, as far as a share of the memory goes.
func (s *solver) keptAmounts(job *limits.Job, heap int) (amounts []int32, kept bool) {
	const share, listBytes = 16, 32
	for s.Moves != nil && heap >= len(s.amounts) && s.amountBytes < job.Memory.Limit/share {
		moves, err := s.ListedMoves(job, len(s.amounts))
		if err != nil { // which matters only if that heap is asked about, and then eachTake meets it
			s.amountBytes = job.Memory.Limit
			break
		}
		amounts = make([]int32, len(moves))
		for i, m := range moves {
			amounts[i] = int32(m.Count)
		}
		s.amounts, s.amountBytes = append(s.amounts, amounts), s.amountBytes+listBytes+4*limits.Bytes(len(moves))
	}
	if heap >= len(s.amounts) {
		return nil, false
	}
	return s.amounts[heap], true
}

// eachTake visits the listed one-heap moves from a position, until visit returns false.
func (s *solver) eachTake(job *limits.Job, heaps game.Heaps, visit func(heap, count int) bool) (err error) {
	if !s.hasListedTakes() {
		return nil
	}
	going := true
	for i := 0; i < len(heaps) && going && err == nil; i++ {
		if !s.Movable(heaps, i) {
			continue
		}
		if amounts, kept := s.keptAmounts(job, heaps[i]); kept {
			for j := 0; j < len(amounts) && going; j++ {
				going = visit(i, int(amounts[j]))
			}
		} else {
			err = s.EachHeapMove(job, heaps[i], game.AnyCount, func(m game.HeapMove) bool {
				going = visit(i, m.Count)
				return going
			})
		}
	}
	return err
}
