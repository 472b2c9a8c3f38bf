package solve

import (
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Class says who wins a position whoever starts: "L" (Left, player 1) or "R" (Right,
// player 2); or "N" if the next player to move wins, and "P" if the previous one does.
type Class string

// ClassOf returns the class of a position that has these outcomes when Left and when
// Right moves first. ok is false if either is a draw.
func ClassOf(leftFirst, rightFirst game.Outcome) (class Class, ok bool) {
	class, ok = map[[2]game.Outcome]Class{
		{game.Won, game.Lost}: "L", {game.Lost, game.Won}: "R", {game.Won, game.Won}: "N", {game.Lost, game.Lost}: "P",
	}[[2]game.Outcome{leftFirst, rightFirst}]
	return class, ok
}

// Class returns the class of the game that starts with some heaps.
func (a *Analyzer) Class(job *limits.Job, heaps game.Heaps) (Class, error) {
	var outcomes [2]game.Outcome
	for i := range outcomes {
		start := a.Rules.At(heaps)
		start.Turn = i + 1
		g, err := game.New(job, a.Rules, start)
		if err == nil {
			outcomes[i], err = a.Outcome(job, g)
		}
		if err != nil {
			return "", err
		}
	}
	class, ok := ClassOf(outcomes[0], outcomes[1])
	if !ok {
		return "", fmt.Errorf("%s has no class, since best play can end in a draw; ask for the outcome", heaps.Phrase())
	}
	return class, nil
}
