package graph

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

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
