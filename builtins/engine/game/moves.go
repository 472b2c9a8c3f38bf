package game

import (
	"slices"

	"nimlab/builtins/base/limits"
)

// A walk visits the moves from a position, each once, in a fixed order: one-heap
// moves, vectors, rays, options. It does not consult allow or the judge.
type walk struct {
	*Ruleset
	job   *limits.Job
	p     *Position
	count int  // visit only moves that take so many, or AnyCount
	heap  int  // visit only moves on this heap, or 0
	whole bool // visit only moves that keep the number of heaps
	visit func(Move) bool

	to       Heaps
	steps    int
	patience int // if not 0, give up after so many steps
	err      error
	done     bool
}

// step reports whether the walk may go on.
func (w *walk) step() bool {
	w.steps++
	if w.steps%1024 == 0 && w.err == nil {
		w.err = w.job.Stopped()
	}
	return w.err == nil && !w.done && !w.gaveUp()
}

func (w *walk) gaveUp() bool { return w.patience > 0 && w.steps > w.patience }

// fail keeps the first error.
func (w *walk) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *walk) offer(m Move) bool {
	wanted := (w.count == AnyCount || w.count == m.Count) && (w.heap == 0 || w.heap == m.Heap) &&
		(!w.whole || len(m.To) == len(w.p.Heaps))
	if wanted && w.err == nil && !w.done {
		w.done = !w.visit(m)
	}
	return w.step()
}

func (w *walk) run() error {
	if w.heap > len(w.p.Heaps) {
		return nil
	}
	w.heapMoves()
	if w.HasVectors() {
		w.vectorMoves()
	}
	if w.Options != nil && w.step() {
		options, err := w.options(w.job, w.p)
		w.fail(err)
		for _, m := range options {
			if (m.State != w.p.State || !w.known(m, len(w.Vectors)+1+len(w.Rays))) && !w.offer(m) {
				break
			}
		}
	}
	return w.err
}

// Movable reports whether the one-heap moves apply to heap i.
func (s *Shape) Movable(heaps Heaps, i int) bool { return !s.Largest || heaps[i] == slices.Max(heaps) }

func (w *walk) heapMoves() {
	for i, heap := range w.p.Heaps {
		if heap == 0 || w.heap != 0 && w.heap != i+1 || !w.Movable(w.p.Heaps, i) || !w.step() {
			continue
		}
		w.fail(w.EachHeapMove(w.job, heap, w.count, func(hm HeapMove) bool {
			if w.whole && hm.Parts != nil {
				return false
			}
			m := hm.Apply(w.p, i, w.to)
			w.to = m.To
			if len(m.To) > MaxHeaps {
				w.fail(m.To.Check())
			}
			return w.offer(m)
		}))
	}
}

// The sources of vectors are numbered: each listed vector, then the test, then each ray.
func (w *walk) vectorMoves() {
	heaps := w.p.Heaps
	for source, v := range w.Vectors {
		if Reach(heaps, v) > 0 && !w.take(v, 1, source) {
			return
		}
	}
	if w.Test != nil && w.step() {
		w.testedMoves()
	}
	for i, ray := range w.Rays {
		first, last := 1, Reach(heaps, ray)
		if w.count != AnyCount {
			first = max(first, w.count/Heaps(ray).Tokens())
			last = min(last, first)
		}
		if w.heap != 0 && ray[w.heap-1] != Heaps(ray).Tokens() {
			continue
		}
		for times := first; times <= last; times++ {
			if !w.take(ray, times, len(w.Vectors)+1+i) {
				return
			}
		}
	}
}

func (w *walk) testedMoves() {
	v, bounds := make([]int, len(w.p.Heaps)), w.p.Heaps
	if w.heap != 0 {
		bounds = make(Heaps, len(v))
		bounds[w.heap-1] = w.p.Heaps[w.heap-1]
	}
	try := func() bool {
		allowed, err := w.Test.Allows(w.job, v)
		w.fail(err)
		if allowed {
			return w.take(v, 1, len(w.Vectors))
		}
		return w.step()
	}
	if w.count != AnyCount {
		eachWithSum(v, bounds, 0, w.count, try)
		return
	}
	for Next(v, bounds) {
		if !try() {
			return
		}
	}
}

