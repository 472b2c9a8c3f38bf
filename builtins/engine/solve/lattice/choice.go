package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// lostWithin returns a table of P-positions that reaches at least to need.
func (s *solver) lostWithin(job *limits.Job, need game.Heaps) (lostTable, error) {
	set, err := s.lost.covering(job, need, func(bounds game.Heaps) (lostTable, error) {
		if plan := s.suitableSweep(bounds); plan != nil {
			return newRowSweep(job, s, plan)
		}
		return newSieve(job, s, bounds)
	})
	return set, s.declining(job, err)
}

// valuesWithin returns a table of Grundy values that reaches at least to need.
func (s *solver) valuesWithin(job *limits.Job, need game.Heaps) (valueTable, error) {
	values, err := s.values.covering(job, need, func(bounds game.Heaps) (valueTable, error) {
		onlyRays := len(s.Vectors) == 0 && s.AllowsVector == nil && !s.hasGates() && !s.hasListedTakes()
		if len(bounds) == 2 && onlyRays && s.Valid == nil && stripsSuit(s.raysWithin(bounds), bounds) {
			return newStripTable(job, s.raysWithin(bounds), bounds)
		}
		if onlyRays && planesSuit(s.raysWithin(bounds), bounds) {
			return newPlaneTable(job, s, bounds)
		}
		if bounds.Tokens()+1 < 1<<16 { // no value exceeds the length of the longest game
			return newGrid[uint16](job, s, bounds)
		}
		return newGrid[uint32](job, s, bounds)
	})
	return values, s.declining(job, err)
}

func (s *solver) sieveBytes(bounds game.Heaps) limits.Bytes {
	return limits.Bytes(bounds.Positions()/8) + s.testBytes(bounds)
}

// suitableSweep returns the plan of a row sweep, or nil if there is none or a sieve would be smaller.
func (s *solver) suitableSweep(bounds game.Heaps) *sweepPlan {
	const negligible = 10 * limits.KiB
	plan := s.planSweep(bounds)
	if plan == nil || plan.bytes() > max(negligible, s.sieveBytes(bounds)) {
		return nil
	}
	return plan
}

// Effort is that of the table of P-positions which lostWithin would choose.
func (s *solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	const endless = 1e12 // steps, each on a word of 64 positions
	bounds := p.Heaps
	width := float64(bounds[len(bounds)-1])
	size, quick, memory, steps := bounds.Positions(), 1e6, s.sieveBytes(bounds), bounds.Positions()/64
	switch plan := s.suitableSweep(bounds); {
	case plan != nil:
		size, quick, memory = max(countRows(bounds)-1, width), 1e5, plan.bytes()
		if len(bounds) == 2 {
			steps = size // the leaps make up for the rows' width
		}
	case s.AllowsVector != nil:
		quick, steps = 20_000, steps*width // each P-position marks the whole box above it
	}
	if s.Moves != nil || s.Except != nil { // which may try every amount from each position
		size, quick = float64(slices.Max(bounds)), 1000
	}
	if steps > endless {
		return method.Hopeless
	}
	return method.EffortOf(job, size, quick, memory)
}
