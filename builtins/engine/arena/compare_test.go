package arena

import (
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena/rating"
	"nimlab/builtins/engine/game"
)

func compare(t *testing.T, c Comparison, tokens int, a, b picker) *Compared {
	t.Helper()
	exam := examOf(t, game.Spec{Start: game.Heaps{tokens}})
	c.Entrants, c.Analyzer, c.Start = []Entrant{standInEntrant("a", a), standInEntrant("b", b)}, exam.Analyzer, exam.Start
	return testkit.Must(c.Run(limits.NewJob(t.Context())))(t)
}

// wrongAt leaves a multiple of four, except at some tokens, where it takes 1.
func wrongAt(wrong func(tokens int) bool) picker {
	return func(_ *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
		if wrong(g.Heaps[0]) {
			return moves[0], nil
		}
		return moves[max(0, g.Heaps[0]%4-1)], nil
	}
}

func TestAMendedMistakeIsFoundAndShown(t *testing.T) {
	t.Parallel()
	old, mended := wrongAt(func(tokens int) bool { return tokens > 6 }), wrongAt(func(int) bool { return false })
	got := compare(t, Comparison{Pairs: DefaultPairs}, 40, old, mended)
	if got.Pairs.Stronger() != 2 || got.Pairs[0] != 7 || got.Pairs[4] != 0 {
		t.Fatalf("got %+v, want a decision after seven pairs won and none lost", got)
	}
	if d := got.Difference; d.Wrong != 0 || d.Game.Heaps[0] != 7 || d.Step.Move.Count != 1 || d.Instead.Move.Count != 3 {
		t.Errorf("got the difference %+v at %v", d, d.Game)
	}
}

func TestRepeatsWithoutChanceAreNoEvidence(t *testing.T) {
	t.Parallel()
	perfect, flawed := wrongAt(func(int) bool { return false }), wrongAt(func(tokens int) bool { return tokens == 11 })
	if got := compare(t, Comparison{Pairs: DefaultPairs, Fixed: true}, 11, perfect, flawed); got.Pairs != (rating.Pairs{4: 1}) || !got.Repeating {
		t.Errorf("from one start: got %+v", got)
	}
	// Of the starts from 2 to 12 tokens, only 11 and 12 lead to the flaw.
	if got := compare(t, Comparison{Pairs: DefaultPairs}, 12, perfect, flawed); got.Pairs != (rating.Pairs{2: 9, 4: 2}) || !got.Repeating || got.Difference == nil {
		t.Errorf("from all starts: got %+v", got)
	}
	if got := compare(t, Comparison{Pairs: DefaultPairs, Fixed: true}, 11, perfect, erring(0.3, 0)); got.Pairs.Stronger() != 1 || got.Repeating {
		t.Errorf("with chance: got %+v", got)
	}
}

func TestEqualPlayersAreSeldomToldApart(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	// The second draws one number more for each move, so that it does not share the luck of the first.
	unshared := func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
		p.random.Uint64()
		return erring(0.5, 0)(p, g, moves)
	}
	runs, decided, swept := 40, 0, 0
	for seed := range int64(runs) {
		got := compare(t, Comparison{Pairs: 100, Seed: seed}, 12, erring(0.5, 0), unshared)
		decided, swept = decided+min(1, got.Pairs.Stronger()), swept+got.Pairs[0]
	}
	if decided > runs/20 || swept < 10*runs {
		t.Errorf("%d runs of %d were decided, with %d pairs swept by the second", decided, runs, swept)
	}
}

func TestAComparisonFollowsItsSeedAlone(t *testing.T) {
	t.Parallel()
	first := compare(t, Comparison{Pairs: 200, Seed: 7}, 21, erring(0.3, 0), erring(0.5, 0))
	if again := compare(t, Comparison{Pairs: 200, Seed: 7}, 21, erring(0.3, 0), erring(0.5, 0)); first.Pairs != again.Pairs {
		t.Errorf("got %v and then %v", first.Pairs, again.Pairs)
	}
	exam := examOf(t, game.Spec{})
	entrants := []Entrant{standInEntrant("fine", pickFirst), standInEntrant("broken", failing(ScriptError, always))}
	_, err := Comparison{Entrants: entrants, Analyzer: exam.Analyzer, Start: exam.Start, Pairs: 9}.Run(limits.NewJob(t.Context()))
	if err == nil || !strings.Contains(err.Error(), "broken makes no legal move: broken.lua:1:") {
		t.Errorf("got %v", err)
	}
}
