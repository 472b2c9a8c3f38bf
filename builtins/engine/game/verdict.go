package game

import (
	"cmp"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// Winner is 1, 2, Draw, or Nobody while play goes on.
type Winner int

// The winners that are not seats.
const (
	Nobody Winner = 0
	Draw   Winner = 3
)

// Verdict is how a game ended.
type Verdict struct {
	Winner Winner
	Reason string
}

// The reasons for the usual verdicts. Like a judge's, each speaks of the winner.
const (
	tookLast      = "took the last token"
	otherIsStuck  = "the other player has no move"
	otherTookLast = "the other player took the last token"
	isStuck       = "has no move"
)

// IsUsualReason reports whether a reason only repeats the rule for the end of play.
func IsUsualReason(reason string) bool {
	return reason == tookLast || reason == otherIsStuck || reason == otherTookLast || reason == isStuck
}

// Judged asks the judge about p.
func (r *Ruleset) Judged(job *limits.Job, p *Position) (Verdict, error) {
	if r.Judge == nil {
		return Verdict{}, nil
	}
	verdict, err := r.Judge.Run(r.view(job, p))
	return verdict, Blame(job, "judge", err)
}

// Verdict says whether the game is over at p, and how.
func (r *Ruleset) Verdict(job *limits.Job, p *Position) (Verdict, error) {
	if verdict, err := r.Judged(job, p); err != nil || verdict.Winner != Nobody {
		return verdict, err
	}
	if can, err := r.CanMove(job, p); err != nil || can {
		return Verdict{}, err
	}
	return r.verdictWhenStuck(p), nil
}

// verdictWhenStuck says who has won once the player to move has no move.
func (r *Ruleset) verdictWhenStuck(p *Position) Verdict {
	mover, other := Winner(p.Turn), Winner(3-p.Turn)
	emptied := p.Moved && p.LastCount > 0 && p.Heaps.Tokens() == 0
	switch {
	case r.HasPoints() && p.Lead() == 0:
		return Verdict{Draw, text.Count(p.Points[0], "point") + " each"}
	case r.HasPoints() && p.Lead() > 0:
		return Verdict{mover, scoreText(p, mover)}
	case r.HasPoints():
		return Verdict{other, scoreText(p, other)}
	case r.Misere && emptied:
		return Verdict{mover, otherTookLast}
	case r.Misere:
		return Verdict{mover, isStuck}
	case emptied:
		return Verdict{other, tookLast}
	}
	return Verdict{other, otherIsStuck}
}

func scoreText(p *Position, winner Winner) string {
	return fmt.Sprintf("%s to %d", text.Count(p.Points[winner-1], "point"), p.Points[2-winner])
}

// Outcome is the result for the player to move, if both play their best.
type Outcome int

// The outcomes, from worst to best.
const (
	Lost Outcome = iota
	Drawn
	Won
)

// OutcomeNames has the name of each Outcome. Saved tournaments hold these.
var OutcomeNames = []string{Lost: "loss", Drawn: "draw", Won: "win"}

func (o Outcome) String() string { return OutcomeNames[o] }

// Opposite is the same result as the other player sees it.
func (o Outcome) Opposite() Outcome { return Won - o }

// WonIf returns Won or Lost.
func WonIf(won bool) Outcome {
	if won {
		return Won
	}
	return Lost
}

// OutcomeFor returns what the end of a game means for the player in a seat.
func (w Winner) OutcomeFor(seat int) Outcome {
	if w == Draw {
		return Drawn
	}
	return WonIf(int(w) == seat)
}

// OutcomeOfLead returns the outcome for a player who ends so many points ahead.
func OutcomeOfLead(lead int) Outcome { return Drawn + Outcome(cmp.Compare(lead, 0)) }
