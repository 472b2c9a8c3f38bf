package play

import (
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// Watch shows two opponents playing g. On a terminal it lingers over the first moves.
func Watch(job *limits.Job, console Console, first, second arena.Player, a *solve.Analyzer, g *game.Game) error {
	const pause, slowMoves = 400 * time.Millisecond, 20
	m := arena.NewMatch(a, g, first, second)
	s := &screen{console, [2]string{m.Players[0].Name(), m.Players[1].Name()}}
	if s.names[0] == s.names[1] {
		s.names[0], s.names[1] = s.names[0]+" 1", s.names[1]+" 2"
	}
	s.say("%s", describe.Rules(g.Rules, len(g.Heaps)))
	s.showGame(g)
	err := m.Run(job, func(next *game.Game) error {
		if s.Terminal() && next.Depth <= slowMoves {
			select {
			case <-time.After(pause):
			case <-job.Done():
				return job.Stopped()
			}
		}
		s.announce(&next.Before.Position, next.Last())
		if !next.Over() {
			s.showGame(next)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.conclude(job, m, g.Depth)
}
