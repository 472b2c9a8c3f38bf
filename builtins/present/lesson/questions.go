package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/play"
)

// This file has the questions that the solver can mark and explain by itself.

// outcomeWords are the ways to type each outcome. The first is the one that is asked for.
var outcomeWords = [...][]string{
	game.Lost:  {"lose", "loss", "lost", "losing", "loses", "l"},
	game.Drawn: {"draw", "drawn", "draws", "d"},
	game.Won:   {"win", "won", "winning", "wins", "w"},
}

// AskOutcome shows a game that is not over, and asks whether the player to move wins it.
func (l *Lesson) AskOutcome(job *limits.Job, a *solve.Analyzer, g *game.Game, hint string) error {
	if g.Over() {
		return errors.New("the game is over, so there is nothing to ask")
	}
	outcome, err := a.Outcome(job, g)
	if err != nil {
		return err
	}
	choices := "win or lose"
	if r := g.Rules; r.Loopy || r.HasPoints() || r.Judge != nil {
		choices = "win, lose or draw"
	}
	check := func(typed string) (Mark, string, error) {
		word := strings.TrimPrefix(simplify(typed), "i ") // as in "I win"
		said := slices.IndexFunc(outcomeWords[:], func(words []string) bool { return slices.Contains(words, word) })
		if said < 0 {
			return Unclear, NotUnderstood(typed, choices), nil
		}
		if game.Outcome(said) != outcome {
			why, err := play.Explain(job, a, g)
			return Wrong, why, err
		}
		if outcome == game.Lost {
			return Right, "Whatever you do, the other player can win.", nil
		}
		best, _, err := a.Best(job, g)
		return Right, "You " + describe.Advice(best, &g.Position) + ".", err
	}
	play.Show(l.Console, g)
	_, err = l.Ask(job, Question{
		Text: "It is your move. If both players do their best, do you " + choices + "?", Answer: outcomeWords[outcome][0], Hint: hint, Check: check,
	})
	return err
}

// AskMove shows a game that is won for the player to move, and asks for a move that keeps the win.
func (l *Lesson) AskMove(job *limits.Job, a *solve.Analyzer, g *game.Game, hint string) error {
	best, outcome, err := a.Best(job, g)
	if err != nil {
		return err
	}
	if outcome != game.Won {
		return fmt.Errorf("there is no winning move at %s, so there is nothing to ask", g.Phrase())
	}
	how := "the number of tokens that you take"
	if len(g.Heaps) > 1 {
		how = "a heap's letter and the number that you take from it, as in a1"
	}
	play.Show(l.Console, g)
	_, err = l.Ask(job, Question{
		Text: "Find a winning move. Type " + how + ".", Answer: best.Notation(&g.Position), Hint: hint,
		Check: func(typed string) (Mark, string, error) { return checkMove(job, a, g, typed, how) },
	})
	return err
}

func checkMove(job *limits.Job, a *solve.Analyzer, g *game.Game, typed, how string) (Mark, string, error) {
	request, err := play.ParseMove(typed, g.Heaps)
	if err != nil {
		return Unclear, NotUnderstood(typed, how), nil //nolint:nilerr // the parser's own advice names words that work only in a game
	}
	next, err := g.Take(job, request)
	if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
		return Unclear, text.Sentence(illegal.Why), nil
	} else if err != nil {
		return Unclear, "", err
	}
	left, err := a.Outcome(job, next)
	if err != nil {
		return Unclear, "", err
	}
	result, err := play.Consequence(job, a, next)
	remark := "You " + describe.Advice(next.Last(), &g.Position) + ". " + result
	if left != game.Lost {
		return Wrong, remark, err
	}
	return Right, remark, err
}

// mostHeapsAsked bounds AskLosses: nobody would type a longer list.
const mostHeapsAsked = 1000

// AskLosses asks for all the single heaps from 1 to largest that are lost for the player to move.
func (l *Lesson) AskLosses(job *limits.Job, a *solve.Analyzer, largest int, hint string) error {
	if largest < 1 || largest > mostHeapsAsked {
		return fmt.Errorf("the largest heap must be from 1 to %d, not %d", mostHeapsAsked, largest)
	}
	lost, err := play.LostHeaps(job, a, largest)
	if err != nil {
		return err
	}
	lost = slices.DeleteFunc(lost, func(heap int) bool { return heap == 0 })
	_, err = l.Ask(job, Question{
		Text:   fmt.Sprintf("Which heaps from 1 to %d are lost for the player to move? Type them all on one line.", largest),
		Answer: cmp.Or(strings.Join(text.Numbers(lost), " "), "none"), Hint: hint,
		Check: func(typed string) (Mark, string, error) { return checkLosses(job, a, lost, largest, typed) },
	})
	return err
}

// checkLosses explains the smallest heap that an answer gets wrong, since the larger ones depend on it.
func checkLosses(job *limits.Job, a *solve.Analyzer, lost []int, largest int, typed string) (Mark, string, error) {
	var listed []int
	for _, word := range strings.Fields(strings.ReplaceAll(simplify(typed), ",", " ")) {
		heap, err := strconv.Atoi(word)
		isHeap := err == nil && heap >= 0 && heap <= largest
		switch {
		case word == "and" || word == "none":
		case !isHeap:
			return Unclear, NotUnderstood(typed, fmt.Sprintf("numbers from 1 to %d with spaces between them", largest)), nil
		default:
			listed = append(listed, heap)
		}
	}
	for heap := 1; heap <= largest; heap++ {
		isLost := slices.Contains(lost, heap)
		if slices.Contains(listed, heap) == isLost {
			continue
		}
		if isLost {
			return Wrong, fmt.Sprintf("You left out %d. No move from there leaves the other player a lost position, so it is lost too.", heap), nil
		}
		remark, err := whyNotLost(job, a, heap)
		return Wrong, remark, err
	}
	return Right, "", nil
}

func whyNotLost(job *limits.Job, a *solve.Analyzer, heap int) (string, error) {
	g, err := a.Rules.Begin(job, game.Heaps{heap}, 1)
	if err != nil {
		return "", err
	}
	if g.Over() {
		return fmt.Sprintf("%d is not lost: the game is over there, and the player to move has not lost it.", heap), nil
	}
	best, _, err := a.Best(job, g)
	return fmt.Sprintf("%d is not lost: from there you %s.", heap, describe.Advice(best, &g.Position)), err
}

// Play plays a game, and reports whether the learner won. If they could have and did not, it offers another try.
func (l *Lesson) Play(job *limits.Job, sitting play.Sitting) (won bool, err error) {
	sitting.Host = play.Lesson
	outcome, err := sitting.Analyzer.Outcome(job, sitting.Start)
	if err != nil {
		return false, err
	}
	if sitting.Seat != sitting.Start.Turn {
		outcome = outcome.Opposite()
	}
	for {
		fmt.Fprintln(l.Console)
		g, err := sitting.Play(job, l.Console)
		won = g.Winner == game.Winner(sitting.Seat)
		if err != nil || won || !g.Over() || outcome != game.Won {
			return won, err
		}
		again, err := l.Confirm(job, "This game can be won, and hint or why will help. Another try?")
		if err != nil || !again {
			return false, err
		}
	}
}
