package rules

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/check"
)

// This file decides which entries a position needs besides its heaps, and says what a move does to them.

// maxValues is how many values of an entry are worth listing.
const maxValues = 64

// An extra is an entry after the heaps.
type extra struct {
	name string
	// place is where the reading has it.
	place int
	// of returns its value in a position, or a negative number if it has none.
	of func(*game.Position) int
	// If the rules cannot tell it from a value a period less, once that is past a threshold, it is kept
	// as the least such value. Otherwise period is 0.
	threshold, period int
	// values lists those that it can have, or is nil if they are many.
	values []int
	// update relates a move to its value afterwards.
	update linear.Condition
}

func (e *extra) reduce(value int) int {
	if e.period == 0 || value < e.threshold {
		return value
	}
	return e.threshold + (value-e.threshold)%e.period
}

// withExtras completes the reading, and leaves out the entries that make no difference.
func (h *reading) withExtras(job *limits.Job) (*Linear, error) {
	if err := h.checkCounts(); err != nil {
		return nil, err
	}
	won, lost := h.judged(false), h.judged(true)
	l := &Linear{extras: h.extras(slices.Concat(h.moves, won, lost)), states: h.States, HasDraws: h.draws != 0 && slices.Concat(won, lost).Mentions(h.draws)}
	valid, kept := h.validHeaps.Resized(h.Heaps, 2*h.Entries), linear.Run(0, h.Heaps)
	start := h.rules.At(nil)
	for _, e := range l.extras {
		if err := h.narrowMoves(job, e.name, e.update); err != nil {
			return nil, err
		}
		if e.values != nil {
			var err error
			if valid, err = valid.And(oneOf(h.Before(e.place), e.values)); err != nil {
				return nil, &OutOfReach{e.name, err}
			}
		}
		kept, l.Extras, l.Start = append(kept, e.place), append(l.Extras, e.name), append(l.Start, e.reduce(e.of(&start)))
	}
	places := linear.PlacesAmong(kept, h.Entries)
	l.Game = check.Game{
		Heaps: h.Heaps, Extras: l.Extras, Start: l.Start, Misere: h.rules.Misere,
		Valid: valid.Renumbered(len(kept), places), Moves: h.moves.Renumbered(2*len(kept), places),
		Won: won.Renumbered(len(kept), places), Lost: lost.Renumbered(len(kept), places),
	}
	l.Ranks = h.ranks
	for i := 0; i < len(h.ranks) && len(h.filters) > 0; i++ {
		l.Filters = append(l.Filters, h.filters[h.ranks[i]])
	}
	return l, nil
}

// checkCounts refuses a move whose count the entries could not hold, since it would be lost without a word.
func (h *reading) checkCounts() error {
	switch {
	case h.LastCount != 0 && h.hasMove(linear.Atom{Weights: h.Count()}):
		return outOfReach("g.last", "under hooks that read it, every move must take a token; let options keep what they need in state")
	case h.Taken != 0 && h.hasMove(linear.Atom{Weights: h.Count(), Constant: -1}):
		return outOfReach("g.taken", "under hooks that read it, no move may add tokens")
	}
	return nil
}

// judged returns the positions that a judge calls lost for the player to move, or else those that it calls won.
func (h *reading) judged(lost bool) (positions linear.Condition) {
	if h.rules.Judge == nil {
		return nil
	}
	add := func(verdict linear.Condition, entry, value int) {
		for _, family := range verdict {
			positions = append(positions, linear.Union(append(slices.Clip(family), linear.Is(h.Before(entry), value)))...)
		}
	}
	if lost {
		add(h.verdicts[1], h.Turn, 2)
		add(h.verdicts[2], h.Turn, 1)
		add(h.verdicts[game.Draw], h.draws, 1)
	} else {
		add(h.verdicts[1], h.Turn, 1)
		add(h.verdicts[2], h.Turn, 2)
		add(h.verdicts[game.Draw], h.draws, 0)
	}
	return positions.Tidy()
}

