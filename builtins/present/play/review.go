package play

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// reviewTime is how long a finished game may wait for its review.
const reviewTime = 10 * time.Second

// conclude gives the result of a match that began at some depth, and its review.
func (s *screen) conclude(job *limits.Job, m *arena.Match, depth int) error {
	s.result(m.Game.Winner, describe.Reason(m.Game), m.Forfeit != nil)
	if m.Forfeit != nil && m.Forfeit.Excerpt != "" {
		fmt.Fprintln(s, text.Plain(m.Forfeit.Excerpt)) // code is not wrapped
	}
	var lines []string
	err := job.Timed(reviewTime, func(job *limits.Job) error {
		steps, err := arena.Steps(job, m.Analyzer, m.Game, depth)
		if err != nil {
			return err
		}
		lines = s.review(steps, m.Game.Winner, m.Forfeit != nil)
		if m.Game.Rules.HasPoints() && len(steps) > 0 {
			margins, err := s.reviewMargins(job, m.Analyzer, m.Game.Line(depth))
			lines = append(lines, margins...)
			return err
		}
		return nil
	})
	if job.Refused(err) {
		lines, err = []string{"There is no review: this game is too large to solve quickly."}, nil
	}
	if err == nil {
		s.paragraph(lines)
	}
	return err
}

// paragraph writes some lines, if there are any, after an empty one.
func (s *screen) paragraph(lines []string) {
	if len(lines) > 0 {
		s.say("\n%s", strings.Join(lines, "\n"))
	}
}

// review names each player's last move that gave something away or, if neither
// made one, says that the start decided the game.
func (s *screen) review(steps []arena.Step, winner game.Winner, forfeit bool) (lines []string) {
	if len(steps) == 0 {
		return nil
	}
	// In a loopy game every move may keep a win, and yet go round in a circle until that draws.
	if last := steps[len(steps)-1]; winner == game.Draw && last.Had == game.Lost {
		name, _ := s.subject(3 - last.From.Turn)
		return []string{name + " could have won, but made no progress and let a position come three times."}
	}
	var told [2]bool
	for _, step := range slices.Backward(steps) {
		if seat := step.From.Turn; step.Better != nil && !told[seat-1] {
			told[seat-1] = true
			lines = slices.Insert(lines, 0, s.regret(step, winner))
		}
	}
	if len(lines) == 0 && !forfeit {
		lines = append(lines, s.fate(steps[0]))
	}
	return lines
}

func (s *screen) regret(step arena.Step, winner game.Winner) string {
	name, _ := s.subject(step.From.Turn)
	what := "could have won"
	if winner == game.Winner(step.From.Turn) {
		what = "gave a chance away"
	} else if step.Had == game.Drawn {
		what = "could have kept the draw"
	}
	return fmt.Sprintf("%s %s: at %s %s.", name, what, where(&step.From), describe.Advice(*step.Better, &step.From))
}

// fate explains a game in which nobody went wrong.
func (s *screen) fate(first arena.Step) string {
	start, seat := "The start, "+where(&first.From)+", ", first.From.Turn
	mover, other := s.names[seat-1], s.names[2-seat]
	var trySecond, tryFirst string
	if s.suggestsFlags {
		trySecond, tryFirst = " Try --second.", " Try moving first."
	}
	switch {
	case first.Had == game.Drawn:
		return start + "is a draw with best play, and nobody went wrong."
	case first.Had == game.Lost && mover == you:
		return start + "is lost for " + s.moving(seat, "first") + ", against best play." + trySecond
	case first.Had == game.Won && other == you:
		return start + "is lost for " + s.moving(3-seat, "second") + ", against best play." + tryFirst
	case mover == you || other == you:
		return "Well played: you held the win from start to finish."
	case first.Had == game.Lost:
		return start + "is lost for " + s.moving(seat, "first") + ", and " + other + " made no mistake."
	}
	return start + "is won for " + s.moving(seat, "first") + ", and " + mover + " made no mistake."
}

// moving names the player in a seat by when they move: "first" or "second".
func (s *screen) moving(seat int, when string) string {
	if s.partizan {
		return [...]string{"Left", "Right"}[seat-1] + " moving " + when
	}
	return "whoever moves " + when
}

// reviewMargins says what best play would have scored in a game for points, and
// names the move that cost each player most. line is the game, position by position.
func (s *screen) reviewMargins(job *limits.Job, a *solve.Analyzer, line []*game.Game) ([]string, error) {
	margins := make([]int, len(line))
	for i, g := range line {
		if g.Forfeited != nil {
			g = g.Forfeited
		}
		answer, err := a.Answer(job, g, solve.AskMargin)
		if err != nil {
			return nil, err
		}
		margins[i] = answer.Value
	}
	var cost [2]int
	var before [2]*game.Game
	for i, g := range line[:len(line)-1] {
		// The mover could have had margins[i], and is left with the opposite of the other player's margin.
		if lost := margins[i] + margins[i+1]; lost > cost[g.Turn-1] {
			cost[g.Turn-1], before[g.Turn-1] = lost, g
		}
	}
	lines := []string{"With best play on both sides, " + s.moving(line[0].Turn, "first") + " ends " + lead(margins[0]) + "."}
	for i, g := range before {
		if g == nil {
			continue
		}
		best, _, err := a.Best(job, g)
		if err != nil {
			return nil, err
		}
		name, _ := s.subject(i + 1)
		lines = append(lines, fmt.Sprintf("%s gave up %s of the margin at %s, where the best is to %s.",
			name, text.Count(cost[i], "point"), where(&g.Position), describe.Advice(best, &g.Position)))
	}
	return lines, nil
}

// lead puts a margin into words: "2 points ahead", "level" or "1 point behind".
func lead(margin int) string {
	switch {
	case margin > 0:
		return text.Count(margin, "point") + " ahead"
	case margin < 0:
		return text.Count(-margin, "point") + " behind"
	}
	return "level"
}
