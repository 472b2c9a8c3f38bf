package play

import (
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

// Watch shows two opponents playing a match. On a terminal it lingers over the first moves.
func Watch(job *limits.Job, console Console, m *arena.Match) error {
	const pause, slowMoves = 400 * time.Millisecond, 20
	g := m.Game
	s := &screen{Console: console, names: [2]string{m.Players[0].Name(), m.Players[1].Name()}}
	if s.names[0] == s.names[1] {
		s.names[0], s.names[1] = s.names[0]+" 1", s.names[1]+" 2"
	}
	s.introduce(g)
	s.showGame(job, g)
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
			s.showGame(job, next)
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.showEnd(job, m.Game)
	return s.conclude(job, m, g.Depth)
}
