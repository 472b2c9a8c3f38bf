package play

import (
	"fmt"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// reviewTime is how long a finished game may wait for its review.
const reviewTime = 10 * time.Second

// conclude gives the result of a match that began at some depth, and its review.
func (s *screen) conclude(job *limits.Job, m *arena.Match, depth int) error {
	s.result(m.Game.Verdict, m.Forfeit != nil)
	var steps []arena.Step
	err := job.Timed(reviewTime, func(job *limits.Job) (err error) {
		steps, err = arena.Steps(job, m.Analyzer, m.Game, depth)
		return err
	})
	if job.Refused(err) {
		s.say("\nThere is no review: this game is too large to solve quickly.")
		return nil
	}
	if err == nil {
		s.review(steps, m.Game.Winner, m.Forfeit != nil)
	}
	return err
}

// review names each player's last move that gave something away or, if neither
// made one, says that the start decided the game.
func (s *screen) review(steps []arena.Step, winner game.Winner, forfeit bool) {
	var lines []string
	var told [2]bool
	for _, step := range slices.Backward(steps) {
		if seat := step.From.Turn; step.Better != nil && !told[seat-1] {
			told[seat-1] = true
			lines = slices.Insert(lines, 0, s.regret(step, winner))
		}
	}
	if len(lines) == 0 && len(steps) > 0 && !forfeit {
		lines = append(lines, s.fate(steps[0]))
	}
	if len(lines) > 0 {
		s.say("")
	}
	for _, line := range lines {
		s.say("%s", line)
	}
}

func (s *screen) regret(step arena.Step, winner game.Winner) string {
	name, _ := s.subject(step.From.Turn)
	what := "could have won"
	if winner == game.Winner(step.From.Turn) {
		what = "gave a chance away"
	} else if step.Had == game.Drawn {
		what = "could have kept the draw"
	}
	return fmt.Sprintf("%s %s: at %s %s.", name, what, step.From.Heaps.Phrase(), describe.Advice(*step.Better, &step.From))
}

// fate explains a game in which nobody went wrong.
func (s *screen) fate(first arena.Step) string {
	start, seat := "The start, "+first.From.Heaps.Phrase()+", ", first.From.Turn
	switch mover, other := s.names[seat-1], s.names[2-seat]; {
	case first.Had == game.Drawn:
		return start + "is a draw with best play, and nobody went wrong."
	case first.Had == game.Lost && mover == you:
		return start + "is lost for whoever moves first, against best play. Try --second."
	case first.Had == game.Won && other == you:
		return start + "is lost for whoever moves second, against best play. Try moving first."
	case mover == you || other == you:
		return "Well played: you held the win from start to finish."
	case first.Had == game.Lost:
		return start + "is lost for whoever moves first, and " + other + " made no mistake."
	default:
		return start + "is won for whoever moves first, and " + mover + " made no mistake."
	}
}
