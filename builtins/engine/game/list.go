package game

import (
	"cmp"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
)

// Candidates visits the moves from many positions, with no allocation for each.
// It is for a search, which asks Allows only about the moves that matter to it.
type Candidates struct {
	// Ignores, if not nil, lets Each leave out moves, as View.Ignores describes. It must be nil for a sum.
	Ignores func(to Heaps) bool

	walk walk
}

// Each visits the moves from p that have yet to pass Allows, until visit returns
// false. A move may come more than once, and is valid during its visit only.
func (c *Candidates) Each(job *limits.Job, r *Ruleset, p *Position, visit func(*Move) bool) error {
	w := &c.walk
	w.ignores = c.Ignores
	w.Ruleset, w.job, w.p, w.visit, w.count, w.repeats = r, job, p, visit, AnyCount, true
	w.err, w.done = nil, false
	if w.lists == nil {
		w.lists, w.scratch = map[*VectorTest]*vectorList{}, make(Heaps, 0, HeapsPerCacheLine)
	}
	return w.run()
}

// legal starts a walk over the moves that Allows approves.
func (r *Ruleset) legal(job *limits.Job, p *Position, visit func(Move) bool) *walk {
	w := &walk{Ruleset: r, job: job, p: p, filter: filter{count: AnyCount}}
	if !r.filters {
		w.visit = func(m *Move) bool { return visit(*m) }
		return w
	}
	view := r.view(job, p)
	w.visit = func(m *Move) bool {
		allowed, err := r.AllowsIn(view, m)
		w.fail(err)
		return !allowed || visit(*m)
	}
	return w
}

// EachMove visits the legal moves from p in order, until visit returns false. A
// move's heaps are valid during its visit only. It does not ask the judge whether
// the game is over.
func (r *Ruleset) EachMove(job *limits.Job, p *Position, visit func(Move) bool) error {
	return r.legal(job, p, visit).run()
}

// EachMoveTo is EachMove for the moves that leave some heaps. It finds them by arithmetic.
func (r *Ruleset) EachMoveTo(job *limits.Job, p *Position, to Heaps, visit func(Move) bool) error {
	w := r.legal(job, p, visit)
	w.target = to
	return w.run()
}

// CanMove reports whether there is a legal move from p.
func (r *Ruleset) CanMove(job *limits.Job, p *Position) (can bool, err error) {
	if least := r.leastAmount(); least > 0 && !r.filters && slices.Max(p.Heaps) >= least {
		return true, nil
	}
	w := r.legal(job, p, func(Move) bool {
		can = true
		return false
	})
	w.repeats = true
	// The vectors of a test come in lexicographic order, in which (1, 1) is far off if the heaps are huge.
	const hugeBox, smallCounts = 1e6, 16
	for w.count = 1; w.count <= smallCounts && r.AllowsVector != nil && len(p.Heaps) <= 4 && p.Heaps.Positions() > hugeBox; w.count++ {
		if err := w.run(); can || err != nil {
			return can, err
		}
	}
	w.count = AnyCount
	err = w.run()
	return can, err
}

// leastAmount returns the smallest amount that can be taken from any heap that holds it, or 0 if it is not plain to see.
func (s *Shape) leastAmount() int {
	switch {
	case s.Any:
		return 1
	case len(s.Amounts) > 0:
		return s.Amounts[0]
	}
	return 0
}

// MoveBytes is about what one listed move takes, once a script holds it.
const MoveBytes limits.Bytes = 1200

// Collect returns the moves that each visits, within the memory limit.
func Collect(job *limits.Job, each func(visit func(Move) bool) error) (moves []Move, err error) {
	failure := each(func(m Move) bool {
		moves, err = limits.Grow(job, "this list of moves", moves, 1, MoveBytes+24*limits.Bytes(len(m.To)))
		moves = append(moves, m.Clone())
		return err == nil
	})
	if failure != nil {
		return nil, failure
	}
	return moves, err
}

// List returns the legal moves from p. It refuses at once if there are plainly too many.
func (r *Ruleset) List(job *limits.Job, p *Position) ([]Move, error) {
	if !r.filters {
		if err := job.Reserve("this list of moves", limits.Bytes(r.AtLeast(p))*MoveBytes); err != nil {
			return nil, err
		}
	}
	return Collect(job, func(visit func(Move) bool) error { return r.EachMove(job, p, visit) })
}

// AtLeast is a lower bound on the number of candidate moves.
func (r *Ruleset) AtLeast(p *Position) (count int) {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		count = max(count, summand.Rules.AtLeast(&own))
	}
	r, heaps := r.Side(p.Turn), p.Heaps
	if !r.Any && r.Except == nil && r.Octal == nil && r.Rays == nil {
		return count
	}
	for _, ray := range r.Rays {
		count = max(count, Reach(heaps, ray))
	}
	largest := slices.Max(heaps)
	if r.Any || r.Except != nil {
		return max(count, largest-len(r.Except))
	}
	for k := range r.Octal {
		count = max(count, r.Splits(largest, k), r.leastTriples(largest, k))
	}
	return count
}

// Sample returns up to most legal moves from p: the first, and those that a short
// search finds after it. all says that there are no others.
func (r *Ruleset) Sample(job *limits.Job, p *Position, most int) (moves []Move, all bool, err error) {
	var w *walk
	moves, err = Collect(job, func(visit func(Move) bool) error {
		found := 0
		w = r.legal(job, p, func(m Move) bool {
			found++
			if found == 1 {
				w.patience = w.steps + 20*most + 5000
			}
			return visit(m) && found <= most
		})
		return w.run()
	})
	return moves[:min(most, len(moves))], len(moves) <= most && !w.gaveUp(), err
}

// A moveList holds the legal moves from one position, in memory that is used again.
type moveList struct {
	moves []Move
	heaps Heaps // those of the moves, one after another
}

var movePool = sync.Pool{New: func() any { return new(moveList) }}

// fill lists the moves from p. Each is counted as so many bytes against the memory limit.
func (l *moveList) fill(job *limits.Job, r *Ruleset, p *Position, bytes limits.Bytes) (err error) {
	l.moves, l.heaps = l.moves[:0], l.heaps[:0]
	failure := r.EachMove(job, p, func(m Move) bool {
		l.moves, err = limits.Grow(job, "this list of moves", l.moves, 1, bytes+16*limits.Bytes(len(m.To)))
		l.heaps = append(l.heaps, m.To...)
		m.To = l.heaps[len(l.heaps)-len(m.To):]
		l.moves = append(l.moves, m)
		return err == nil
	})
	return cmp.Or(failure, err)
}

// release gives the list back, unless it is too large to be worth keeping.
func (l *moveList) release() {
	if cap(l.heaps) <= 1<<16 {
		movePool.Put(l)
	}
}
