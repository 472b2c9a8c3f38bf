package graph

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A search evaluates positions from which play must end. It goes depth first, on
// a stack of its own, and remembers each result.
//
// The memo tells positions apart by their heaps, their state, and the fields that
// hooks have read so far. When a hook reads a new one, the memo is dropped and the
// search starts again. Allows is dear, so it is asked only about moves that matter.
type search[V cell, E evaluation[V]] struct {
	eval  E
	rules *game.Ruleset // which note in read what their hooks read
	read  game.Fields
	// forbidden is fields that leave the evaluation without a meaning once a hook reads them.
	forbidden game.Fields
	// eager says that Allows is asked about every move, whether it matters or not.
	eager bool
	// mayGiveUp says that errGrows is of use to the caller.
	mayGiveUp bool
	// stride is the rules' longestStride.
	stride int

	memo   *memo[V]
	solved int        // positions in the memo
	swept  int        // the starts whose first heap is below this one have been gone through
	table  game.Heaps // the bounds of the latest table, or nil
	// sweepAt is the count of solved at which the rest of the box is swept by layers.
	sweepAt int
	// midpoints is positions on the way from the question that are to be solved first, the last of them next.
	midpoints []game.Position

	job     *limits.Job
	err     error
	ceiling int // the most tokens before the search gives up
	frames  []frame[V]
	pending []game.Move // the moves of all frames whose results were not known
	heaps   []int       // holds their heaps

	candidates game.Candidates
	consider   func(*game.Move) bool // considerMove, bound once
	ignore     func(game.Heaps) bool // ignores, bound once
	view       game.View
	next       game.Position
	// plane holds the cells of the top frame's context, and tokens is that frame's, while its moves are listed.
	plane  []V
	tokens int
}

// A frame is a position that is being solved.
type frame[V cell] struct {
	game.Position
	tally[V]
	settled       bool // no further move can matter
	at            address
	pending, used int // the lengths of the stacks of moves and heaps before its own
	backlog       backlog
}

// A result r is stored as the odd number 2r+1, which leaves the even ones free.
const (
	unknown    = 0
	inProgress = 2
)

// Sizes, for the memory limit.
const frameBytes, moveBytes limits.Bytes = 256, 72

var (
	// errRestart abandons a search so that it can start again: with a better memo, after a sweep, or from a midpoint.
	errRestart = errors.New("the search must start again")
	// errForbiddenField ends a search in which a hook has read a forbidden field.
	errForbiddenField = errors.New("a hook read a forbidden field")
	// errGrows ends a search whose heaps seem to have no bound, so that going deep may never end.
	errGrows = errors.New("the heaps keep growing")
)

func newSearch[V cell, E evaluation[V]](rules *game.Ruleset) *search[V, E] {
	s := &search[V, E]{stride: longestStride(rules), eager: rules.Points != nil} // a points hook must see legal moves only
	s.rules, s.consider, s.ignore = rules.Noting(&s.read), s.considerMove, s.ignores
	return s
}

// prepare readies the search for a table of the starts up to corner.
func (s *search[V, E]) prepare(job *limits.Job, corner *game.Position) error {
	if s.memo == nil || !s.memo.covers(corner) {
		s.memo, s.table = nil, nil
		if err := job.Reserve("this search", 2*cellBytes[V]()*limits.Bytes(corner.Heaps.Positions())); err != nil {
			return err
		}
	}
	s.table = slices.Clone(corner.Heaps)
	return nil
}

// renew makes an empty memo, with a box for the latest table or else for a question about p.
func (s *search[V, E]) renew(job *limits.Job, p *game.Position) {
	if s.table != nil {
		s.memo = newMemo[V](s.rules, s.read, s.table, max(mostCells(job), 2*s.table.Positions()))
	} else {
		s.memo = memoForQuestion(job, s.rules, s.read, p, s.memo)
	}
	s.solved, s.swept = 0, 0
	s.planSweep()
}

