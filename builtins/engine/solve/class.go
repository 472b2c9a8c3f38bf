package solve

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
)

// Class says who wins a position whoever starts: "L" (Left, player 1) or "R" (Right, player 2); or "N"
// if the next player to move wins, and "P" if the previous one does; or "D" if it is drawn for one starter or both.
type Class string

// ClassOf returns the class of a position that has these outcomes when Left and when Right moves first.
func ClassOf(leftFirst, rightFirst game.Outcome) Class {
	return [3][3]Class{
		game.Lost:  {game.Lost: "P", game.Drawn: DrawnClass, game.Won: "R"},
		game.Drawn: {DrawnClass, DrawnClass, DrawnClass},
		game.Won:   {game.Lost: "L", game.Drawn: DrawnClass, game.Won: "N"},
	}[leftFirst][rightFirst]
}

// ClassOfValue returns the class of every game with a value.
func ClassOfValue(v partizan.Value) Class {
	return ClassOf(game.WonIf(v.Wins(partizan.Left)), game.WonIf(v.Wins(partizan.Right)))
}

// Class returns the class of the game that starts with some heaps.
func (a *Analyzer) Class(job *limits.Job, heaps game.Heaps) (Class, error) {
	var outcomes [2]game.Outcome
	for i := range outcomes {
		g, err := a.Rules.Begin(job, heaps, i+1)
		if err == nil {
			outcomes[i], err = a.Outcome(job, g)
		}
		if err != nil {
			return "", err
		}
	}
	return ClassOf(outcomes[0], outcomes[1]), nil
}
