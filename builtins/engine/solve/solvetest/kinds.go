package solvetest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Kinds draws, for each kind of game beyond the plain ones, random rules with a small start.
var Kinds = map[string]func(testing.TB, *rand.Rand) game.Spec{
	"sum": randomSum, "sum with a past": randomSumWithPast, "partizan": randomPartizan, "points": randomPoints, "loopy": randomLoopy,
	"valid": randomValid, "symmetric": randomSymmetric, "one heap": randomHeapMoves,
}

func randomStart(rnd *rand.Rand, heaps, tokens int) game.Heaps {
	start := make(game.Heaps, heaps)
	for range tokens {
		start[rnd.IntN(heaps)]++
	}
	return start
}

// randomMoves draws rules that say no more than what the moves are.
func randomMoves(rnd *rand.Rand, heaps, tokens int, vectors bool) game.Spec {
	s := RandomSpec(rnd, heaps, vectors, rnd.IntN(3) == 0)
	s.Start, s.Misere, s.Judge = randomStart(rnd, heaps, tokens), false, nil
	return s
}

func randomSum(t testing.TB, rnd *rand.Rand) (s game.Spec) {
	var summands []game.Summand
	for range 2 + rnd.IntN(5)/4 {
		part := randomMoves(rnd, 1+rnd.IntN(2), 1+rnd.IntN(3), rnd.IntN(3) == 0)
		if rnd.IntN(8) == 0 {
			part = randomPartizan(t, rnd)
			part.Misere, part.Start = false, randomStart(rnd, len(part.Start), 3)
		}
		rules := Rules(t, part)
		summands = append(summands, game.Summand{Rules: rules, Start: rules.At(rules.Start)})
	}
	s.SetSum(summands)
	s.Misere = rnd.IntN(4) == 0
	s.PointsTaken = !s.Misere && rnd.IntN(8) == 0
	return s
}

// randomSumWithPast draws a sum in which the whole, or else each part, reads its last move and more.
func randomSumWithPast(t testing.TB, rnd *rand.Rand) (s game.Spec) {
	allow := func() *game.Hook[func(*game.View, game.Move) (bool, error)] {
		return randomAllow(rnd.Uint64(), readerOf(game.Last|game.Fields(rnd.IntN(8)), 1, rnd.Uint64()))
	}
	inside := rnd.IntN(2) == 0
	var summands []game.Summand
	for range 2 {
		part := game.Spec{Start: game.Heaps{3 + rnd.IntN(2)}, Shape: game.Shape{Amounts: []int{1, 2}}}
		if inside {
			part.Allow = allow()
		} else { // a move in both heaps of a part has no heap, so only its part tells where it was
			part = game.Spec{Start: game.Heaps{2, 2}, Shape: game.Shape{Amounts: []int{1}, Rays: [][]int{{1, 1}}}}
		}
		rules := Rules(t, part)
		summands = append(summands, game.Summand{Rules: rules, Start: rules.At(rules.Start)})
	}
	s.SetSum(summands)
	if !inside {
		s.Allow = allow()
	}
	return s
}

func randomPartizan(t testing.TB, rnd *rand.Rand) game.Spec {
	heaps := 1 + rnd.IntN(2)
	vectors := rnd.IntN(3) == 0
	left, right := randomMoves(rnd, heaps, 7, vectors), randomMoves(rnd, heaps, 7, vectors)
	s := game.Spec{Start: left.Start, State: 1.0, Left: Rules(t, left), Right: Rules(t, right)}
	s.Misere = rnd.IntN(3) == 0
	return s
}

func randomPoints(_ testing.TB, rnd *rand.Rand) game.Spec {
	s, salt := randomMoves(rnd, 1+rnd.IntN(2), 7, rnd.IntN(3) == 0), rnd.Uint64()
	s.PointsTaken = rnd.IntN(2) == 0
	if read := reader(rnd, salt); !s.PointsTaken {
		s.Points = &game.Hook[func(*game.View, game.Move) (int, error)]{Run: func(v *game.View, m game.Move) (int, error) {
			return noise(salt, read(v), m.Count)%9 - 3, nil
		}}
	}
	return s
}