// solve returns the result for p.
func (s *search[V, E]) solve(job *limits.Job, p *game.Position) (V, error) {
	s.midpoints, s.ceiling = s.midpoints[:0], math.MaxInt
	if s.mayGiveUp {
		s.ceiling = farAbove(p)
	}
	for {
		if s.memo.outgrown(s.read) {
			s.renew(job, p)
		}
		next := p
		if len(s.midpoints) > 0 {
			next = &s.midpoints[len(s.midpoints)-1]
		}
		var err error
		at := s.memo.locate(next)
		switch stored := *s.memo.cell(at); {
		case stored&1 == 1 && next == p:
			return stored >> 1, nil
		case stored&1 == 1:
			s.midpoints = s.midpoints[:len(s.midpoints)-1]
		case s.solved >= s.sweepAt:
			s.sweepAt = math.MaxInt
			err = s.sweepLayers(job, p, s.memo.bounds[0])
		default:
			err = s.run(job, next, at)
		}
		if err != nil && !errors.Is(err, errRestart) {
			return 0, err
		}
	}
}

// run solves into the memo a position that has just been located.
func (s *search[V, E]) run(job *limits.Job, start *game.Position, at address) error {
	s.job, s.err, s.view = job, nil, game.View{Job: job, Rules: s.rules}
	s.enter(start, at)
	var task *limits.Task
	for steps := 1; len(s.frames) > 0 && s.going(); steps++ {
		switch {
		case steps%256 != 0:
			s.advance()
		case task == nil:
			task = job.Begin("positions searched", 0)
			s.tryEndings()
		default:
			s.fail(task.Step(s.solved))
			s.reconsider()
		}
	}
	if task != nil {
		task.End()
	}
	s.cleanUp()
	return s.err
}

// cleanUp forgets the unfinished positions. What was finished stays, unless memory has run out.
func (s *search[V, E]) cleanUp() {
	s.dropFrames(0)
	s.read &^= s.forbidden // no finished position has read it, so it is held against no later question
	if s.err != nil && outOfMemory(s.err) {
		s.memo, s.table = nil, nil
	}
	if cap(s.frames)+cap(s.pending) > 8192 && len(s.midpoints) == 0 {
		s.frames, s.pending, s.heaps = nil, nil, nil
	}
}

// dropFrames gives up the positions on the stack from some depth on.
func (s *search[V, E]) dropFrames(depth int) {
	if depth >= len(s.frames) {
		return
	}
	for i := depth; i < len(s.frames); i++ {
		*s.memo.cell(s.frames[i].at) = unknown
	}
	first := &s.frames[depth]
	s.pending, s.heaps, s.frames = s.pending[:first.pending], s.heaps[:first.used], s.frames[:depth]
}

// fail keeps the first error.
func (s *search[V, E]) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// going reports whether the search can go on: nothing has failed, and the memo still serves.
func (s *search[V, E]) going() bool {
	switch {
	case s.read&s.forbidden != 0:
		s.fail(errForbiddenField)
	case s.memo.outgrown(s.read):
		s.fail(errRestart)
	}
	return s.err == nil
}

// enter starts on a position that has just been located, and takes in the moves whose results are known.
func (s *search[V, E]) enter(p *game.Position, at address) {
	at, err := s.memo.add(s.job, p, at)
	if err == nil {
		s.frames, err = limits.Grow(s.job, "this search", s.frames, 1, frameBytes)
	}
	if err != nil {
		s.fail(err)
		return
	}
	*s.memo.cell(at) = inProgress
	s.frames = s.frames[:len(s.frames)+1]
	f := s.top()
	f.Position, f.at, f.pending, f.used = *p, at, len(s.pending), len(s.heaps)
	f.moved, f.settled, f.seen, f.backlog = false, false, f.seen[:0], backlog{}
	verdict, err := s.rules.Judged(s.job, &f.Position)
	if err != nil || verdict.Winner != game.Nobody {
		s.fail(err)
		s.finish(s.eval.ended(verdict.Winner.OutcomeFor(p.Turn)))
		return
	}
	if least := s.rules.AtLeast(p); least > manyMoves {
		s.fail(s.job.Reserve("this search", moveBytes*limits.Bytes(least)))
	}
	if s.err == nil {
		s.listMoves(f)
	}
	if s.err == nil && s.isWide(f) {
		s.putOffMoves(f)
	}
}

