package game

import (
	"cmp"

	"nimlab/builtins/base/limits"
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
	Ending Ending
	// Reason is what the judge or the referee gave for a Declared ending. describe.Reason words the others.
	Reason string
}

// Ending is what brought a game to an end.
type Ending uint8

// The endings.
const (
	Declared Ending = iota // the rules' judge named the winner, or a player forfeited
	Stuck                  // the player to move has no move
	Repeated               // a position came for the third time
)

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
	outcome := WonIf(r.Misere)
	if r.HasPoints() {
		outcome = OutcomeOfLead(p.Lead())
	}
	winners := [...]Winner{Lost: Winner(3 - p.Turn), Drawn: Draw, Won: Winner(p.Turn)}
	return Verdict{Winner: winners[outcome], Ending: Stuck}, nil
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
