package lattice

import (
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A sieve finds the P-positions of any vector game, at one bit a position. Each
// P-position marks as won every position that can move to it. Moves lead to earlier
// positions only, so a position that is still unmarked when its turn comes has no
// move to a P-position, and is one itself.
type sieve struct {
	vectorBox
	won  []uint64
	next int // the positions before this one are decided

	rays  [][]int
	gates []int // for each ray, the heap that must be a largest, or noGate
}

func newSieve(job *limits.Job, s *solver, bounds game.Heaps) (lostTable, error) {
	if err := job.Reserve("this table", s.sieveBytes(bounds)); err != nil {
		return nil, err
	}
	b, err := newVectorBox(job, s, bounds)
	if err != nil {
		return nil, err
	}
	return &sieve{vectorBox: b, won: make([]uint64, b.size/64+2), rays: s.raysWithin(bounds), gates: s.gatedBy(bounds)}, nil
}

func (v *sieve) visited() int { return min(v.next, v.size) }

func (v *sieve) isWon(index int) bool { return v.won[index/64]>>(index%64)&1 == 1 }

func (v *sieve) mark(index int) { v.won[uint(index)/64] |= 1 << (uint(index) % 64) }

// unmarked returns the first position from index on that is not marked. It may lie past the box.
func (v *sieve) unmarked(index int) int {
	open := ^v.won[index/64] >> (index % 64) << (index % 64)
	word := index / 64
	for open == 0 {
		word++
		open = ^v.won[word]
	}
	return 64*word + bits.TrailingZeros64(open)
}

func (v *sieve) has(heaps game.Heaps) bool { return !v.isWon(v.index(heaps)) }

func (v *sieve) each(bounds game.Heaps, visit func(game.Heaps) bool) {
	var heaps game.Heaps
	for index, last := v.unmarked(0), v.index(bounds); index <= last; index = v.unmarked(index + 1) {
		heaps = v.position(index, heaps)
		if within(heaps, bounds) && !visit(heaps) {
			return
		}
	}
}

func (v *sieve) fill(job *limits.Job) error {
	task := job.Begin("P-positions", v.size)
	defer task.End()
	var heaps game.Heaps
	room := make(game.Heaps, len(v.bounds))
	for steps := 0; ; steps++ {
		v.next = v.unmarked(v.next)
		if v.next >= v.size {
			return nil
		}
		if steps%64 == 0 || len(v.rows) > 1024 {
			if err := task.Step(v.next); err != nil {
				return err
			}
		}
		heaps = v.position(v.next, heaps)
		won, err := v.wonOtherwise(job, heaps)
		if err != nil {
			return err
		}
		if won {
			v.mark(v.next)
		} else {
			for i := range room {
				room[i] = v.bounds[i] - heaps[i]
			}
			v.spread(heaps, room)
		}
		v.next++
	}
}

// wonOtherwise reports whether an unmarked position is won all the same: by being invalid,
// by a listed one-heap move, which is not marked ahead, or in misère play by having no move.
func (v *sieve) wonOtherwise(job *limits.Job, heaps game.Heaps) (won bool, err error) {
	s := v.solver
	if invalid, err := s.isInvalid(job, heaps); invalid || err != nil {
		return true, err
	}
	err = s.eachTake(job, heaps, func(heap, count int) bool {
		won = !v.isWon(v.next - count*v.strides[heap])
		return !won
	})
	if won || err != nil || !s.Misere {
		return won, err
	}
	can, err := s.CanMove(job, &game.Position{Heaps: heaps, Turn: 1})
	return !can, err
}

// spread marks the positions that can move to the lost one at v.next, which has room above it in the box.
func (v *sieve) spread(heaps, room game.Heaps) {
	for i, ray := range v.rays {
		first, step := 1, v.index(ray)
		if gate := v.gates[i]; gate != noGate {
			first = max(1, slices.Max(heaps)-heaps[gate])
		}
		for times, last := first, game.Reach(room, ray); times <= last; times++ {
			v.mark(v.next + times*step)
		}
	}
	most := room[len(room)-1]
	for i := range v.rows {
		row := &v.rows[i]
		switch base := v.next + row.back; {
		case !within(row.prefix, room):
		case row.dense != nil:
			v.markAll(base, row.dense, most)
		default:
			for _, amount := range row.lasts {
				if amount <= most {
					v.mark(base + amount)
				}
			}
		}
	}
}

// markAll marks base plus each member of set up to most.
func (v *sieve) markAll(base int, set []uint64, most int) {
	to, shift := v.won[base/64:], uint(base%64)
	for i, word := range set[:most/64+1] {
		if i == most/64 {
			word &= allBits >> (63 - most%64)
		}
		to[i] |= word << shift
		to[i+1] |= word >> 1 >> (63 - shift)
	}
}
