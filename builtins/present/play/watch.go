package play

import (
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

// Watch shows two opponents playing g. On a terminal it lingers over the first moves.
func Watch(job *limits.Job, console Console, first, second arena.Player, g *game.Game) error {
	const pause, slowMoves = 400 * time.Millisecond, 20
	m := arena.NewMatch(g, first, second)
	s := &screen{console, [2]string{m.Players[0].Name(), m.Players[1].Name()}}
	if s.names[0] == s.names[1] {
		s.names[0], s.names[1] = s.names[0]+" 1", s.names[1]+" 2"
	}
	s.say("%s", g.Rules.Describe(len(g.Heaps)))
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

// Replay shows one game of a stored tournament. It runs no script.
func Replay(console Console, report *arena.Report, rec *arena.Record) error {
	steps, rated, err := rec.Steps()
	if err != nil {
		return err
	}
	s := &screen{console, [2]string{rec.First, rec.Second}}
	s.say("Game %d: %s against %s.\n%s", rec.ID, rec.First, rec.Second, report.Rules.Text)
	if len(steps) == 0 {
		s.board(&game.Position{Heaps: rec.Start, State: rec.State}, false)
	}
	for _, step := range steps {
		s.board(&step.From, false)
		s.announce(&step.From, step.Move)
	}
	s.result(game.Verdict{Winner: game.Winner(rec.Winner), Reason: rec.Reason}, rec.Forfeit)
	if rated {
		s.review(steps, game.Winner(rec.Winner), rec.Forfeit)
	}
	if rec.Output != "" {
		s.say("\nThe scripts printed:\n%s", strings.TrimSuffix(rec.Output, "\n"))
	}
	return nil
}
