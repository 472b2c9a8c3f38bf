package play

import (
	"strings"

	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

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
