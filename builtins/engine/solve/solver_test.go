package solve

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

func mustRules(t testing.TB, s game.Spec) *game.Rules {
	t.Helper()
	r, err := game.NewRules(s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func spell(moves []game.Move) []string {
	texts := []string{}
	for _, m := range moves {
		texts = append(texts, fmt.Sprint(m))
	}
	slices.Sort(texts)
	return texts
}

// agree compares everything that can be asked of one game with the reference.
func agree(t *testing.T, ref *reference, g *game.Game) error {
	var legal, winning []game.Move
	want := ref.outcome(g.Position)
	if !g.Over() {
		legal = ref.moves(g.Position)
	}
	for _, m := range legal {
		if ref.outcome(ref.after(g.Position, m)) == Loss {
			winning = append(winning, m)
		}
		if found, err := g.Resolve(limits.NewJob(t.Context()), m.Wanted()); err != nil || fmt.Sprint(found) != fmt.Sprint(m) {
			return fmt.Errorf("the move %v resolves to %v, %w", m, found, err)
		}
	}
	best, err := Ask(limits.NewJob(t.Context()), g, AskBest)
	if err != nil || best.Outcome != want || len(best.Moves) != min(1, len(legal)) ||
		len(legal) > 0 && ref.outcome(ref.after(g.Position, best.Moves[0])) != want.Opposite() {
		return fmt.Errorf("best is %v, %w; want a %v", best, err, want)
	}
	if all, err := Ask(limits.NewJob(t.Context()), g, AskWinning); err != nil || !slices.Equal(spell(all.Moves), spell(winning)) {
		return fmt.Errorf("the winning moves are %v, %w; want %v", all.Moves, err, winning)
	}
	if moves, err := g.Moves(limits.NewJob(t.Context())); err != nil || !slices.Equal(spell(moves), spell(legal)) {
		return fmt.Errorf("the moves are %v, %w; want %v", moves, err, legal)
	}
	value, err := Ask(limits.NewJob(t.Context()), g, AskGrundy)
	if errors.Is(err, ErrNoValues) && (ref.Misere || ref.Judge != nil || ref.Read&game.Turn != 0) {
		return agreeOnAmounts(t, g, legal)
	}
	if err != nil || value.Value != ref.grundy(g.Position) {
		return fmt.Errorf("the value is %d, %w; want %d", value.Value, err, ref.grundy(g.Position))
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
	for seed := range uint64(1600) {
		rnd := rand.New(rand.NewPCG(seed, 7))
		heaps := 1 + rnd.IntN(3)
		r := mustRules(t, randomSpec(rnd, heaps, seed%2 == 0, seed%4 < 2))
		ref := newReference(r)
		for range 3 {
			start := make(game.Heaps, heaps)
			for i := range start {
				start[i] = rnd.IntN([]int{12, 7, 5}[heaps-1])
			}
			g, err := game.New(limits.NewJob(t.Context()), r, r.At(start))
			for err == nil {
				err = agree(t, ref, g)
				if err != nil || g.Over() {
					break
				}
				moves := ref.moves(g.Position)
				g, err = g.Take(limits.NewJob(t.Context()), moves[rnd.IntN(len(moves))].Wanted())
			}
			if err != nil {
				t.Fatalf("seed %d, %+v, at %v: %v", seed, r.Spec, g, err)
			}
		}
	}
}

// slowTable computes a vector game's whole table from its moves, one by one.
func slowTable(r *game.Rules, bounds game.Heaps) (entries []int) {
	ref, b := newReference(r), newBox(bounds)
	var vectors [][]int
	for v := make([]int, len(bounds)); game.Next(v, bounds); {
		if ref.isVector(v) {
			vectors = append(vectors, slices.Clone(v))
		}
	}
	for here := range b.size {
		heaps, seen := b.position(here, nil), map[int]bool{}
		for _, v := range vectors {
			if within(v, heaps) {
				seen[entries[here-b.index(v)]] = true
			}
		}
		for i, heap := range heaps {
			for _, left := range ref.leaves(heap) {
				if !r.Largest || heap == slices.Max(heaps) {
					seen[entries[here-(heap-left[0])*b.strides[i]]] = true
				}
			}
		}
		mex := 0
		for seen[mex] || r.Misere && mex == 0 && len(seen) == 0 {
			mex++
		}
		entries = append(entries, mex)
	}
	return entries
}

// The boxes here are large enough for bitsets of several words, and for several strips.
func TestVectorTablesAgreeWithTheSlowTable(t *testing.T) {
	for seed := range uint64(90) {
		rnd := rand.New(rand.NewPCG(seed, 8))
		bounds := []game.Heaps{{40, 70}, {66, 30}, {4, 26, 27}, {300}, {3, 140}}[seed%5]
		s := randomSpec(rnd, len(bounds), true, false)
		if seed >= 50 { // rays alone, half of them symmetric
			bounds = []game.Heaps{{70, 70}, {20, 270}, {130, 30}}[seed%3]
			s = game.Spec{Start: game.Heaps{0, 0}, Shape: game.Shape{Any: rnd.IntN(4) > 0, Misere: seed%5 == 0, Rays: randomVectors(rnd, 2, 3)}}
			for _, ray := range s.Rays[:len(s.Rays)*int(seed%2)] {
				s.Rays = append(s.Rays, mirror(ray))
			}
		}
		r := mustRules(t, s)
		want, b := slowTable(r, bounds), newBox(bounds)
		var lost, wantLost []int
		for i, entry := range want {
			if entry == 0 {
				wantLost = append(wantLost, i)
			}
		}
		table, err := Tabulate(limits.NewJob(t.Context()), r, bounds, false)
		if err == nil {
			err = table.EachWith(limits.NewJob(t.Context()), int(Loss), false, func(heaps game.Heaps) error {
				lost = append(lost, b.index(heaps))
				return nil
			})
		}
		if err != nil || !slices.Equal(lost, wantLost) {
			t.Fatalf("seed %d, %+v: the P-positions differ, %v", seed, s, err)
		}
		if s.Misere {
			continue
		}
		wrong, err := Check(limits.NewJob(t.Context()), r, bounds, func(heaps game.Heaps) (Claim, error) {
			return Claim{IsValue: true, Value: want[b.index(heaps)]}, nil
		})
		if err != nil || wrong != nil {
			t.Fatalf("seed %d, %+v: the value at %v differs, %v", seed, s, wrong, err)
		}
	}
}

// Small positions go to the packed search, so the general one is held against it here.
func TestPackedAndGeneralSearchAgree(t *testing.T) {
	for seed := range uint64(300) {
		rnd := rand.New(rand.NewPCG(seed, 9))
		s := &solver{Rules: mustRules(t, randomSpec(rnd, 2, false, false))}
		starts := []game.Heaps{{rnd.IntN(12), rnd.IntN(9), rnd.IntN(9)}, slices.Repeat(game.Heaps{1}, packedTokens)}
		if !s.Octal.Splits() && s.Moves == nil {
			starts = append(starts, game.Heaps{packedTokens}, game.Heaps{31, 31})
		}
		for _, heaps := range starts {
			got, err := s.packedOutcome(limits.NewJob(t.Context()), heaps)
			want, err2 := s.search(false).solve(limits.NewJob(t.Context()), new(s.At(heaps)))
			if got != Outcome(want) || errors.Join(err, err2) != nil {
				t.Fatalf("seed %d, %+v, at %v: got %v, %v; want %v, %v", seed, s.Shape, heaps, got, err, want, err2)
			}
		}
	}
}
