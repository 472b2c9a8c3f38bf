package graph

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// A search solves any rules, depth first on a stack of its own, with a memo.
//
// The memo is keyed on the heaps, the state, and the fields that hooks have read
// so far. When they read a new one, it is dropped and the search starts again.
// allow is dear, so it is asked only about moves that could change the result.
type search struct {
	solver *solver
	grundy bool // it finds values, not outcomes
	// sorted says that the rules treat all heaps alike and ignore empty ones.
	sorted bool
	fields game.Fields
	memo   *memo

	job     *limits.Job
	err     error
	frames  []frame
	pending []game.Move // the moves of all frames whose results were not known
	heaps   []int       // holds their heaps
	key     []byte
	scratch game.Heaps
}

// A frame is a position being solved.
type frame struct {
	game.Position
	entry         int // in the memo
	pending, used int // the lengths of pending and heaps before its moves

	best    game.Outcome
	seen    mex.Set
	moved   bool // it has a legal move
	skipped bool // allow was not asked about some move
	// unasked holds, by their values, the moves that matter only if the mex gets that far.
	unasked map[int][]game.Move
}

func (s *solver) search(grundy bool) *search {
	i := 0
	if grundy {
		i = 1
	}
	if s.searches[i] == nil {
		s.searches[i] = &search{solver: s, grundy: grundy, sorted: s.IsPlain()}
	}
	return s.searches[i]
}

// errNewField abandons a search whose key has proved too short.
var errNewField = errors.New("a hook read a new field")

func (s *search) solve(job *limits.Job, p *game.Position) (int, error) {
	start := *p
	if s.sorted {
		start.Heaps = slices.DeleteFunc(slices.Sorted(slices.Values(p.Heaps)), func(heap int) bool { return heap == 0 })
	}
	for {
		if s.memo == nil || s.fields != s.solver.Read {
			s.memo, s.fields = newMemo(), s.solver.Read
		}
		if s.grundy {
			if err := s.solver.hasValues(); err != nil {
				return 0, err
			}
		}
		if value := s.lookUp(&start); value >= 0 {
			return value, nil
		}
		if err := s.run(job, start); err != nil && !errors.Is(err, errNewField) {
			return 0, err
		}
	}
}

func (s *search) lookUp(p *game.Position) int {
	s.key = p.AppendKey(s.key[:0], s.fields)
	return s.memo.get(s.key)
}

// run solves a position into the memo.
func (s *search) run(job *limits.Job, start game.Position) error {
	s.job, s.err = job, nil
	task := job.Begin("positions searched", 0)
	defer task.End()
	s.enter(start)
	for steps := 1; len(s.frames) > 0 && s.err == nil; steps++ {
		if steps%256 == 0 {
			s.fail(task.Step(s.memo.count))
		}
		s.advance()
		if s.fields != s.solver.Read {
			s.fail(errNewField)
		}
	}
	for i := range s.frames {
		s.memo.set(s.frames[i].entry, unknown)
	}
	if _, full := errors.AsType[*limits.LimitError](s.err); full {
		s.memo = nil
	}
	s.frames, s.pending, s.heaps = s.frames[:0], s.pending[:0], s.heaps[:0]
	if cap(s.frames)+cap(s.pending) > 4096 {
		s.frames, s.pending, s.heaps = nil, nil, nil
	}
	return s.err
}

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// grow makes room in one of the stacks, and reports whether the search can go on.
func grow[T any](s *search, list *[]T, n int, size limits.Bytes) bool {
	if len(*list)+n > cap(*list) {
		var err error
		*list, err = limits.Grow(s.job, "this search", *list, n, size)
		s.fail(err)
	}
	return s.err == nil
}

// enter starts on a position, and takes in the moves whose results are known.
func (s *search) enter(p game.Position) {
	const frameBytes, moveBytes = 160, 56
	s.key = p.AppendKey(s.key[:0], s.fields)
	entry, err := s.memo.entry(s.job, s.key)
	s.fail(err)
	if err != nil {
		return
	}
	s.memo.set(entry, unknown)
	if !grow(s, &s.frames, 1, frameBytes) {
		return
	}
	s.memo.set(entry, inProgress)
	s.frames = append(s.frames, frame{Position: p, entry: entry, pending: len(s.pending), used: len(s.heaps)})
	f := &s.frames[len(s.frames)-1]
	verdict, err := s.solver.Judged(s.job, &f.Position)
	s.fail(err)
	if verdict.Winner != game.Nobody || err != nil {
		f.best, f.moved = verdict.Winner.OutcomeFor(p.Turn), true
		return
	}
	if len(p.Heaps) > 0 {
		s.fail(s.job.Reserve("this search", moveBytes*limits.Bytes(s.solver.AtLeast(&p))))
	}
	visit := func(m game.Move) bool {
		next := f.After(m)
		if value := s.lookUp(&next); value >= 0 {
			s.weigh(f, m, value)
		} else if grow(s, &s.pending, 1, moveBytes) {
			s.pending = append(s.pending, s.keep(m))
		}
		return s.err == nil && f.best != game.Won
	}
	switch {
	case s.err != nil:
	case s.sorted:
		s.eachSorted(&f.Position, visit)
	default:
		s.fail(new(game.Candidates).Each(s.job, s.solver.Ruleset, &f.Position, func(m *game.Move) bool { return visit(*m) }))
	}
}

