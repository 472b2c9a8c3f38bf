package solve

import (
	"cmp"
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/method"
)

// Question is something to ask about a position. Questions and answers are plain
// data, so that a script in another process can put them.
type Question int

// The questions, and the part of an Answer that each fills.
const (
	AskOutcome    Question = iota // Outcome
	AskBest                       // Outcome, and in Moves one that keeps it
	AskWinning                    // Moves: all that keep a win
	AskGrundy                     // Value
	AskRemoteness                 // Outcome and, unless that is a draw, Value
	AskMargin                     // Outcome and Value
	AskCanonical                  // Canonical
)

// Answer answers a Question.
type Answer struct {
	Outcome   game.Outcome
	Value     int
	Moves     []game.Move
	Canonical partizan.Value
}

// Answer answers a question about a game under a's rules. A finished game has no
// moves, and its outcome follows its winner.
func (a *Analyzer) Answer(job *limits.Job, g *game.Game, q Question) (answer Answer, err error) {
	if g.Over() && q != AskGrundy && q != AskCanonical {
		return a.answerAtEnd(g, q)
	}
	if err := a.enterAt(job, &g.Position); err != nil {
		return answer, err
	}
	defer a.lock.Release()
	p := &g.Position
	switch q {
	case AskGrundy:
		answer.Value, err = a.grundy(job, p)
		return answer, err
	case AskCanonical:
		answer.Canonical, err = a.canonicalValue(job, p)
		return answer, err
	case AskRemoteness:
		return a.remoteness(job, p)
	case AskMargin:
		answer.Value, err = a.margin(job, p)
		answer.Outcome = game.OutcomeOfLead(answer.Value)
		return answer, err
	}
	answer.Outcome, err = a.decide(job, a.methods(), p)
	switch {
	case err != nil:
	case q == AskBest:
		answer.Moves, err = a.best(job, p, answer.Outcome)
	case q == AskWinning && answer.Outcome == game.Won:
		answer.Moves, err = a.allWins(job, p)
	}
	return answer, err
}

func (a *Analyzer) answerAtEnd(g *game.Game, q Question) (Answer, error) {
	answer := Answer{Outcome: g.Winner.OutcomeFor(g.Turn)}
	if q != AskMargin {
		return answer, nil
	}
	if !a.Rules.HasPoints() {
		return answer, errNoPoints
	}
	answer.Value = g.Lead()
	return answer, nil
}

// Outcome returns the outcome of a game for the player to move.
func (a *Analyzer) Outcome(job *limits.Job, g *game.Game) (game.Outcome, error) {
	answer, err := a.Answer(job, g, AskOutcome)
	return answer.Outcome, err
}

// Best returns the outcome of a game that is not over, and a move that keeps it.
func (a *Analyzer) Best(job *limits.Job, g *game.Game) (game.Move, game.Outcome, error) {
	answer, err := a.Answer(job, g, AskBest)
	if err == nil && len(answer.Moves) == 0 {
		err = errors.New("the game is over")
	}
	if err != nil {
		return game.Move{}, game.Lost, err
	}
	return answer.Moves[0], answer.Outcome, nil
}

// Solution is all that can be told about a position.
type Solution struct {
	Outcome game.Outcome
	// Moves keep a win or a draw. MayBeMore says that the method knows only some such moves.
	Moves     []game.Move
	MayBeMore bool
	// Why explains the outcome, in a few lines.
	Why []string
}

// Solve returns the solution of a game, with up to most moves.
func (a *Analyzer) Solve(job *limits.Job, g *game.Game, most int) (s Solution, err error) {
	if g.Over() {
		return Solution{Outcome: g.Winner.OutcomeFor(g.Turn)}, nil
	}
	if err := a.enterAt(job, &g.Position); err != nil {
		return s, err
	}
	defer a.lock.Release()
	p := &g.Position
	s.Outcome, err = a.decide(job, a.methods(), p)
	if err != nil {
		return s, err
	}
	s.Why, err = a.used.Method.Explain(job, p, s.Outcome)
	if err == nil && s.Outcome != game.Lost {
		s.Moves, s.MayBeMore, err = a.listKeeping(job, p, s.Outcome, most)
	}
	return s, err
}

// WhyLost completes the sentence "That wins: ...", about a move to a game that is lost but not over.
func (a *Analyzer) WhyLost(job *limits.Job, g *game.Game) (string, error) {
	if err := a.enterAt(job, &g.Position); err != nil {
		return "", err
	}
	defer a.lock.Release()
	if _, err := a.decide(job, a.methods(), &g.Position); err != nil {
		return "", err
	}
	why := ""
	if teller, ok := a.used.Method.(method.LossTeller); ok {
		why = teller.WhyLost(&g.Position)
	}
	return cmp.Or(why, "every move from there leaves you a win"), nil
}