// take offers a multiple of a vector, unless an earlier source has that move.
func (w *walk) take(v []int, times, source int) bool {
	w.to = append(w.to[:0], w.p.Heaps...)
	for i, amount := range v {
		w.to[i] -= times * amount
	}
	if m := moveTo(w.p.Heaps, w.to, w.p.State); !w.known(m, source) {
		return w.offer(m)
	}
	return w.step()
}

// known reports whether m is a one-heap move, or comes from one of the first sources of vectors.
func (w *walk) known(m Move, sources int) bool {
	from := w.p.Heaps
	if i := m.Heap - 1; i >= 0 && m.Count >= 0 && w.Movable(from, i) {
		hm := HeapMove{Count: m.Count}
		if extra := len(m.To) - len(from); extra > 0 {
			hm.Parts = m.To[i : i+extra+1]
		}
		found, err := w.hasHeapMove(w.job, from[i], hm)
		w.fail(err)
		if found && slices.IsSorted(hm.Parts) {
			return true
		}
	}
	if sources == 0 || !w.HasVectors() || len(m.To) != len(from) {
		return false
	}
	var room [4]int
	v := append(room[:0], from...)
	for i := range v {
		v[i] -= m.To[i]
		if v[i] < 0 {
			return false
		}
	}
	listed := len(w.Vectors)
	if slices.ContainsFunc(w.Vectors[:min(sources, listed)], func(u []int) bool { return slices.Equal(u, v) }) ||
		slices.ContainsFunc(w.Rays[:max(0, sources-listed-1)], func(ray []int) bool { return onRay(v, ray) }) {
		return true
	}
	if w.Test == nil || sources <= listed {
		return false
	}
	allowed, err := w.Test.Allows(w.job, slices.Clone(v))
	w.fail(err)
	return allowed
}

// EachCandidate visits the moves from p that allow has yet to approve, until
// visit returns false. A move's heaps are valid during its visit only.
func (r *Ruleset) EachCandidate(job *limits.Job, p *Position, visit func(Move) bool) error {
	w := walk{Ruleset: r, job: job, p: p, count: AnyCount, visit: visit}
	return w.run()
}

// legal starts a walk over the moves that allow approves.
func (r *Ruleset) legal(job *limits.Job, p *Position, visit func(Move) bool) *walk {
	w := &walk{Ruleset: r, job: job, p: p, count: AnyCount, visit: visit}
	if r.Allow != nil {
		w.visit = func(m Move) bool {
			allowed, err := r.Allows(job, p, m)
			w.fail(err)
			return !allowed || visit(m)
		}
	}
	return w
}

// EachMove is EachCandidate for the legal moves. It does not ask the judge
// whether the game is over.
func (r *Ruleset) EachMove(job *limits.Job, p *Position, visit func(Move) bool) error {
	return r.legal(job, p, visit).run()
}

// CanMove reports whether there is a legal move from p.
func (r *Ruleset) CanMove(job *limits.Job, p *Position) (can bool, err error) {
	err = r.EachMove(job, p, func(Move) bool {
		can = true
		return false
	})
	return can, err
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
	if r.Allow == nil {
		if err := job.Reserve("this list of moves", limits.Bytes(r.AtLeast(p.Heaps))*MoveBytes); err != nil {
			return nil, err
		}
	}
	return Collect(job, func(visit func(Move) bool) error { return r.EachMove(job, p, visit) })
}

// AtLeast is a lower bound on the number of candidate moves.
func (r *Ruleset) AtLeast(heaps Heaps) (count int) {
	for _, ray := range r.Rays {
		count = max(count, Reach(heaps, ray))
	}
	largest := slices.Max(heaps)
	if r.Any {
		return max(count, largest)
	}
	for k := range r.Octal {
		count = max(count, r.Splits(largest, k))
	}
	return count
}

// Sample returns up to most legal moves from p: the first, and those that a short
// look finds after it. all says that there are no others.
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