// keep copies a move's heaps to where they last as long as the top frame.
func (s *search) keep(m game.Move) game.Move {
	if grow(s, &s.heaps, len(m.To), 8) {
		s.heaps = append(s.heaps, m.To...)
		m.To = s.heaps[len(s.heaps)-len(m.To) : len(s.heaps) : len(s.heaps)]
	}
	return m
}

// eachSorted visits the moves from sorted heaps to sorted heaps, for one of each size of heap.
func (s *search) eachSorted(p *game.Position, visit func(game.Move) bool) {
	heaps, going := p.Heaps, true
	for i := 0; i < len(heaps) && going; i++ {
		if i > 0 && heaps[i] == heaps[i-1] || s.solver.Largest && heaps[i] < heaps[len(heaps)-1] {
			continue
		}
		s.fail(s.solver.EachHeapMove(s.job, heaps[i], game.AnyCount, func(m game.HeapMove) bool {
			parts, to := m.Parts, s.scratch[:0]
			if parts == nil && m.Count < heaps[i] {
				parts = []int{heaps[i] - m.Count}
			}
			for _, heap := range heaps[:i] {
				for ; len(parts) > 0 && parts[0] < heap; parts = parts[1:] {
					to = append(to, parts[0])
				}
				to = append(to, heap)
			}
			s.scratch = append(append(to, parts...), heaps[i+1:]...)
			going = visit(game.Move{To: s.scratch, State: p.State})
			return going
		}))
	}
}

// weigh takes in a move whose result is known, if it matters and is allowed.
func (s *search) weigh(f *frame, m game.Move, value int) {
	switch {
	case !s.solver.Filters():
	case s.grundy:
		if f.unasked == nil {
			f.unasked = map[int][]game.Move{}
		}
		f.unasked[value] = append(f.unasked[value], s.keep(m))
		return
	case game.Outcome(value).Opposite() <= f.best:
		f.skipped = true
		return
	case !s.allows(f, m):
		return
	}
	s.accept(f, value)
}

func (s *search) accept(f *frame, value int) {
	f.moved = true
	if s.grundy {
		f.seen.Add(value)
	} else {
		f.best = max(f.best, game.Outcome(value).Opposite())
	}
}

func (s *search) allows(f *frame, m game.Move) bool {
	allowed, err := s.solver.Allows(s.job, &f.Position, m)
	s.fail(err)
	return allowed && err == nil
}

// advance deals with the top frame's last pending move, or finishes the frame.
// Later moves tend to take more, so they lead to short games that fill the memo.
func (s *search) advance() {
	f := &s.frames[len(s.frames)-1]
	if len(s.pending) == f.pending || f.best == game.Won {
		s.finish(f)
		return
	}
	m := s.pending[len(s.pending)-1]
	s.pending = s.pending[:len(s.pending)-1]
	next := f.After(m)
	switch value := s.lookUp(&next); {
	case value >= 0:
		s.weigh(f, m, value)
	case !s.allows(f, m):
	case value == unknown:
		s.enter(next)
	case s.fields == s.solver.Read:
		s.fail(s.cycle())
	}
}

func (s *search) finish(f *frame) {
	if !f.moved && f.skipped && s.solver.Misere {
		var err error
		f.moved, err = s.solver.CanMove(s.job, &f.Position)
		s.fail(err)
	}
	value := int(f.best)
	if s.grundy {
		value = s.mex(f)
	} else if !f.moved {
		value = int(game.WonIf(s.solver.Misere))
	}
	if s.err != nil {
		return
	}
	s.memo.set(f.entry, value)
	s.pending, s.heaps, s.frames = s.pending[:f.pending], s.heaps[:f.used], s.frames[:len(s.frames)-1]
	if len(s.frames) > 0 {
		s.accept(&s.frames[len(s.frames)-1], value)
	}
}

func (s *search) mex(f *frame) (least int) {
	allowed := func(m game.Move) bool { return s.err == nil && s.allows(f, m) }
	for f.seen.Has(least) || slices.ContainsFunc(f.unasked[least], allowed) {
		least++
	}
	return least
}

// cycle describes the way from the position whose key was just looked up back to itself.
func (s *search) cycle() error {
	var cycle []game.Position
	for i := range s.frames {
		if f := &s.frames[i]; len(cycle) > 0 || slices.Equal(s.memo.key(f.entry), s.key) {
			cycle = append(cycle, f.Position)
		}
	}
	return game.CycleError(cycle)
}
