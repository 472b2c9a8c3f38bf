package describe

import (
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestAGameSaysWhoMovesOrWhoWon(t *testing.T) {
	for _, c := range []struct {
		heaps  game.Heaps
		misere bool
		want   string
	}{
		{game.Heaps{2, 1}, false, "(2, 1), player 2 to move"},
		{game.Heaps{0}, false, "0 tokens, won by player 1"},
		{game.Heaps{0}, true, "0 tokens, won by player 2"},
	} {
		rules := solvetest.Rules(t, game.Spec{Start: c.heaps, Shape: game.Shape{Any: true, Misere: c.misere}})
		if got := Game(testkit.Must(rules.Begin(limits.NewJob(t.Context()), c.heaps, 2))(t)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
