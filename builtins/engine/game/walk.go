package game

import (
	"cmp"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
)

// A walk visits the candidate moves from a position, each once, in a fixed order:
// one-heap moves, vectors, rays, options. A candidate has yet to pass Allows, and
// the walk does not ask the judge whether the game is over.
type walk struct {
	*Ruleset
	job *limits.Job
	p   *Position
	filter
	// visit returns false to end the walk. Its move is valid during the visit only.
	visit func(*Move) bool
	// ignores is as in View. The sources that can have very many moves use it.
	ignores func(to Heaps) bool

	move     Move  // the one on offer
	scratch  Heaps // room for its heaps
	steps    int
	patience int // if not 0, give up after so many steps
	err      error
	done     bool
	options  optionWalk
	lists    map[*VectorTest]*vectorList // nil unless the walk is used again and again
}

// A filter narrows a walk. Each source of moves meets it by arithmetic where it
// can, and that is how one move is found among those of a huge heap.
type filter struct {
	count  int   // only moves that take so many, or AnyCount
	heap   int   // only moves on this heap, or 0
	whole  bool  // only moves that keep the number of heaps
	target Heaps // only moves that leave these heaps, or nil
	// repeats lets a move come twice, which spares the search the check for that.
	repeats bool
}

// step counts a unit of work, and reports whether the walk may go on.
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

// passes reports whether a move has the count, the heap and the number of heaps that the filter wants.
func (w *walk) passes(m *Move) bool {
	return (w.count == AnyCount || w.count == m.Count) && (w.heap == 0 || w.heap == m.Heap) && (!w.whole || len(m.To) == len(w.p.Heaps))
}

// offer visits w.move if it passes the filter, and reports whether the walk may go on.
func (w *walk) offer() bool {
	if w.passes(&w.move) && w.err == nil && !w.done {
		w.done = !w.visit(&w.move)
	}
	return w.step()
}

func (w *walk) run() error {
	w.Ruleset = w.Side(w.p.Turn)
	switch {
	case w.heap > len(w.p.Heaps):
		return nil
	case w.Sum != nil:
		w.partMoves()
	case w.target != nil:
		w.shapeMoveToTarget()
	default:
		w.heapMoves()
		if w.HasVectors() {
			w.vectorMoves()
		}
	}
	if w.Options != nil && w.step() {
		w.optionMoves()
	}
	return w.err
}

// Movable reports whether the one-heap moves apply to heap i.
func (s *Shape) Movable(heaps Heaps, i int) bool { return !s.Largest || heaps[i] == slices.Max(heaps) }

func (w *walk) heapMoves() {
	if !w.HasHeapMoves() {
		return
	}
	for i, heap := range w.p.Heaps {
		if heap == 0 || w.heap != 0 && w.heap != i+1 || !w.Movable(w.p.Heaps, i) || !w.step() {
			continue
		}
		w.fail(w.EachHeapMove(w.job, heap, w.count, func(hm HeapMove) bool {
			if w.whole && hm.Parts != nil {
				return false
			}
			hm.applyInto(w.p, i, &w.move, &w.scratch)
			if hm.Count < 0 || len(w.scratch) > MaxIndependentHeaps {
				w.fail(w.scratch.Check())
			}
			return w.offer()
		}))
	}
}

// The sources of vectors are numbered: each listed vector, then the test, then each ray.
func (w *walk) vectorSources() int { return len(w.Vectors) + 1 + len(w.Rays) }

