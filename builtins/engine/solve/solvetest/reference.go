// Package solvetest is for tests only: slow solvers written from the definitions,
// and seeded random rules on which to hold the fast ones against them.
package solvetest

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
)

// Reference follows the definitions. It shares no move generator, key, table
// or theorem with the code under test, and its memo holds whole positions.
type Reference struct {
	*game.Ruleset
	// Read is the fields that the hooks have read so far.
	Read     game.Fields
	outcomes map[string]game.Outcome
	values   map[string]int
}

// NewReference returns a reference solver for some rules.
func NewReference(r *game.Ruleset) *Reference {
	ref := &Reference{outcomes: map[string]game.Outcome{}, values: map[string]int{}}
	ref.Ruleset = r.Noting(&ref.Read)
	return ref
}

func (r *Reference) view(p game.Position) *game.View {
	return &game.View{Job: limits.NewJob(context.Background()), Position: &p, Rules: r.Ruleset}
}

func (r *Reference) key(p game.Position) string {
	if r.UsesOnly(game.PlainKeys) {
		return keyOf(p.Heaps...)
	}
	return keyOf(p.Turn) + heapsAndState(p) + past(p)
}

// keyOf spells some numbers for the key of a map, many times as fast as fmt would.
func keyOf(numbers ...int) string {
	key := make([]byte, 0, 64)
	for _, n := range numbers {
		key = append(strconv.AppendInt(key, int64(n), 10), ' ')
	}
	return string(append(key, '|'))
}

func heapsAndState(p game.Position) string { return keyOf(p.Heaps...) + fmt.Sprint(p.State) + "|" }

// past spells what a position remembers of the moves that led to it.
func past(p game.Position) string {
	if !p.Moved {
		return keyOf(p.Taken[:]...)
	}
	return keyOf(p.Taken[0], p.Taken[1], p.LastCount, p.LastHeap, p.LastPart, p.LastPlayer)
}

