package misere

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/engine/solve/period"
)

// EachWin implements method.WinFinder.
func (s *Solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	q, err := s.quotientFor(job, p.Heaps)
	if err != nil {
		return err
	}
	going, others := true, q.productsWithout(p.Heaps)
	for i := 0; i < len(p.Heaps) && going && err == nil; i++ {
		var tooMany error
		err = s.eachWinOn(job, q, p, i, others, func(m game.HeapMove) bool {
			move := m.Apply(p, i, nil)
			tooMany = move.To.Check()
			going = tooMany == nil && visit(move)
			return going
		})
		err = cmp.Or(err, tooMany)
	}
	return err
}

// productsWithout returns for each heap the product of all the others, or nil if q does not cover them.
func (q Quotient) productsWithout(heaps game.Heaps) []monoid.Element {
	if !q.Covers(slices.Max(heaps)) {
		return nil
	}
	products, before, after := make([]monoid.Element, len(heaps)), monoid.Identity, monoid.Identity
	for i, heap := range heaps {
		products[i], before = before, q.Times[before][q.Class(heap)]
	}
	for i, heap := range slices.Backward(heaps) {
		products[i], after = q.Times[products[i]][after], q.Times[after][q.Class(heap)]
	}
	return products
}

// eachWinOn visits the winning moves on heap i. Once a period is proved, it does
// not try every split, since a huge heap has too many.
func (s *Solver) eachWinOn(job *limits.Job, q Quotient, p *game.Position, i int, others []monoid.Element, visit func(game.HeapMove) bool) (err error) {
	going, periodic := true, q.Period > 0
	var scratch game.Heaps
	failure := s.rules.EachHeapMove(job, p.Heaps[i], game.AnyCount, func(m game.HeapMove) bool {
		if periodic && m.Parts != nil {
			return false
		}
		var lost bool
		if others != nil {
			lost = q.Lost[q.Times[others[i]][q.product(m.Left(p.Heaps[i]))]]
		} else {
			scratch = m.Apply(p, i, scratch).To
			lost, err = s.isLost(job, q, scratch)
		}
		err = cmp.Or(err, job.Stopped())
		going = err == nil && (!lost || visit(m))
		return going
	})
	if failure != nil || !going || !periodic {
		return cmp.Or(failure, err)
	}
	return s.winningSplits(q, p.Heaps[i], others[i]).Each(job, visit)
}

// winningSplits returns those of a heap beside others with some product. q must have a period.
func (s *Solver) winningSplits(q Quotient, heap int, others monoid.Element) period.Splits {
	return period.Splits{Period: q.Repetition(), Shape: &s.rules.Shape, Heap: heap, Beside: func(smallest int) func(a, b int) bool {
		times := q.Times[q.Times[others][q.Class(smallest)]]
		return func(a, b int) bool { return q.Lost[q.Times[times[q.Class(a)]][q.Class(b)]] }
	}}
}

// eachFamily visits the families of winning splits, as period.Splits has them, with the index of their heap.
func (s *Solver) eachFamily(job *limits.Job, q Quotient, heaps game.Heaps, visit func(i int, first game.HeapMove, members int)) (err error) {
	others := q.productsWithout(heaps)
	for i := 0; i < len(heaps) && q.Period > 0 && err == nil; i++ {
		err = s.winningSplits(q, heaps[i], others[i]).EachFamily(job, func(first game.HeapMove, members int) { visit(i, first, members) })
	}
	return err
}

// LeastWins implements method.WinCounter.
func (s *Solver) LeastWins(job *limits.Job, p *game.Position) (wins float64, err error) {
	q, err := s.quotientFor(job, p.Heaps)
	if err == nil {
		err = s.eachFamily(job, q, p.Heaps, func(_ int, _ game.HeapMove, members int) { wins += float64(members) })
	}
	return wins, err
}
