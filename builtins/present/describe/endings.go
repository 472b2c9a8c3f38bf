package describe

import (
	"fmt"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// The usual reasons for a win. Like a judge's, each speaks of the winner.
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

// Reason says why a game ended. It is "" while play goes on, or if the judge gave none.
func Reason(g *game.Game) string {
	emptied := g.Moved && g.LastCount > 0 && g.Heaps.Tokens() == 0
	switch {
	case g.Ending == game.Declared:
		return g.Reason
	case g.Ending == game.Repeated:
		return "the same position came three times"
	case g.Rules.HasPoints() && g.Winner == game.Draw:
		return text.Count(g.Points[0], "point") + " each"
	case g.Rules.HasPoints():
		return fmt.Sprintf("%s to %d", text.Count(g.Points[g.Winner-1], "point"), g.Points[2-g.Winner])
	case g.Rules.Misere && emptied:
		return otherTookLast
	case g.Rules.Misere:
		return isStuck
	case emptied:
		return tookLast
	}
	return otherIsStuck
}

// Game gives a game's position, and who is to move or has won.
func Game(g *game.Game) string {
	switch g.Winner {
	case game.Nobody:
		return fmt.Sprintf("%s, player %d to move", g.Phrase(), g.Turn)
	case game.Draw:
		return g.Phrase() + ", drawn"
	}
	return fmt.Sprintf("%s, won by player %d", g.Phrase(), g.Winner)
}
