package misere

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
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
	return newSplitter(job, q, p.Heaps[i], others[i], visit).run(s.rules.Octal)
}

// A splitter finds the winning splits of one heap under a proved period.
//
// Moving a period's worth of tokens from a smaller part to the largest changes no
// class, so long as the smaller stays within the period. Hence if a whole period of
// sizes for a part gives no win, no larger size does.
type splitter struct {
	Quotient
	job    *limits.Job
	heap   int
	others monoid.Element // the product of the other heaps
	visit  func(game.HeapMove) bool
	// firstsOnly leaves out the splits that repeat an earlier one a period on.
	firstsOnly bool

	done bool
	err  error
}

func newSplitter(job *limits.Job, q Quotient, heap int, others monoid.Element, visit func(game.HeapMove) bool) *splitter {
	return &splitter{Quotient: q, job: job, heap: heap, others: others, visit: visit}
}

func (s *splitter) run(code game.Octal) error {
	for taken, digit := range code {
		for parts := 2; parts <= 3; parts++ {
			if leaves(digit, parts) {
				s.choose(game.HeapMove{Count: taken, Parts: make([]int, 0, parts)}, s.heap-taken, s.others)
			}
		}
	}
	return s.err
}

// choose fills the move's parts to their capacity, in rising order, with so many
// tokens. product is that of all heaps so far. It reports whether any way wins.
func (s *splitter) choose(m game.HeapMove, tokens int, product monoid.Element) (wins bool) {
	with := func(part int) game.HeapMove { return game.HeapMove{Count: m.Count, Parts: append(m.Parts, part)} }
	missing, least := cap(m.Parts)-len(m.Parts), 1
	if missing == 1 {
		wins = s.Lost[s.Times[product][s.Class(tokens)]]
		s.done = wins && !s.visit(with(tokens))
		return wins
	}
	if len(m.Parts) > 0 {
		least = m.Parts[len(m.Parts)-1]
	}
	s.err = cmp.Or(s.err, s.job.Stopped())
	end := max(least, s.Preperiod) + s.Period
	for part := least; part < end && part <= tokens/missing && !s.done && s.err == nil; part++ {
		if s.choose(with(part), tokens-part, s.Times[product][s.Class(part)]) {
			wins = true
			if !s.firstsOnly {
				end = max(end, part+1+s.Period)
			}
		}
	}
	return wins
}

// A family is a winning split that recurs: its last part but one can take a period's
// worth of tokens from its last, again and again.
type family struct {
	heap    int // from 0
	first   game.HeapMove
	members int
}

// eachFamily visits the families of winning splits. No two share a move.
func (s *Solver) eachFamily(job *limits.Job, q Quotient, heaps game.Heaps, visit func(family)) error {
	others := q.productsWithout(heaps)
	for i := 0; i < len(heaps) && q.Period > 0; i++ {
		firsts := newSplitter(job, q, heaps[i], others[i], func(m game.HeapMove) bool {
			growing, shrinking := m.Parts[len(m.Parts)-2], m.Parts[len(m.Parts)-1]
			if more := (shrinking - growing) / (2 * q.Period); growing >= q.Preperiod && more > 0 {
				visit(family{heap: i, first: game.HeapMove{Count: m.Count, Parts: slices.Clone(m.Parts)}, members: 1 + more})
			}
			return true
		})
		firsts.firstsOnly = true
		if err := firsts.run(s.rules.Octal); err != nil {
			return err
		}
	}
	return nil
}

// LeastWins implements method.WinCounter.
func (s *Solver) LeastWins(job *limits.Job, p *game.Position) (wins float64, err error) {
	q, err := s.quotientFor(job, p.Heaps)
	if err == nil {
		err = s.eachFamily(job, q, p.Heaps, func(f family) { wins += float64(f.members) })
	}
	return wins, err
}
