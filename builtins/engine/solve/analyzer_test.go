package solve

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

func spell(moves []game.Move) []string {
	texts := []string{}
	for _, m := range moves {
		texts = append(texts, fmt.Sprint(m))
	}
	slices.Sort(texts)
	return texts
}

// agree compares everything that can be asked of one game with the reference.
func agree(t *testing.T, a *Analyzer, ref *solvetest.Reference, g *game.Game) error {
	var legal, winning []game.Move
	want := ref.Outcome(g.Position)
	if !g.Over() {
		legal = ref.LegalMoves(g.Position)
	}
	for _, m := range legal {
		if ref.Outcome(ref.After(g.Position, m)) == game.Lost {
			winning = append(winning, m)
		}
		if found, err := g.Resolve(limits.NewJob(t.Context()), m.Request()); err != nil || fmt.Sprint(found) != fmt.Sprint(m) {
			return fmt.Errorf("the move %v resolves to %v, %w", m, found, err)
		}
	}
	best, err := a.Answer(limits.NewJob(t.Context()), g, AskBest)
	if err != nil || best.Outcome != want || len(best.Moves) != min(1, len(legal)) ||
		len(legal) > 0 && ref.Outcome(ref.After(g.Position, best.Moves[0])) != want.Opposite() {
		return fmt.Errorf("best is %v, %w; want a %v", best, err, want)
	}
	if all, err := a.Answer(limits.NewJob(t.Context()), g, AskWinning); err != nil || !slices.Equal(spell(all.Moves), spell(winning)) {
		return fmt.Errorf("the winning moves are %v, %w; want %v", all.Moves, err, winning)
	}
	if moves, err := g.Moves(limits.NewJob(t.Context())); err != nil || !slices.Equal(spell(moves), spell(legal)) {
		return fmt.Errorf("the moves are %v, %w; want %v", moves, err, legal)
	}
	value, err := a.Answer(limits.NewJob(t.Context()), g, AskGrundy)
	if errors.Is(err, method.ErrNoValues) && (ref.Misere || ref.Judge != nil || ref.Read&game.Turn != 0) {
		return agreeOnAmounts(t, g, legal)
	}
	if err != nil || value.Value != ref.Grundy(g.Position) {
		return fmt.Errorf("the value is %d, %w; want %d", value.Value, err, ref.Grundy(g.Position))
	}
	return agreeOnAmounts(t, g, legal)
}

// agreeOnAmounts checks that a bare amount is accepted just where it picks one move.
func agreeOnAmounts(t *testing.T, g *game.Game, legal []game.Move) error {
	for count := range 4 {
		targets := map[bool]map[string]bool{false: {}, true: {}}
		for _, m := range legal {
			if m.Count == count {
				targets[len(m.To) != len(g.Heaps)][fmt.Sprint(m.To)] = true
			}
		}
		fitting := targets[len(targets[false]) == 0]
		m, err := g.Resolve(limits.NewJob(t.Context()), game.Amount(count))
		if (err == nil) != (len(fitting) == 1) || err == nil && !fitting[fmt.Sprint(m.To)] {
			return fmt.Errorf("taking %d gives %v, %w; the moves that fit are %v", count, m, err, fitting)
		}
	}
	return nil
}

func TestRandomRulesAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	for seed := range testkit.Rounds(uint64(700)) {
		rnd := rand.New(rand.NewPCG(seed, 7))
		heaps := 1 + rnd.IntN(3)
		r := solvetest.Rules(t, solvetest.RandomSpec(rnd, heaps, seed%2 == 0, seed%4 < 2))
		a, ref := NewAnalyzer(r), solvetest.NewReference(r)
		for range 3 {
			start := make(game.Heaps, heaps)
			for i := range start {
				start[i] = rnd.IntN([]int{12, 7, 5}[heaps-1])
			}
			g, err := r.Begin(limits.NewJob(t.Context()), start, 1)
			for err == nil {
				err = agree(t, a, ref, g)
				if err != nil || g.Over() {
					break
				}
				moves := ref.LegalMoves(g.Position)
				g, err = g.Take(limits.NewJob(t.Context()), moves[rnd.IntN(len(moves))].Request())
			}
			if err != nil {
				t.Fatalf("seed %d, %+v, at %v: %v", seed, r.Spec, g, err)
			}
		}
	}
}
