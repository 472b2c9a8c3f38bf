package play

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// adviceTime is how long the solver may work on a hint or an explanation.
const adviceTime = 20 * time.Second

// An adviser says something about a game that is not over, to the player to move.
type adviser func(*limits.Job, *solve.Analyzer, *game.Game) (advice string, err error)

// consult shows some advice, and marks its cells. If the solver meets a limit, of time or of memory, the game goes on without it.
func (t *table) consult(job *limits.Job, what string, advise adviser, choose chooser) error {
	var advice string
	err := job.Timed(adviceTime, func(job *limits.Job) (err error) {
		advice, err = advise(job, t.Analyzer, t.Game)
		return err
	})
	if job.Refused(err) {
		t.say("No %s: this position is too large to solve within the limits. It is still your move.", what)
		return nil
	}
	if err != nil {
		return err
	}
	t.say("%s", advice)
	return t.mark(job, choose)
}

// hint gives the best move, and what comes of it.
func hint(job *limits.Job, a *solve.Analyzer, g *game.Game) (string, error) {
	best, outcome, err := a.Best(job, g)
	if err != nil {
		return "", err
	}
	next, err := g.Play(job, best)
	if err != nil {
		return "", err
	}
	move := instruction(best, g)
	if outcome == game.Lost && !g.Rules.HasPoints() && next.Winner != game.Draw {
		return "This position is lost against best play: every move leaves the other player a win.\n" + move + ", and hope for a slip.", nil
	}
	if outcome == game.Drawn && !g.Rules.HasPoints() {
		return move + ". That keeps the draw, and no move wins against best play.", nil
	}
	result, err := Consequence(job, a, next)
	switch {
	case next.Over():
		return move + ". " + result, err
	case g.Rules.HasPoints():
		return move + ". No move does better on points.\n" + result, err
	}
	return move + ".\n" + result, err
}

// instruction tells the player to make a move, and how to type it if that is not plain. It has no full stop.
func instruction(m game.Move, g *game.Game) string {
	words := strings.TrimSuffix(text.Sentence(describe.Advice(m, &g.Position)), ".")
	if len(g.Heaps) > 1 || len(m.To) > 1 || m.State != g.State || m.Count < 0 {
		words += " (type " + m.Notation(&g.Position) + ")"
	}
	return words
}

// Consequence says in a sentence what comes of the move that led to next, to the player who made it.
func Consequence(job *limits.Job, a *solve.Analyzer, next *game.Game) (string, error) {
	if next.Rules.HasPoints() {
		theirs, err := a.Answer(job, next, solve.AskMargin)
		if next.Over() {
			return "That ends the game, with you " + lead(-theirs.Value) + ".", err
		}
		return "With best play from there, you end " + lead(-theirs.Value) + ".", err
	}
	if next.Over() {
		ending := [...]string{game.Lost: "loses", game.Drawn: "draws", game.Won: "wins"}
		return "That " + ending[next.Winner.OutcomeFor(3-next.Turn)] + " at once.", nil
	}
	reply, theirs, err := a.Best(job, next)
	switch {
	case err != nil:
		return "", err
	case theirs == game.Won:
		return fmt.Sprintf("That loses: they %s.", describe.Advice(reply, &next.Position)), nil
	case theirs == game.Drawn:
		return "That draws: neither of you can force a win from there.", nil
	}
	if isNormalNim(next.Rules) && inEqualPairs(next.Heaps) {
		return "That wins: each heap has an equal partner, in which you can copy their move.", nil
	}
	why, err := a.WhyLost(job, next)
	return fmt.Sprintf("That wins: %s.", why), err
}

func isNormalNim(r *game.Ruleset) bool {
	return r.Any && r.UsesOnly(game.Keys{"moves"})
}

// inPlay returns the heaps that are not empty, from the smallest up.
func inPlay(heaps game.Heaps) []int {
	return slices.DeleteFunc(slices.Sorted(slices.Values(heaps)), func(heap int) bool { return heap == 0 })
}

func inEqualPairs(heaps game.Heaps) bool {
	for pair := range slices.Chunk(inPlay(heaps), 2) {
		if len(pair) == 1 || pair[0] != pair[1] {
			return false
		}
	}
	return true
}