// isWide reports whether the first listing of the top frame's moves has kept too many.
func (s *search[V, E]) isWide(f *frame[V]) bool {
	return len(s.pending)-f.pending >= firstStretch && f.backlog.stretch == 0
}

// listMoves hands the moves from the top frame to consider.
func (s *search[V, E]) listMoves(f *frame[V]) {
	s.candidates.Ignores = nil
	if memo := s.memo; f.at&isLong == inBox && memo.fields == 0 && !memo.sorted && !s.eager {
		// The heaps alone then say where a result is, and whether it matters.
		s.plane, s.tokens = memo.box[int(f.at&^inBox)-memo.index(f.Heaps):], f.Heaps.Tokens()
		s.candidates.Ignores = s.ignore
	}
	s.fail(s.candidates.Each(s.job, s.rules, &f.Position, s.consider))
}

// ignores reports whether a move takes tokens and leads to a known result that would change
// nothing. That is so of nearly all moves, and this finds it out before they are spelt in full.
func (s *search[V, E]) ignores(to game.Heaps) bool {
	bounds := s.memo.bounds
	if len(to) != len(bounds) {
		return false
	}
	index, taken := 0, s.tokens
	for i, bound := range bounds {
		if to[i] > bound {
			return false
		}
		index, taken = index*(bound+1)+to[i], taken-to[i]
	}
	return taken > 0 && s.plane[index]&1 == 1 && !s.eval.matters(&s.top().tally, s.plane[index]>>1, taken)
}

func (s *search[V, E]) top() *frame[V] { return &s.frames[len(s.frames)-1] }

// lookUp returns what the memo holds for the position after a move from f, and its address.
// Unless that is in the box, the position is left in s.next.
func (s *search[V, E]) lookUp(f *frame[V], m *game.Move) (stored V, at address) {
	memo := s.memo
	if !memo.sorted { // then the move alone gives an address in the box
		if at := memo.boxAddress(m.To, memo.contextAfter(3-f.Turn, m.Count, m.Heap), m.State); at != nowhere {
			return memo.box[at&^inBox], at
		}
	}
	if f.Step(m, &s.next); memo.sorted {
		at = memo.locate(&s.next)
	} else {
		at = memo.keyAddress(&s.next)
	}
	return *memo.cell(at), at
}

// considerMove takes in a move from the top frame, or keeps it for later if its
// result is not known. It reports whether further moves are wanted.
func (s *search[V, E]) considerMove(m *game.Move) bool {
	f := s.top()
	if stored, _ := s.lookUp(f, m); stored&1 == 1 {
		s.weigh(f, m, stored>>1)
	} else {
		s.postpone(m)
	}
	return s.err == nil && !f.settled && !s.isWide(f)
}

// postpone copies a move to where it lasts as long as its frame.
func (s *search[V, E]) postpone(m *game.Move) {
	if len(s.pending) == cap(s.pending) || len(s.heaps)+len(m.To) > cap(s.heaps) {
		var moves, heaps error
		s.pending, moves = limits.Grow(s.job, "this search", s.pending, 1, moveBytes)
		s.heaps, heaps = limits.Grow(s.job, "this search", s.heaps, len(m.To), 8)
		s.fail(cmp.Or(moves, heaps))
	}
	if s.err == nil {
		s.heaps = append(s.heaps, m.To...)
		s.pending = append(s.pending, *m)
		s.pending[len(s.pending)-1].To = s.heaps[len(s.heaps)-len(m.To) : len(s.heaps) : len(s.heaps)]
	}
}

// weigh takes in a move whose result is known, if it matters and is legal.
func (s *search[V, E]) weigh(f *frame[V], m *game.Move, after V) {
	if (s.eager || s.eval.matters(&f.tally, after, m.Count)) && s.allows(f, m) {
		f.settled = s.eval.add(&f.tally, after, s.earned(f, m))
	}
}