// extras returns, in order, the entries that make a difference to some conditions, which are all that the rules say.
func (h *reading) extras(said linear.Condition) (extras []extra) {
	matters := func(place int) bool { return place != 0 && said.Mentions(place) }
	alternating := func(name string, place, first int, of func(*game.Position) int) extra {
		flips := linear.Is(linear.Plus(h.Before(place), 1, h.After(place)), 2*first+1)
		return extra{name: name, place: place, of: of, values: []int{first, first + 1}, update: linear.Condition{{flips}}}
	}
	if len(h.States) > 1 {
		of := func(p *game.Position) int { return slices.Index(h.States, any(p.State)) }
		extras = append(extras, extra{name: "state", place: h.State, of: of, values: linear.Run(0, len(h.States)), update: linear.Condition{nil}})
	}
	if matters(h.Turn) || h.Taken != 0 && (matters(h.Taken) || matters(h.Taken+1)) {
		extras = append(extras, alternating("turn", h.Turn, 1, func(p *game.Position) int { return p.Turn }))
	}
	if matters(h.LastHeap) {
		extras = append(extras, h.lastHeap())
	}
	if matters(h.LastCount) {
		extras = append(extras, h.lastCount(said))
	}
	for seat := 1; seat <= 2 && h.Taken != 0; seat++ {
		if matters(h.Taken + seat - 1) {
			extras = append(extras, h.taken(seat, said))
		}
	}
	if matters(h.draws) {
		extras = append(extras, alternating("draws lose", h.draws, 0, func(*game.Position) int { return 0 }))
	}
	return extras
}

// lastHeap is the one heap that the last move changed, or else 0.
func (h *reading) lastHeap() extra {
	e := extra{name: "last.heap", place: h.LastHeap, values: linear.Run(0, h.Heaps+1), of: func(p *game.Position) int { return p.LastHeap }}
	var earlierStay linear.Family
	for heap := range h.Heaps {
		for _, changes := range h.Keeps(heap).Opposites() {
			family := append(slices.Clip(earlierStay), changes)
			for later := heap + 1; later < h.Heaps; later++ {
				for _, changesToo := range h.Keeps(later).Opposites() {
					e.update = append(e.update, append(slices.Clip(family), changesToo, linear.Is(h.After(e.place), 0)))
				}
				family = append(family, h.Keeps(later))
			}
			e.update = append(e.update, append(family, linear.Is(h.After(e.place), heap+1)))
		}
		earlierStay = append(earlierStay, h.Keeps(heap))
	}
	return e
}

// lastCount is what the last move took, or 0 before the first.
func (h *reading) lastCount(said linear.Condition) extra {
	e := extra{name: "last.count", place: h.LastCount, of: func(p *game.Position) int {
		if p.Moved && p.LastCount == 0 {
			return -1
		}
		return p.LastCount
	}}
	e.findPeriod(said)
	if counts, few := h.moves.Values(h.Count(), maxValues); few {
		e.values = []int{0}
		for _, count := range counts {
			e.values = append(e.values, e.reduce(count))
		}
	}
	e.update = e.becoming(h.After(e.place), h.Count())
	return e
}

// taken is what the player in one seat has taken.
func (h *reading) taken(seat int, said linear.Condition) extra {
	e := extra{name: fmt.Sprintf("taken[%d]", seat), place: h.Taken + seat - 1, of: func(p *game.Position) int { return p.Taken[seat-1] }}
	e.findPeriod(said)
	e.update = linear.Condition{{linear.Is(h.Before(h.Turn), 3-seat), h.Keeps(e.place)}}
	for _, family := range e.becoming(h.After(e.place), linear.Plus(h.Before(e.place), 1, h.Count())) {
		e.update = append(e.update, append(family, linear.Is(h.Before(h.Turn), seat)))
	}
	return e
}

// findPeriod sets the threshold and the period, and so the values, if some conditions only
// compare the entry with small constants, and ask for remainders.
func (e *extra) findPeriod(said linear.Condition) {
	threshold, period := 0, 1
	for _, atom := range slices.Concat(said...) {
		switch weight := atom.Weights[e.place]; {
		case weight == 0:
		case atom.Relation == linear.Congruent:
			period = linear.LCM(period, atom.Modulus)
		case len(linear.Weighted(atom.Weights)) > 1:
			return
		case atom.Relation == linear.AtMost && weight < 0:
			threshold = max(threshold, -atom.Constant)
		default:
			threshold = max(threshold, atom.Constant+1, -atom.Constant+1)
		}
		if threshold+period > maxValues {
			return
		}
	}
	e.threshold, e.period, e.values = threshold, period, linear.Run(0, threshold+period)
}

// becoming says that the entry's next value stands for a sum, which is never negative.
func (e *extra) becoming(next, sum []int) linear.Condition {
	same := linear.Is(linear.Plus(next, -1, sum), 0)
	if e.period == 0 {
		return linear.Condition{{same}}
	}
	return linear.Union(
		linear.Family{same, {Weights: sum, Constant: e.threshold - 1}},
		linear.Family{
			linear.AtLeast(sum, e.threshold), linear.AtLeast(next, e.threshold), {Weights: next, Constant: e.threshold + e.period - 1},
			{Weights: same.Weights, Relation: linear.Congruent, Modulus: e.period},
		})
}
