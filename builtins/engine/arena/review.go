package arena

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Step is one move of a game, as the solver sees it.
type Step struct {
	From game.Position
	Move game.Move
	// Had is the outcome that the mover could have had, and Kept what the move left of it.
	Had, Kept game.Outcome
	// Better keeps Had, where Move does not.
	Better *game.Move
}

// Judge rates the move that led to g. It takes no formula on trust.
func Judge(job *limits.Job, a *solve.Analyzer, g *game.Game) (s Step, err error) {
	a = a.Exact()
	s = Step{From: g.Before.Position, Move: g.Last()}
	s.Had, err = a.Outcome(job, g.Before)
	if err != nil {
		return s, err
	}
	if g.Forfeited != nil {
		g = g.Forfeited
	}
	left, err := a.Outcome(job, g)
	s.Kept = left.Opposite()
	if err != nil || s.Kept >= s.Had {
		return s, err
	}
	best, _, err := a.Best(job, g.Before)
	if err == nil && g.Rules.Loopy && slices.Equal(best.To, s.Move.To) && best.State == s.Move.State {
		s.Had = s.Kept // the best move brought a position back a third time, so the win had been let go before
		return s, nil
	}
	s.Better = &best
	return s, err
}

// Steps rates the moves of a game from some depth on.
func Steps(job *limits.Job, a *solve.Analyzer, g *game.Game, depth int) (steps []Step, err error) {
	for _, after := range g.Line(depth + 1) {
		step, err := Judge(job, a, after)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}