func (w *walk) vectorMoves() {
	heaps := w.p.Heaps
	for source, v := range w.Vectors {
		if Reach(heaps, v) > 0 && !w.take(v, 1, source) {
			return
		}
	}
	if w.AllowsVector != nil && w.step() {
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

// take offers a multiple of a vector, unless an earlier source has that move.
func (w *walk) take(v []int, times, source int) bool {
	to := w.scratch[:0]
	for i, heap := range w.p.Heaps {
		to = append(to, heap-times*v[i])
	}
	w.scratch = to
	w.move.setTo(w.p.Heaps, to, w.p.State)
	if w.move.Count < 0 {
		w.fail(to.Check())
	}
	if !w.repeats && w.comesEarlier(&w.move, source) {
		return w.step()
	}
	return w.offer()
}

// comesEarlier reports whether m is a one-heap move, or comes from one of the first sources of vectors.
func (w *walk) comesEarlier(m *Move, sources int) bool {
	from := w.p.Heaps
	if i := m.Heap - 1; i >= 0 && w.HasHeapMoves() && w.Movable(from, i) {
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
	}
	listed := len(w.Vectors)
	if slices.ContainsFunc(w.Vectors[:min(sources, listed)], func(u []int) bool { return slices.Equal(u, v) }) {
		return true
	}
	if slices.Min(v) < 0 { // only a listed vector can add tokens
		return false
	}
	if slices.ContainsFunc(w.Rays[:max(0, sources-listed-1)], func(ray []int) bool { return onRay(v, ray) }) {
		return true
	}
	if w.AllowsVector == nil || sources <= listed {
		return false
	}
	allowed, err := w.AllowsVector.Allows(w.job, slices.Clone(v))
	w.fail(err)
	return allowed
}

// shapeMoveToTarget offers the one-heap or vector move that leaves the target, if there is one.
func (w *walk) shapeMoveToTarget() {
	m := &w.move
	m.setTo(w.p.Heaps, w.target, w.p.State)
	if extra := len(m.To) - len(w.p.Heaps); m.Heap != 0 && extra > 0 { // the parts of a split may come in any order
		m.To = slices.Clone(m.To)
		slices.Sort(m.To[m.Heap-1 : m.Heap+extra])
	}
	if w.comesEarlier(m, w.vectorSources()) {
		w.offer()
	}
}

// optionWalk is the part of a walk that takes moves from the options hook.
type optionWalk struct {
	view View
	// take is the walk's takeOption. It is bound once, as a search makes millions of walks.
	take   func(*MoveRequest) bool
	faulty error           // what is wrong with a move that the hook offered
	seen   map[string]bool // the keys of the moves so far
	key    []byte
}

// optionMoves offers the moves of the options hook, as the hook comes up with them.
func (w *walk) optionMoves() {
	o := &w.options
	if o.take == nil {
		o.take = w.takeOption
	}
	o.view, o.faulty, o.seen = View{Job: w.job, Position: w.p, Rules: w.Ruleset, Ignores: w.ignores}, nil, nil
	err := w.Options.Run(&o.view, o.take)
	w.fail(Blame(w.job, "options", cmp.Or(o.faulty, err)))
}

// takeOption checks a move from the hook and offers it. It reports whether more are wanted.
func (w *walk) takeOption(request *MoveRequest) bool {
	m := &w.move
	err := request.spellInto(w.p, m, &w.scratch)
	if err == nil && len(m.To) != len(w.p.Heaps) && w.HasVectors() {
		err = errSplitsWithVectors
	}
	switch {
	case err != nil:
		w.options.faulty = err
		return false
	case w.repeats:
		return w.offer()
	case !w.passes(m) || w.target != nil && !slices.Equal(m.To, w.target) || w.isRepeat(m):
		return w.step()
	}
	return w.offer()
}

// isRepeat reports whether an option's move has come before, from the hook or from the other keys.
func (w *walk) isRepeat(m *Move) bool {
	if m.State == w.p.State && w.comesEarlier(m, w.vectorSources()) {
		return true
	}
	o, next := &w.options, Position{Heaps: m.To, State: m.State}
	o.key = next.AppendKey(o.key[:0], 0)
	if o.seen[string(o.key)] {
		return true
	}
	if o.seen == nil {
		o.seen = map[string]bool{}
	}
	o.seen[string(o.key)] = true
	return false
}

// optionBytes is the memory that is allowed for each move that options offers from one position.
const optionBytes limits.Bytes = 512

// CheckOptions refuses a position from which the options hook offers more moves than
// a search or a referee could go through. It only counts them, so it is quick.
func (r *Ruleset) CheckOptions(job *limits.Job, p *Position) error {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		if err := summand.Rules.CheckOptions(job, &own); err != nil {
			return err
		}
	}
	side := r.Side(p.Turn)
	if side.Options == nil {
		return nil
	}
	count, most := 0, int(job.Memory.Limit/optionBytes)
	err := side.Options.Run(&View{Job: job, Position: p, Rules: side}, func(*MoveRequest) bool {
		count++
		return count <= most
	})
	if err != nil || count <= most {
		return Blame(job, "options", err)
	}
	return &limits.LimitError{Message: fmt.Sprintf("%s has more than %d moves, the most that options may offer with a memory limit of %v%s",
		p.Phrase(), most, job.Memory.Limit, job.Memory.Remedy)}
}