func (s *search[V, E]) allows(f *frame[V], m *game.Move) bool {
	if !s.rules.Filters() {
		return true
	}
	s.view.Position = &f.Position
	allowed, err := s.rules.AllowsIn(&s.view, m)
	s.fail(err)
	return allowed
}

// earned returns the points for a legal move. Without a points hook, an evaluation
// that counts points counts the tokens taken.
func (s *search[V, E]) earned(f *frame[V], m *game.Move) int {
	if s.rules.Points == nil {
		return m.Count
	}
	points, err := s.rules.Earns(s.job, &f.Position, *m)
	s.fail(err)
	return points
}

// tryEndings is called once a search has proved not to be short. It takes in the moves from
// the start that end the game, so that a win in one is not left waiting. Trying one lists a position's
// moves, so where there are very many it is left to chance.
func (s *search[V, E]) tryEndings() {
	f, end := &s.frames[0], len(s.pending)
	if len(s.frames) > 1 {
		end = s.frames[1].pending
	}
	for i := 0; end <= manyMoves && i < end && !f.settled && s.err == nil; i++ {
		m := &s.pending[i]
		if !s.allows(f, m) {
			continue
		}
		f.Step(m, &s.next)
		verdict, err := s.rules.Verdict(s.job, &s.next)
		s.fail(err)
		if verdict.Winner != game.Nobody && err == nil {
			s.weigh(f, m, s.eval.ended(verdict.Winner.OutcomeFor(s.next.Turn)))
		}
	}
	if f.settled {
		s.dropFrames(1)
	}
}

// advance deals with the top frame's last pending move, or finishes the frame.
// Later moves tend to take more, so they lead to short games that fill the memo.
func (s *search[V, E]) advance() {
	f := s.top()
	switch {
	case !f.settled && len(s.pending) > f.pending:
		s.follow(f, &s.pending[len(s.pending)-1])
	case !f.settled && f.backlog.count > 0:
		s.takeBacklog(f)
	default:
		s.finish(s.resultOf(f))
	}
}

// resultOf is the result of a position whose moves have all been dealt with.
func (s *search[V, E]) resultOf(f *frame[V]) V {
	if f.moved {
		return s.eval.result(&f.tally)
	}
	return s.eval.ended(game.WonIf(s.rules.Misere))
}

// follow solves the position after the last pending move. That move stays on the
// stack until its result is known.
func (s *search[V, E]) follow(f *frame[V], m *game.Move) {
	stored, at := s.lookUp(f, m)
	switch {
	case stored&1 == 1:
		s.weigh(f, m, stored>>1)
	case !s.allows(f, m) || !s.going():
	case stored == inProgress:
		s.fail(s.cycle(at))
	case m.Count < 0 && m.To.Tokens() > s.ceiling:
		s.fail(errGrows)
	default:
		if at&isLong == inBox {
			f.Step(m, &s.next)
		}
		s.enter(&s.next, at)
		return
	}
	s.pending = s.pending[:len(s.pending)-1]
}

// finish stores the result of the top frame, and hands it to the frame below.
func (s *search[V, E]) finish(result V) {
	if !s.going() {
		return
	}
	f := s.top()
	*s.memo.cell(f.at) = 2*result + 1
	s.solved++
	s.pending, s.heaps, s.frames = s.pending[:f.pending], s.heaps[:f.used], s.frames[:len(s.frames)-1]
	if len(s.frames) == 0 {
		return
	}
	f = s.top()
	m := &s.pending[len(s.pending)-1]
	f.settled = s.eval.add(&f.tally, result, s.earned(f, m))
	s.pending = s.pending[:len(s.pending)-1]
}

// cycle describes the way from a position that is on the stack back to itself.
func (s *search[V, E]) cycle(at address) error {
	var cycle []game.Position
	for i := range s.frames {
		if f := &s.frames[i]; len(cycle) > 0 || f.at == at {
			cycle = append(cycle, f.Position)
		}
	}
	return game.CycleError(cycle)
}
