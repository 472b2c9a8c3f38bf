package arena

import (
	"time"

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
	if err == nil && g.Rules.Loopy && best.Equals(s.Move) {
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

// A reviewer has the solver rate moves, for as long as that costs little beside the games.
type reviewer struct {
	analyzer  *solve.Analyzer
	unhurried bool          // it waits for as long as the solver takes
	allowance time.Duration // of the processor's time, that is left
}

func newReviewer(a *solve.Analyzer) reviewer {
	return reviewer{analyzer: a, allowance: 2 * time.Second}
}

// judge rates an answer. A forfeit has no move, and keeps less than any.
func (r *reviewer) judge(job *limits.Job, a answer) (step Step, err error) {
	if a.forfeit != nil {
		return Step{Had: game.Lost, Kept: game.Lost - 1}, nil
	}
	err = r.spend(job, 1, func(job *limits.Job) error {
		step, err = Judge(job, r.analyzer, a.after)
		return err
	})
	return step, err
}

// spend runs the solver's work on so many positions, which stops with a *limits.LimitError once the allowance is gone.
func (r *reviewer) spend(job *limits.Job, positions int, work func(*limits.Job) error) error {
	const perPosition = time.Millisecond
	if r.unhurried {
		return work(job)
	}
	r.allowance = max(r.allowance, 0) + time.Duration(positions)*perPosition
	stopwatch := limits.StartStopwatch()
	defer func() { r.allowance -= stopwatch.Elapsed() }()
	return job.Timed(r.allowance, work)
}