// randomLoopy draws vectors that add tokens, or any moves at all among the heaps up to a cap.
func randomLoopy(_ testing.TB, rnd *rand.Rand) (s game.Spec) {
	salt, most := rnd.Uint64(), 6+rnd.IntN(30)
	s.Loopy, s.Misere, s.Start = true, rnd.IntN(3) == 0, game.Heaps{rnd.IntN(most)}
	if rnd.IntN(4) == 0 {
		s.Judge = &game.Hook[func(*game.View) (game.Verdict, error)]{Run: func(v *game.View) (game.Verdict, error) {
			return game.Verdict{Winner: game.Winner(max(0, noise(salt+1, v.Position.Heaps...)%24-20))}, nil
		}}
	}
	if rnd.IntN(2) == 0 {
		s.Start, s.Vectors = randomStart(rnd, 2, 6), append(RandomVectors(rnd, 2, 2), []int{1 + rnd.IntN(2), -1 - rnd.IntN(2)}, []int{-1, rnd.IntN(3)})
		s.Valid = &game.Hook[func(*limits.Job, game.Heaps) (bool, error)]{Run: func(_ *limits.Job, heaps game.Heaps) (bool, error) {
			return heaps.Tokens() <= 8, nil
		}}
		return s
	}
	s.Options = &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Run: func(v *game.View, offer func(*game.MoveRequest) bool) error {
		heap := v.Position.Heaps[0]
		for i := range (noise(salt, heap)%7 + 1) / 2 {
			if !offer(&game.MoveRequest{To: game.Heaps{noise(salt, heap, i) % most}}) {
				break
			}
		}
		return nil
	}}
	return s
}

func randomValid(_ testing.TB, rnd *rand.Rand) game.Spec {
	s, salt := randomMoves(rnd, 1+rnd.IntN(3), 7, rnd.IntN(3) == 0), rnd.Uint64()
	start := s.Start
	s.Misere = rnd.IntN(2) == 0
	s.Valid = &game.Hook[func(*limits.Job, game.Heaps) (bool, error)]{Run: func(_ *limits.Job, heaps game.Heaps) (bool, error) {
		return slices.Equal(heaps, start) || noise(salt, heaps...)%4 != 0, nil
	}}
	return s
}

// randomSymmetric draws an allow hook that reads the heaps, and perhaps the last move, without regard to their order.
func randomSymmetric(_ testing.TB, rnd *rand.Rand) (s game.Spec) {
	salt, readsLast := rnd.Uint64(), rnd.IntN(2) == 0
	s.Start, s.Amounts, s.Symmetric, s.Misere = randomStart(rnd, 3, 7), []int{1, 2}, true, rnd.IntN(2) == 0
	s.Allow = &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(v *game.View, m game.Move) (bool, error) {
		if readsLast {
			v.Note(game.Last)
			return v.Position.LastHeap != m.Heap || v.Position.LastCount != m.Count, nil
		}
		return noise(salt, slices.Sorted(slices.Values(m.To))...)%4 != 0, nil
	}}
	return s
}

// randomHeapMoves draws any amount but some, a hexadecimal code, or moves that leave more than they found.
func randomHeapMoves(_ testing.TB, rnd *rand.Rand) (s game.Spec) {
	salt := rnd.Uint64()
	s.Start, s.Misere, s.Largest = randomStart(rnd, 1+rnd.IntN(2), 8), rnd.IntN(2) == 0, rnd.IntN(5) == 0
	switch rnd.IntN(3) {
	case 0:
		s.Except = []int{1 + rnd.IntN(3), 1 + rnd.IntN(6)}
	case 1:
		s.Octal, s.Unequal = RandomOctal(rnd, "0123789ABCF"), rnd.IntN(4) == 0
	default:
		s.Start = randomStart(rnd, 1, 4)
		s.Moves = &game.Hook[game.MovesFunc]{Run: game.Remembered(func(_ *limits.Job, heap int) ([]game.HeapMove, error) {
			m, err := game.Leaving(heap, []int{noise(salt, heap) % heap, heap - 1, noise(salt, heap, 1) % heap / 2})
			return []game.HeapMove{m, {Count: 1 + noise(salt, heap, 2)%heap}}, err
		})}
	}
	return s
}
