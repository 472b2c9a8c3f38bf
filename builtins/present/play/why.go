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
)

// Explain tells the player to move who can win a game that is not over. It looks one
// move ahead, and then gives the simplest pattern that decides the position: a list
// of lost heaps before a Grundy value, and copying before a nim-sum.
func Explain(job *limits.Job, a *solve.Analyzer, g *game.Game) (string, error) {
	solution, err := a.Solve(job, g, 1)
	if err != nil {
		return "", err
	}
	verdict, err := verdictOn(job, a, g, solution.Outcome)
	if err != nil {
		return "", err
	}
	moves, err := tryMoves(job, a, g)
	if err != nil {
		return "", err
	}
	pattern, err := simplestPattern(job, a, g, solution)
	return strings.Join(slices.Concat([]string{verdict}, moves, pattern), "\n"), err
}

func verdictOn(job *limits.Job, a *solve.Analyzer, g *game.Game, outcome game.Outcome) (string, error) {
	at := "At " + where(&g.Position)
	switch {
	case g.Rules.HasPoints():
		margin, err := a.Answer(job, g, solve.AskMargin)
		return at + " best play on both sides leaves you " + lead(margin.Value) + " at the end.", err
	case outcome == game.Won:
		return at + " you can win: there is a move that leaves the other player a lost position.", nil
	case outcome == game.Drawn:
		return at + " best play draws: no move wins, but there is one that does not lose.", nil
	}
	return at + " you lose against best play: whatever you do, the other player has a winning reply.", nil
}

// tryMoves says what comes of each move or, where they are many, of the best.
func tryMoves(job *limits.Job, a *solve.Analyzer, g *game.Game) (lines []string, err error) {
	const mostTried, timeForEach = 5, 3 * time.Second
	moves, all, err := g.Rules.Sample(job, &g.Position, mostTried)
	if err != nil {
		return nil, err
	}
	if !all {
		best, _, err := a.Best(job, g)
		if err != nil {
			return nil, err
		}
		moves, lines = []game.Move{best}, []string{"For example:"}
	}
	for _, m := range moves {
		var result string
		err := job.Timed(timeForEach, func(job *limits.Job) error {
			next, err := g.Play(job, m)
			if err == nil {
				result, err = Consequence(job, a, next)
			}
			return err
		})
		if job.Refused(err) { // where heaps can grow, a good move may be plain while a bad one has no end
			result = "What comes of that is too far away to see."
		} else if err != nil {
			return nil, err
		}
		lines = append(lines, "  "+instruction(m, g)+". "+result)
	}
	return lines, nil
}

func simplestPattern(job *limits.Job, a *solve.Analyzer, g *game.Game, solution solve.Solution) ([]string, error) {
	const largestListed = 60
	r := g.Rules
	isNim, heapsInPlay := isNormalNim(r), len(inPlay(g.Heaps))
	switch {
	case r.HasPoints():
		return []string{"The best move is the one that leaves you furthest ahead at the end, and not always the one that earns most now."}, nil
	case r.Loopy && solution.Outcome == game.Drawn:
		return []string{"Positions can come back in this game, and play that nobody can bring to a winning end is a draw."}, nil
	case r.Loopy && solution.Outcome == game.Lost:
		return []string{"Positions can come back in this game, but from here the other player can force it to an end."}, nil
	case r.Loopy:
		return []string{"Positions can come back in this game, so a win must also get nearer to the end. The move that hint gives does."}, nil
	case isNim && heapsInPlay == 1:
		return []string{"With one heap left, whoever moves takes it all."}, nil
	case isNim && heapsInPlay == 2:
		return []string{"Two equal heaps are lost for the player to move, since the other player copies each move in the other heap. " +
			"So if they are unequal, make them equal."}, nil
	case r.UsesOnly(game.PlainKeys) && len(g.Heaps) == 1 && g.Heaps[0] <= largestListed:
		lost, err := LostHeaps(job, a, g.Heaps[0])
		if err != nil || len(lost) == 0 {
			return nil, err
		}
		return []string{fmt.Sprintf("Up to %d, the heaps that are lost for the player to move are: %s.", g.Heaps[0], text.And(text.Numbers(lost)))}, nil
	case isNim:
		return append(solution.Why, "Type help nim-sum for more on that."), nil
	}
	return solution.Why, nil
}

// LostHeaps lists the single heaps, from 0 up to largest, at which a game starts lost for the player to move.
func LostHeaps(job *limits.Job, a *solve.Analyzer, largest int) (lost []int, err error) {
	for heap := range largest + 1 {
		g, err := a.Rules.Begin(job, game.Heaps{heap}, 1)
		if err != nil {
			return nil, err
		}
		outcome, err := a.Outcome(job, g)
		if err != nil {
			return nil, err
		}
		if outcome == game.Lost {
			lost = append(lost, heap)
		}
	}
	return lost, nil
}
