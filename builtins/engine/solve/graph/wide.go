package graph

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// This file deals with positions that have very many moves. The search goes from the
// last move backwards and often needs only a few, so it holds a stretch of them at a time.

// manyMoves is the number of moves above which solving each in turn could cost far more than the position did.
const manyMoves = 2000

// firstStretch is the number of unsolved moves from which a position counts as wide, and the
// length of its first stretch. It is a variable so that tests can reach it with small games.
var firstStretch = 1 << 14

// A backlog is the candidate moves of a position that have not been listed yet: the first so many.
type backlog struct{ count, stretch int }

// newBacklog counts the candidates from p, or refuses them if they are too many.
func newBacklog(job *limits.Job, rules *game.Ruleset, p *game.Position) (b backlog, err error) {
	if err := rules.CheckOptions(job, p); err != nil {
		return b, err
	}
	b.stretch = firstStretch
	err = new(game.Candidates).Each(job, rules, p, func(*game.Move) bool {
		b.count++
		return true
	})
	return b, err
}

// take visits the last stretch of the backlog, and removes it. It must pass over all earlier
// moves to get there, so each stretch is twice as long as the one before.
func (b *backlog) take(job *limits.Job, rules *game.Ruleset, p *game.Position, visit func(*game.Move) bool) error {
	first, end, seen := max(0, b.count-b.stretch), b.count, 0
	b.count, b.stretch = first, 2*b.stretch
	return new(game.Candidates).Each(job, rules, p, func(m *game.Move) bool {
		seen++
		return seen <= first || visit(m) && seen < end
	})
}

// putOffMoves drops the pending moves of the top frame, and makes all its moves a backlog.
func (s *search[V, E]) putOffMoves(f *frame[V]) {
	s.pending, s.heaps = s.pending[:f.pending], s.heaps[:f.used]
	var err error
	f.backlog, err = newBacklog(s.job, s.rules, &f.Position)
	s.fail(err)
}

// takeBacklog takes in the next stretch of the top frame's moves.
func (s *search[V, E]) takeBacklog(f *frame[V]) {
	s.heaps = s.heaps[:f.used]
	s.fail(f.backlog.take(s.job, s.rules, &f.Position, s.consider))
}

// lastWin returns a winning move from a position with very many moves, and declines
// any other. The last win is the one that the search has already found. A late move
// that ends the game in a win comes before that.
func (s *solver) lastWin(job *limits.Job, p *game.Position) (game.Move, error) {
	const lateMoves = 64
	all, err := newBacklog(job, s.rules, p)
	if err != nil || all.count <= manyMoves {
		return game.Move{}, cmp.Or(err, method.ErrDeclined)
	}
	endsInWin := func(next *game.Position) (bool, error) {
		verdict, err := s.rules.Verdict(job, next)
		return int(verdict.Winner) == p.Turn, err
	}
	wins := func(next *game.Position) (bool, error) {
		left, err := s.Outcome(job, next)
		return left == game.Lost, err
	}
	m, found, err := s.lastWhere(job, p, &backlog{all.count, lateMoves}, endsInWin)
	for !found && err == nil && all.count > 0 {
		m, found, err = s.lastWhere(job, p, &all, wins)
	}
	if !found && err == nil {
		err = game.ImpureError(p)
	}
	return m, err
}

// lastWhere takes a stretch of a backlog, and returns its last legal move that leads to a wanted position.
func (s *solver) lastWhere(job *limits.Job, p *game.Position, b *backlog, wanted func(*game.Position) (bool, error)) (game.Move, bool, error) {
	var moves []game.Move
	var full error
	err := b.take(job, s.rules, p, func(m *game.Move) bool {
		moves, full = limits.Grow(job, "this search", moves, 1, moveBytes+8*limits.Bytes(len(m.To)))
		moves = append(moves, m.Clone())
		return full == nil
	})
	if err := cmp.Or(err, full); err != nil {
		return game.Move{}, false, err
	}
	for _, m := range slices.Backward(moves) {
		found, err := s.rules.Allows(job, p, m)
		if found {
			found, err = wanted(new(p.After(m)))
		}
		if found || err != nil {
			return m, err == nil, err
		}
	}
	return game.Move{}, false, nil
}
