package graph

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// manyMoves is the number of moves above which solving each in turn could cost far more than the position did.
const manyMoves = 2000

// Choose picks the move where the first that keeps the outcome would not do.
func (s *solver) Choose(job *limits.Job, p *game.Position, result game.Outcome) (best game.Move, err error) {
	switch {
	case s.rules.HasPoints():
		return s.keepMargin(job, p)
	case s.usedWeb:
		err = s.web.examine(job, p, func(l *look, root int32) (err error) {
			err = l.settle(root)
			if err == nil {
				best, err = l.choose(p, root)
			}
			return err
		})
		return best, err
	case result == game.Won:
		return s.lastWin(job, p)
	}
	return best, method.ErrDeclined
}

// keepMargin returns the first move that keeps the lead to come.
func (s *solver) keepMargin(job *limits.Job, p *game.Position) (game.Move, error) {
	want, err := s.LeadToCome(job, p)
	if err != nil {
		return game.Move{}, err
	}
	moves, err := s.rules.List(job, p)
	for i := 0; i < len(moves) && err == nil; i++ {
		var earned, reply int
		earned, err = s.rules.Earns(job, p, moves[i])
		if err == nil {
			reply, err = s.LeadToCome(job, new(p.After(moves[i])))
		}
		if err == nil && earned-reply == want {
			return moves[i], nil
		}
	}
	return game.Move{}, cmp.Or(err, game.ImpureError(p))
}

// lastWin returns a winning move from a position with very many moves, and declines
// any other. The search goes from the last move backwards, so the last win is the one
// that it has already found. A late move that ends the game in a win comes before that.
func (s *solver) lastWin(job *limits.Job, p *game.Position) (game.Move, error) {
	const lateMoves = 64
	moves, err := s.candidatesIfMany(job, p)
	if err != nil {
		return game.Move{}, err
	}
	endsInWin := func(next *game.Position) (bool, error) {
		verdict, err := s.rules.Verdict(job, next)
		return int(verdict.Winner) == p.Turn, err
	}
	wins := func(next *game.Position) (bool, error) {
		left, err := s.Outcome(job, next)
		return left == game.Lost, err
	}
	m, found, err := s.lastWhere(job, p, moves[len(moves)-lateMoves:], endsInWin)
	if !found && err == nil {
		m, found, err = s.lastWhere(job, p, moves, wins)
	}
	if !found && err == nil {
		err = game.ImpureError(p)
	}
	return m, err
}

// candidatesIfMany lists the candidate moves from p, or declines if they are not many.
func (s *solver) candidatesIfMany(job *limits.Job, p *game.Position) (moves []game.Move, err error) {
	failure := new(game.Candidates).Each(job, s.rules, p, func(m *game.Move) bool {
		moves, err = limits.Grow(job, "this search", moves, 1, moveBytes+8*limits.Bytes(len(m.To)))
		moves = append(moves, m.Clone())
		return err == nil
	})
	err = cmp.Or(failure, err)
	if err == nil && len(moves) <= manyMoves {
		err = method.ErrDeclined
	}
	return moves, err
}

// lastWhere returns the last legal move among some candidates that leads to a wanted position.
func (s *solver) lastWhere(job *limits.Job, p *game.Position, moves []game.Move, wanted func(*game.Position) (bool, error)) (game.Move, bool, error) {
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
