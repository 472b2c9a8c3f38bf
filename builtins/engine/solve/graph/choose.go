package graph

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Choose picks the move where the first that keeps the outcome would not do.
func (s *solver) Choose(job *limits.Job, p *game.Position, result game.Outcome) (best game.Move, err error) {
	switch {
	case s.rules.HasPoints():
		return method.KeepMargin(job, s.rules, s, p)
	case s.usedGraph:
		err = s.graph.explore(job, p, func(x *exploration, root int32) (err error) {
			err = x.settle(root)
			if err == nil {
				best, err = x.choose(p, root)
			}
			return err
		})
		return best, err
	case result == game.Won:
		return s.lastWin(job, p)
	}
	return best, method.ErrDeclined
}
