package symmetry

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// refute tests the claim of the key symmetric on small positions with so
// many heaps, and on some that follow from them. If exchanging two neighbouring
// heaps changes what can happen, it returns a *game.RulesError with that counter-example.
// Such exchanges give every order, so no others need trying.
func refute(job *limits.Job, r *game.Ruleset, heaps int) error {
	const starts, mostVaried, followers = 250, 6, 250
	varied := min(heaps, mostVaried)
	bound := max(2, min(15, int(math.Pow(starts, 1/float64(varied)))-1))
	bounds := append(make(game.Heaps, heaps-varied), slices.Repeat(game.Heaps{bound}, varied)...)
	var queue []game.Position
	for v, more := make(game.Heaps, heaps), true; more; more = game.Next(v, bounds) {
		start := r.At(slices.Clone(v))
		queue = append(queue, start)
		if r.Reads()&game.Turn != 0 {
			queue = append(queue, start.SwapSeats())
		}
	}
	most := len(queue) + followers
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		f, err := futureOf(job, r, &p)
		for j := max(1, len(p.Heaps)-mostVaried); j < len(p.Heaps) && err == nil; j++ {
			if p.Moved || p.Heaps[j-1] < p.Heaps[j] { // among the starts, each pair comes from both sides
				err = checkExchange(job, r, &p, j, f)
			}
		}
		if err != nil {
			return err
		}
		if len(queue) < most && len(f.moves) > 0 { // one move each, so that many starts are followed
			queue = append(queue, p.After(f.moves[i%len(f.moves)]))
		}
	}
	return nil
}

// A future is what can happen at a position.
type future struct {
	// end says, in words, why there are no moves to look at, or is "".
	end   string
	moves []game.Move
	// keys has, for each move, its points and what it leaves, whatever the order of the heaps.
	keys []string
}

func futureOf(job *limits.Job, r *game.Ruleset, p *game.Position) (f future, err error) {
	if valid, err := r.IsValid(job, p); err != nil || !valid {
		return future{end: "is refused by valid"}, err
	}
	if verdict, err := r.Judged(job, p); err != nil || verdict.Winner != game.Nobody {
		return future{end: "is judged a " + verdict.Winner.OutcomeFor(p.Turn).String()}, err
	}
	f.moves, err = r.List(job, p)
	var sorted game.Position
	var key []byte
	for i := 0; i < len(f.moves) && err == nil; i++ {
		m := &f.moves[i]
		m.Earned, err = r.Earns(job, p, *m)
		sorted.Heaps, sorted.State = append(sorted.Heaps[:0], m.To...), m.State
		slices.Sort(sorted.Heaps)
		key = sorted.AppendKey(binary.AppendVarint(key[:0], int64(m.Earned)), 0)
		f.keys = append(f.keys, string(key))
	}
	return f, err
}

// beyond says what can happen in f but not in other, or returns "".
func (f future) beyond(other future) string {
	if f.end != other.end {
		return f.end
	}
	for i, key := range f.keys {
		if slices.Contains(other.keys, key) {
			continue
		}
		m := f.moves[i]
		fact := "can move to " + (&game.Position{Heaps: m.To, State: m.State}).Phrase() + ", in any order"
		if m.Earned != 0 {
			fact += ", for " + text.Count(m.Earned, "point")
		}
		return fact
	}
	return ""
}

// checkExchange compares the future of p with that of p with heaps j-1 and j exchanged.
func checkExchange(job *limits.Job, r *game.Ruleset, p *game.Position, j int, f future) error {
	other := *p
	other.Heaps = slices.Clone(p.Heaps)
	other.Heaps[j-1], other.Heaps[j] = p.Heaps[j], p.Heaps[j-1]
	if p.LastHeap == j || p.LastHeap == j+1 {
		other.LastHeap = 2*j + 1 - p.LastHeap
	}
	otherFuture, err := futureOf(job, r, &other)
	if fact := cmp.Or(f.beyond(otherFuture), otherFuture.beyond(f)); fact != "" && err == nil {
		err = &game.RulesError{Err: fmt.Errorf("the rules say symmetric, but %s and %s differ: only one of them %s", p.Phrase(), other.Phrase(), fact)}
	}
	return err
}
