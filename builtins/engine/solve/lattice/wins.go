package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// EachWin visits the moves to P-positions, in the rules' order: one-heap moves and
// listed vectors, then the vectors of the test, and then the rays.
//
// A test may allow a number of moves that is quadratic in the heaps. So where the
// P-positions are in a list, it asks of each whether the test allows the move there.
func (s *solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	set, err := s.lostWithin(job, p.Heaps)
	if err != nil {
		return err
	}
	sweep, isListed := set.(*rowSweep)
	if !isListed || s.AllowsVector == nil {
		return s.EachMove(job, p, func(m game.Move) bool { return !set.has(m.To) || visit(m) })
	}
	going, told := true, map[[2]int]bool{}
	offer := func(m game.Move) bool {
		if to := [2]int(m.To); set.has(m.To) && !told[to] {
			told[to] = true
			going = visit(m)
		}
		return going
	}
	withoutTest := *s.Ruleset
	withoutTest.AllowsVector = nil
	beforeTest := withoutTest
	beforeTest.Rays = nil
	err = beforeTest.EachMove(job, p, offer)
	if err == nil && going {
		err = sweep.eachTestedWin(job, p, offer)
	}
	if err == nil && going {
		err = withoutTest.EachMove(job, p, offer)
	}
	return err
}

// eachTestedWin visits the moves that the test allows from p to a P-position, the least vector first.
func (s *rowSweep) eachTestedWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	test, _ := s.solver.linearTest(2) // a sweep has no other kind
	for x := p.Heaps[0]; x >= 0; x-- {
		for _, y := range slices.Backward(upTo(s.in(x), p.Heaps[1])) {
			vector := game.Heaps{p.Heaps[0] - x, p.Heaps[1] - int(y)}
			m := game.Move{Count: vector.Tokens(), To: game.Heaps{x, int(y)}, State: p.State}
			m.Heap = slices.Index(vector, m.Count) + 1 // 0 unless one heap gives all
			if m.Count > 0 && test.Holds(vector) && !visit(m) {
				return nil
			}
		}
		if err := job.Stopped(); err != nil {
			return err
		}
	}
	return nil
}
