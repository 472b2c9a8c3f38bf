package solvetest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
)

// Rules makes rules of a Spec that must be sound.
func Rules(t testing.TB, s game.Spec) *game.Ruleset {
	t.Helper()
	return testkit.Must(game.NewRuleset(s))(t)
}

// noise is a fixed random function of some numbers.
func noise(salt uint64, values ...int) int {
	for _, v := range values {
		salt = (salt ^ uint64(v)) * 0x9e3779b97f4a7c15
		salt ^= salt >> 29
	}
	return int(salt >> 40)
}

// RandomOctal draws a short code from some digits.
func RandomOctal(rnd *rand.Rand, digits string) game.Octal {
	code := "0."
	if rnd.IntN(6) == 0 && len(digits) > 4 {
		code = "4."
	}
	for range 1 + rnd.IntN(4) {
		code += string(digits[rnd.IntN(len(digits))])
	}
	octal, _ := game.ParseOctal(code)
	return octal
}

// RandomVectors draws one to three vectors with amounts up to most.
func RandomVectors(rnd *rand.Rand, heaps, most int) (vectors [][]int) {
	for range 1 + rnd.IntN(3) {
		v := make([]int, heaps)
		for slices.Max(v) == 0 {
			for i := range v {
				v[i] = rnd.IntN(most + 1)
			}
		}
		vectors = append(vectors, v)
	}
	return vectors
}

// RandomSpec draws rules for so many heaps, with or without vectors and hooks.
func RandomSpec(rnd *rand.Rand, heaps int, vectors, hooks bool) game.Spec {
	s, salt := game.Spec{Start: make(game.Heaps, heaps)}, rnd.Uint64()
	s.Misere, s.Largest = rnd.IntN(2) == 0, rnd.IntN(5) == 0
	splits := !vectors && rnd.IntN(2) == 0
	switch rnd.IntN(5) {
	case 0:
		s.Any = true
	case 1:
		s.Amounts = []int{1 + rnd.IntN(3), 1 + rnd.IntN(5), 1 + rnd.IntN(7)}
	case 2:
		s.Octal = RandomOctal(rnd, "0123")
		if splits {
			s.Octal, s.Unequal = RandomOctal(rnd, "01234567"), rnd.IntN(4) == 0
		}
	case 3:
		s.Moves = &game.Hook[game.MovesFunc]{Run: game.Remembered(func(_ *limits.Job, heap int) ([]game.HeapMove, error) {
			list := []game.HeapMove{{Count: 1 + noise(salt, heap)%4}, {Count: 1 + noise(salt, heap, 1)%3}}
			if splits && heap > 4 {
				list = append(list, game.HeapMove{Count: heap % 2, Parts: []int{1, 1, heap - 2 - heap%2}})
			}
			return list, nil
		})}
	}
	for vectors && !s.HasVectors() {
		if rnd.IntN(3) == 0 {
			s.Vectors = RandomVectors(rnd, heaps, 3)
		}
		if rnd.IntN(2) == 0 {
			s.Rays = RandomVectors(rnd, heaps, 2)
		}
		if sparsity := 2 + rnd.IntN(40); rnd.IntN(3) == 0 {
			s.AllowsVector = &game.VectorTest{Run: func(_ *limits.Job, prefix, lasts []int) (answers []bool, _ error) {
				for _, last := range lasts {
					answers = append(answers, noise(salt, append(slices.Clone(prefix), last)...)%sparsity == 0)
				}
				return answers, nil
			}}
		}
	}
	for hooks && !s.HasHooks() {
		addHooks(rnd, &s, salt)
	}
	return s
}

// reader returns a hook's view of a position as a number. It reads its fields
// only in some positions, so that the solver learns of them late.
func reader(rnd *rand.Rand, salt uint64) func(*game.View) int {
	return readerOf(game.Fields(rnd.IntN(8)&rnd.IntN(8)), 1+rnd.IntN(4), salt)
}

// readerOf reads some fields in one position of so many.
func readerOf(fields game.Fields, rarity int, salt uint64) func(*game.View) int {
	return func(v *game.View) int {
		p := v.Position
		values := append(slices.Clone(p.Heaps), stateNumber(p.State))
		if noise(salt, values...)%rarity == 0 {
			v.Note(fields)
			for field, read := range readings(p) {
				if fields&field == field {
					values[0] += noise(salt+uint64(field), read...)
				}
			}
		}
		return noise(salt+9, values...)
	}
}

// readings has all that a hook can read besides the heaps and the state, by what it then notes.
// It does not come from the game's own list of fields, which it is to test.
func readings(p *game.Position) map[game.Fields][]int {
	last := []int{-1}
	if p.Moved {
		last = moveNumbers(p.Last())
	}
	return map[game.Fields][]int{game.Turn: {p.Turn}, game.Last: last, game.Last | game.Turn: {p.LastPlayer}, game.Taken: p.Taken[:]}
}

// moveNumbers has every field of a move.
func moveNumbers(m game.Move) []int {
	return append([]int{m.Count, m.Heap, m.Part, stateNumber(m.State)}, m.To...)
}

func stateNumber(state game.State) int {
	if n, ok := state.(float64); ok {
		return 1 + int(n)
	}
	return 0
}

// randomAllow draws a hook that refuses a third of the moves, by what read sees and by all of the move.
func randomAllow(salt uint64, read func(*game.View) int) *game.Hook[func(*game.View, game.Move) (bool, error)] {
	return &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(v *game.View, m game.Move) (bool, error) {
		return noise(salt, append(moveNumbers(m), read(v))...)%3 != 0, nil
	}}
}

func addHooks(rnd *rand.Rand, s *game.Spec, salt uint64) {
	if read := reader(rnd, salt+1); rnd.IntN(2) == 0 {
		s.Judge = &game.Hook[func(*game.View) (game.Verdict, error)]{Run: func(v *game.View) (game.Verdict, error) {
			if n := read(v) % 16; n < 4 {
				return game.Verdict{Winner: game.Winner(n)}, nil
			}
			return game.Verdict{}, nil
		}}
	}
	if read := reader(rnd, salt+2); rnd.IntN(2) == 0 {
		s.Allow = randomAllow(salt, read)
	}
	if read := reader(rnd, salt+3); rnd.IntN(2) == 0 {
		s.State = 2.0
		s.Options = &game.Hook[func(*game.View, func(*game.MoveRequest) bool) error]{Run: func(v *game.View, offer func(*game.MoveRequest) bool) error {
			var options []game.MoveRequest
			p, n := v.Position, read(v)
			if passes := p.State.(float64); passes > 0 && n%2 == 0 {
				options = append(options, game.MoveRequest{To: p.Heaps, State: passes - 1})
			}
			if to := slices.Clone(p.Heaps); to[n%len(to)] > 1 {
				to[n%len(to)] /= 2
				options = append(options, game.MoveRequest{To: to}, game.MoveRequest{To: to}, game.MoveRequest{To: to, State: 0.0})
			}
			game.OfferAll(options, offer)
			return nil
		}}
	}
}

// Start returns the game at the start of a Spec that must be sound.
func Start(t testing.TB, s game.Spec) *game.Game {
	t.Helper()
	r := Rules(t, s)
	return testkit.Must(r.Begin(limits.NewJob(t.Context()), r.Start, 1))(t)
}