// Leaves lists what may stand in the place of a heap.
func (r *Reference) Leaves(heap int) (lists [][]int) {
	for take := 0; take <= heap; take++ {
		digit := byte(0)
		if take < len(r.Octal) {
			digit = r.Octal[take]
		}
		if take > 0 && (r.Any || r.Except != nil && !slices.Contains(r.Except, take) || slices.Contains(r.Amounts, take) || take == heap && digit&1 != 0 || take < heap && digit&2 != 0) {
			lists = append(lists, []int{heap - take})
		}
		lists = append(lists, r.splits(digit, heap-take)...)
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

// splits lists the ways in which an octal digit lets so many tokens be left as two or three heaps.
func (r *Reference) splits(digit byte, rest int) (lists [][]int) {
	for a := 1; a < rest && digit >= 4; a++ {
		if b := rest - a; digit&4 != 0 && (a < b || a == b && !r.Unequal) {
			lists = append(lists, []int{a, b})
		}
		for b := a; digit&8 != 0 && b <= rest-a-b; b++ {
			if c := rest - a - b; !r.Unequal || a != b && b != c {
				lists = append(lists, []int{a, b, c})
			}
		}
	}
	return lists
}

// IsVector reports whether the rules let v be taken.
func (r *Reference) IsVector(v []int) bool {
	for _, ray := range r.Rays {
		for times := 1; times <= slices.Max(v); times++ {
			if slices.EqualFunc(v, ray, func(amount, step int) bool { return amount == times*step }) {
				return true
			}
		}
	}
	if r.AllowsVector != nil {
		if answers, _ := r.AllowsVector.Run(limits.NewJob(context.Background()), v[:len(v)-1], v[len(v)-1:]); answers[0] {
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

// Approves asks allow and valid about a move.
func (r *Reference) Approves(p game.Position, m game.Move) bool {
	allowed, valid := true, true
	if r.Allow != nil {
		allowed, _ = r.Allow.Run(r.view(p), m)
	}
	if r.Valid != nil {
		valid, _ = r.Valid.Run(r.view(p).Job, m.To)
	}
	return allowed && valid
}

// LegalMoves lists the moves from p.
func (r *Reference) LegalMoves(p game.Position) (moves []game.Move) {
	add := func(to game.Heaps, heap int, state game.State) {
		m := game.Move{Count: p.Heaps.Tokens() - to.Tokens(), Heap: heap, To: to, State: state}
		if slices.ContainsFunc(moves, func(o game.Move) bool { return slices.Equal(o.To, to) && o.State == state }) {
			return
		}
		if r.Approves(p, m) {
			moves = append(moves, m)
		}
	}
	take := func(vector []int) {
		to := slices.Clone(p.Heaps)
		for i := range to {
			to[i] -= vector[i]
		}
		if slices.Min(to) >= 0 {
			add(to, onlyChange(p.Heaps, to), p.State)
		}
	}
	for _, v := range r.Vectors { // which alone can add tokens
		take(v)
	}
	for i, heap := range p.Heaps {
		for _, left := range r.Leaves(heap) {
			if !r.Largest || heap == slices.Max(p.Heaps) {
				add(slices.Concat(p.Heaps[:i], left, p.Heaps[i+1:]), i+1, p.State)
			}
		}
	}
	for v := make([]int, len(p.Heaps)); r.HasVectors() && game.Next(v, p.Heaps); {
		if r.IsVector(v) {
			take(v)
		}
	}
	if r.Options != nil {
		_ = r.Options.Run(r.view(p), func(w *game.MoveRequest) bool {
			add(slices.Clone(w.To), onlyChange(p.Heaps, w.To), cmp.Or(w.State, p.State))
			return true
		})
	}
	return moves
}

// After returns the position that m leads to.
func (r *Reference) After(p game.Position, m game.Move) game.Position {
	p.Taken[p.Turn-1] += m.Count
	return game.Position{Heaps: m.To, Turn: 3 - p.Turn, Taken: p.Taken, State: m.State, Moved: true,
		LastCount: m.Count, LastHeap: m.Heap, LastPart: m.Part, LastPlayer: p.Turn}
}

// Outcome solves p.
func (r *Reference) Outcome(p game.Position) game.Outcome {
	if r.Judge != nil {
		switch verdict, _ := r.Judge.Run(r.view(p)); verdict.Winner {
		case game.Draw:
			return game.Drawn
		case game.Winner(p.Turn):
			return game.Won
		case game.Winner(3 - p.Turn):
			return game.Lost
		}
	}
	if known, ok := r.outcomes[r.key(p)]; ok {
		return known
	}
	moves, best := r.LegalMoves(p), game.Lost
	if len(moves) == 0 && r.Misere {
		best = game.Won
	}
	for _, m := range moves {
		best = max(best, game.Won-r.Outcome(r.After(p, m)))
	}
	r.outcomes[r.key(p)] = best
	return best
}

// Grundy returns the value of p.
func (r *Reference) Grundy(p game.Position) (mex int) {
	if known, ok := r.values[r.key(p)]; ok {
		return known
	}
	seen := map[int]bool{}
	for _, m := range r.LegalMoves(p) {
		seen[r.Grundy(r.After(p, m))] = true
	}
	for seen[mex] {
		mex++
	}
	r.values[r.key(p)] = mex
	return mex
}

// CheckMoves holds the moves that a method visits against those of all the moves from p that pass a test. It returns them.
func CheckMoves(t testing.TB, r *game.Ruleset, p game.Position, each func(func(game.Move) bool) error, passes func(to game.Heaps) bool) []game.Move {
	t.Helper()
	job := limits.NewJob(t.Context())
	got, err := game.Collect(job, each)
	want := testkit.Must(game.Collect(job, func(visit func(game.Move) bool) error {
		return r.EachMove(job, &p, func(m game.Move) bool { return !passes(m.To) || visit(m) })
	}))(t)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v at %v: got %v, %v; want %v", r.Spec, p, got, err, want)
	}
	return want
}
