package game

import "cmp"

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
