package game

import (
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// CheckSymmetry tests the claim of the key symmetric on small positions with so
// many heaps, and on some that follow from them. If exchanging two neighbouring
// heaps changes what can happen, it returns a *RulesError with that counter-example.
// Such exchanges give every order, so no others need trying.
func (r *Ruleset) CheckSymmetry(job *limits.Job, heaps int) error {
	const starts, mostVaried, mostPositions = 600, 6, 1500
	varied := min(heaps, mostVaried)
	bound := max(2, min(20, int(math.Pow(starts, 1/float64(varied)))-1))
	bounds := append(make(Heaps, heaps-varied), slices.Repeat(Heaps{bound}, varied)...)
	var queue []Position
	for v, more := make(Heaps, heaps), true; more; more = Next(v, bounds) {
		start := r.At(slices.Clone(v))
		queue = append(queue, start)
		if r.tellsSeatsApart() {
			queue = append(queue, start.SwapSeats())
		}
	}
	most := len(queue) + mostPositions
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		future, next, err := r.future(job, &p)
		for j := max(1, len(p.Heaps)-mostVaried); j < len(p.Heaps) && err == nil; j++ {
			err = r.checkExchange(job, &p, j, future)
		}
		if err != nil {
			return err
		}
		if len(queue) < most && len(next) > 0 { // a sample, so that many starts are followed
			queue = append(queue, next[i%len(next)])
		}
	}
	return nil
}

// checkExchange compares the future of p with that of p with heaps j-1 and j exchanged.
func (r *Ruleset) checkExchange(job *limits.Job, p *Position, j int, future []string) error {
	other := *p
	other.Heaps = slices.Clone(p.Heaps)
	other.Heaps[j-1], other.Heaps[j] = p.Heaps[j], p.Heaps[j-1]
	if p.LastHeap == j || p.LastHeap == j+1 {
		other.LastHeap = 2*j + 1 - p.LastHeap
	}
	otherFuture, _, err := r.future(job, &other)
	if err != nil || slices.Equal(future, otherFuture) {
		return err
	}
	for _, pair := range [][2][]string{{future, otherFuture}, {otherFuture, future}} {
		if i := slices.IndexFunc(pair[0], func(fact string) bool { return !slices.Contains(pair[1], fact) }); i >= 0 {
			err = fmt.Errorf("the rules say symmetric, but %s and %s differ: only one of them %s", p.Phrase(), other.Phrase(), pair[0][i])
			break
		}
	}
	return &RulesError{err}
}

// future lists what can happen at p, in words that do not depend on the order of
// the heaps, and returns the positions one move on.
func (r *Ruleset) future(job *limits.Job, p *Position) (facts []string, next []Position, err error) {
	if valid, err := r.IsValid(job, p); err != nil || !valid {
		return []string{"is refused by valid"}, nil, err
	}
	if verdict, err := r.Judged(job, p); err != nil || verdict.Winner != Nobody {
		return []string{"is judged a " + verdict.Winner.OutcomeFor(p.Turn).String()}, nil, err
	}
	moves, err := r.List(job, p)
	for i := 0; i < len(moves) && err == nil; i++ {
		after := p.After(moves[i])
		sorted := Position{Heaps: slices.Sorted(slices.Values(after.Heaps)), State: after.State}
		fact := "can move to " + sorted.Phrase() + ", in some order"
		if r.HasPoints() {
			var points int
			points, err = r.Earns(job, p, moves[i])
			fact += ", for " + text.Count(points, "point")
		}
		facts, next = append(facts, fact), append(next, after)
	}
	slices.Sort(facts)
	return slices.Compact(facts), next, err
}
