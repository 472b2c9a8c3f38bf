package solve

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// The reference follows the definitions. It shares no move generator, key, table
// or theorem with the code under test, and its memo holds whole positions.
type reference struct {
	*game.Rules
	outcomes map[string]Outcome
	values   map[string]int
}

func newReference(r *game.Rules) *reference {
	private, _ := game.NewRules(r.Spec) // so that what its hooks read is not noted for the solver
	return &reference{private, map[string]Outcome{}, map[string]int{}}
}

func (r *reference) view(p game.Position) *game.View {
	return &game.View{Job: limits.NewJob(context.Background()), Position: &p, Rules: r.Rules}
}

func (r *reference) key(p game.Position) string {
	if r.HasHooks() {
		return fmt.Sprint(p)
	}
	return fmt.Sprint(p.Heaps)
}

// leaves lists what may stand in the place of a heap.
func (r *reference) leaves(heap int) (lists [][]int) {
	for take := 0; take <= heap; take++ {
		digit := byte(0)
		if take < len(r.Octal) {
			digit = r.Octal[take]
		}
		if take > 0 && (r.Any || slices.Contains(r.Amounts, take) || take == heap && digit&1 != 0 || take < heap && digit&2 != 0) {
			lists = append(lists, []int{heap - take})
		}
		for a := 1; digit&4 != 0 && a <= heap-take-a; a++ {
			if !r.Unequal || a != heap-take-a {
				lists = append(lists, []int{a, heap - take - a})
			}
		}
	}
	if r.Moves != nil && heap > 0 {
		list, _ := r.Moves.Run(limits.NewJob(context.Background()), heap)
		for _, m := range list {
			if m.Parts != nil {
				lists = append(lists, m.Parts)
			} else if m.Count <= heap {
				lists = append(lists, []int{heap - m.Count})
			}
		}
	}
	return lists
}

func (r *reference) isVector(v []int) bool {
	for _, ray := range r.Rays {
		for times := 1; times <= slices.Max(v); times++ {
			if slices.EqualFunc(v, ray, func(amount, step int) bool { return amount == times*step }) {
				return true
			}
		}
	}
	if r.Test != nil {
		if answers, _ := r.Test.Run(limits.NewJob(context.Background()), v[:len(v)-1], v[len(v)-1:]); answers[0] {
			return true
		}
	}
	return slices.ContainsFunc(r.Vectors, func(u []int) bool { return slices.Equal(u, v) })
}

// onlyChange returns the one heap that differs, from 1, or 0.
func onlyChange(from, to game.Heaps) (heap int) {
	for i := range to {
		if to[i] != from[i] && heap != 0 {
			return 0
		} else if to[i] != from[i] {
			heap = i + 1
		}
	}
	return heap
}

func (r *reference) moves(p game.Position) (moves []game.Move) {
	add := func(to game.Heaps, heap int, state game.State) {
		m := game.Move{Count: p.Heaps.Tokens() - to.Tokens(), Heap: heap, To: to, State: state}
		if slices.ContainsFunc(moves, func(o game.Move) bool { return slices.Equal(o.To, to) && o.State == state }) {
			return
		}
		if r.Allow != nil {
			if allowed, _ := r.Allow.Run(r.view(p), m); !allowed {
				return
			}
		}
		moves = append(moves, m)
	}
	for i, heap := range p.Heaps {
		for _, left := range r.leaves(heap) {
			if !r.Largest || heap == slices.Max(p.Heaps) {
				add(slices.Concat(p.Heaps[:i], left, p.Heaps[i+1:]), i+1, p.State)
			}
		}
	}
	for v := make([]int, len(p.Heaps)); r.HasVectors() && game.Next(v, p.Heaps); {
		if r.isVector(v) {
			to := slices.Clone(p.Heaps)
			for i := range to {
				to[i] -= v[i]
			}
			add(to, onlyChange(p.Heaps, to), p.State)
		}
	}
	if r.Options != nil {
		options, _ := r.Options.Run(r.view(p))
		for _, w := range options {
			add(w.To, onlyChange(p.Heaps, w.To), cmp.Or(w.State, p.State))
		}
	}
	return moves
}

func (r *reference) after(p game.Position, m game.Move) game.Position {
	p.Taken[p.Turn-1] += m.Count
	return game.Position{Heaps: m.To, Turn: 3 - p.Turn, Taken: p.Taken, State: m.State, Moved: true, LastCount: m.Count, LastHeap: m.Heap}
}

