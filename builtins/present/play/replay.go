package play

import (
	"strings"

	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

// Replay shows one game of a stored tournament. It runs no script.
func Replay(console Console, report *arena.Report, record *arena.Record) error {
	steps, reviewed, err := record.Steps()
	if err != nil {
		return err
	}
	s := &screen{Console: console, names: [2]string{record.First, record.Second}}
	s.say("Game %d: %s against %s.\n%s", record.ID, record.First, record.Second, report.Rules.Text)
	hasPoints := record.Points != nil
	if len(steps) == 0 {
		s.draw(tokensOf(new(record.StartPosition()), hasPoints))
	}
	for _, step := range steps {
		s.draw(tokensOf(&step.From, hasPoints))
		s.announce(&step.From, step.Move)
	}
	s.result(game.Winner(record.Winner), record.Reason, record.Forfeit)
	if reviewed {
		s.paragraph(s.review(steps, game.Winner(record.Winner), record.Forfeit))
	}
	if record.Output != "" {
		s.say("\nThe scripts printed:\n%s", strings.TrimSuffix(record.Output, "\n"))
	}
	return nil
}
