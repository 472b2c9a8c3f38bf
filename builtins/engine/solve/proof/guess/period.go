package guess

import (
	"slices"

	"nimlab/builtins/engine/solve/period"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// MustRepeat reports whether the game has one free entry, and moves that take a bounded number
// of tokens. Each position then follows from a few before it, so every set has a period.
func (t *Table) MustRepeat() bool {
	for _, layer := range t.layers {
		if slices.ContainsFunc(layer.listings[0].moves, func(p *predecessors) bool { return p.reach == unbounded }) {
			return false
		}
	}
	return len(t.weights) == 1
}

// GuessPeriods is Guess for one free entry and a base, where each set repeats through the
// later half of the table at least. That needs a far shorter table than to learn the automaton.
func (t *Table) GuessPeriods(w *automaton.Work, base *numeration.System) []check.Positions {
	sets, _ := t.guessEach(w, base, 0, func(l *listing) []automaton.State {
		members := make([]int, max(0, t.sizes-l.offset))
		for _, position := range l.positions {
			members[position[0]] = 1
		}
		seen, found := period.Observe(members)
		if !found || seen.Saltus != 0 {
			return nil
		}
		return Periodic(base, seen, func(n int) bool { return members[n] == 1 })
	})
	return sets
}

// Periodic draws the automaton, in a base, of a set of numbers that repeats. A state is the
// number that has been read so far, less as many periods as will leave it in the first.
func Periodic(base *numeration.System, p period.Period, isMember func(n int) bool) []automaton.State {
	states := make([]automaton.State, p.Preperiod+p.Length)
	for n := range states {
		states[n].Accepts = isMember(n)
		for digit := range base.Digits {
			next, _ := p.Reduce(n*base.Digits + digit)
			states[n].Edges = append(states[n].Edges, automaton.Edge{Symbol: int32(digit), To: int32(next)})
		}
	}
	return states
}