func (r *reference) outcome(p game.Position) Outcome {
	if r.Judge != nil {
		switch verdict, _ := r.Judge.Run(r.view(p)); verdict.Winner {
		case game.Draw:
			return Draw
		case game.Winner(p.Turn):
			return Win
		case game.Winner(3 - p.Turn):
			return Loss
		}
	}
	if known, ok := r.outcomes[r.key(p)]; ok {
		return known
	}
	moves, best := r.moves(p), Loss
	if len(moves) == 0 && r.Misere {
		best = Win
	}
	for _, m := range moves {
		best = max(best, Win-r.outcome(r.after(p, m)))
	}
	r.outcomes[r.key(p)] = best
	return best
}

func (r *reference) grundy(p game.Position) (mex int) {
	if known, ok := r.values[r.key(p)]; ok {
		return known
	}
	seen := map[int]bool{}
	for _, m := range r.moves(p) {
		seen[r.grundy(r.after(p, m))] = true
	}
	for seen[mex] {
		mex++
	}
	r.values[r.key(p)] = mex
	return mex
}

// noise is a fixed random function of some numbers.
func noise(salt uint64, values ...int) int {
	for _, v := range values {
		salt = (salt ^ uint64(v)) * 0x9e3779b97f4a7c15
		salt ^= salt >> 29
	}
	return int(salt >> 40)
}

func randomOctal(rnd *rand.Rand, digits string) game.Octal {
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

func randomVectors(rnd *rand.Rand, heaps, most int) (vectors [][]int) {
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

func randomSpec(rnd *rand.Rand, heaps int, vectors, hooks bool) game.Spec {
	s, salt := game.Spec{Start: make(game.Heaps, heaps)}, rnd.Uint64()
	s.Misere, s.Largest = rnd.IntN(2) == 0, rnd.IntN(5) == 0
	splits := !vectors && rnd.IntN(2) == 0
	switch rnd.IntN(5) {
	case 0:
		s.Any = true
	case 1:
		s.Amounts = []int{1 + rnd.IntN(3), 1 + rnd.IntN(5), 1 + rnd.IntN(7)}
	case 2:
		s.Octal = randomOctal(rnd, "0123")
		if splits {
			s.Octal, s.Unequal = randomOctal(rnd, "01234567"), rnd.IntN(4) == 0
		}
	case 3:
		s.Moves = &game.Hook[func(*limits.Job, int) ([]game.HeapMove, error)]{Run: func(_ *limits.Job, heap int) ([]game.HeapMove, error) {
			list := []game.HeapMove{{Count: 1 + noise(salt, heap)%4}, {Count: 1 + noise(salt, heap, 1)%3}}
			if splits && heap > 4 {
				list = append(list, game.HeapMove{Count: heap % 2, Parts: []int{1, 1, heap - 2 - heap%2}})
			}
			return list, nil
		}}
	}
	for vectors && !s.HasVectors() {
		if rnd.IntN(3) == 0 {
			s.Vectors = randomVectors(rnd, heaps, 3)
		}
		if rnd.IntN(2) == 0 {
			s.Rays = randomVectors(rnd, heaps, 2)
		}
		if sparsity := 2 + rnd.IntN(40); rnd.IntN(3) == 0 {
			s.Test = &game.VectorTest{Run: func(_ *limits.Job, prefix, lasts []int) (answers []bool, _ error) {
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
	fields, rarity := game.Fields(rnd.IntN(8)&rnd.IntN(8)), 1+rnd.IntN(4)
	return func(v *game.View) int {
		p := v.Position
		values := slices.Clone(p.Heaps)
		if state, ok := p.State.(float64); ok {
			values = append(values, int(state))
		}
		if noise(salt, values...)%rarity == 0 {
			v.Note(fields)
			for field, read := range map[game.Fields][]int{game.Turn: {p.Turn}, game.Last: {p.LastCount, p.LastHeap}, game.Taken: p.Taken[:]} {
				if fields&field != 0 {
					values[0] += noise(salt+uint64(field), read...)
				}
			}
		}
		return noise(salt+9, values...)
	}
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
		s.Allow = &game.Hook[func(*game.View, game.Move) (bool, error)]{Run: func(v *game.View, m game.Move) (bool, error) {
			return noise(salt, read(v), m.Count, m.Heap)%3 != 0, nil
		}}
	}
	if read := reader(rnd, salt+3); rnd.IntN(2) == 0 {
		s.State = 2.0
		s.Options = &game.Hook[func(*game.View) ([]game.Wanted, error)]{Run: func(v *game.View) (options []game.Wanted, _ error) {
			p, n := v.Position, read(v)
			if passes := p.State.(float64); passes > 0 && n%2 == 0 {
				options = append(options, game.Wanted{To: p.Heaps, State: passes - 1})
			}
			if to := slices.Clone(p.Heaps); to[n%len(to)] > 1 {
				to[n%len(to)] /= 2
				options = append(options, game.Wanted{To: to}, game.Wanted{To: to}, game.Wanted{To: to, State: 0.0})
			}
			return options, nil
		}}
	}
}
